"""Binary CASes from the command line. The Java module's tests have DKPro's own files."""

import json
import zipfile
from pathlib import Path

import cassis

from heidelneural.formats.uima import names

TEXT = "😀 She arrived yesterday and will stay for 3 weeks."


def values(result):
    return [each["value"] for each in json.loads(result.stdout)["timexes"]]


def test_a_cas_passes_through_the_binary_form_and_is_tagged_again(cli, files, xmi):
    old = [
        'ht:Timex3 begin="3" end="6" timexType="DATE" timexValue="wrong"',
        'ht:Timex3 begin="15" end="24" timexType="DATE" timexValue="1999" timexMod="START"',
        'seg:Token begin="7" end="14"',
    ]
    files({"a.xmi": xmi(TEXT, *old)})
    assert cli("tag", "a.xmi", "-o", "a.bcas", "--dct=2020-03-01").exit_code == 0
    assert Path("a.bcas").read_bytes().startswith(b"UIMA")
    cli("tag", "a.bcas", "-o", "b.bcas.gz", "--dct=2022-03-15", "--spans=neural")
    assert cli("tag", "b.bcas.gz", "-o", "c.json").exit_code == 0
    cas = cassis.load_cas_from_json(Path("c.json").read_text())
    timexes = sorted(cas.select(names.TIMEX), key=lambda each: each.begin)
    assert [(each.get_covered_text(), each.timexValue, each.timexMod) for each in timexes] == [
        ("yesterday", "2022-03-14", ""),
        ("3 weeks", "P3W", ""),
    ]
    assert {each.timex.xmiID for each in cas.select(names.DETAILS)} == {t.xmiID for t in timexes}
    assert [each.get_covered_text() for each in cas.select(names.DKPRO_TOKEN)] == ["arrived"]


def test_ones_own_type_in_a_project_export_without_a_secondary_format(cli, files):
    files({"a.txt": TEXT})
    own = ("--timex-type", "webanno.custom.TIMEX3")
    cli("tag", "a.txt", "-o", "a.bcas", *own, "--dct=2020-03-01")
    cli("tag", "a.bcas", "-o", "b.bcas", *own, "--dct=2022-03-15")
    with zipfile.ZipFile("project.zip", "w") as project:
        project.writestr("exportedproject.json", "{}")
        project.write("b.bcas", "annotation_ser/a.txt/ann.ser")
    assert json.loads(cli("evaluate", "project.zip", "a.bcas", *own, "--json").stdout)["value"] == {
        "precision": 50,
        "recall": 50,
        "f1": 50,
    }
    piped = cli("tag", "-", "--to=jsonl", *own, stdin=Path("b.bcas").read_bytes())
    assert values(piped) == ["2022-03-14", "P3W"]


def test_an_undeclared_type_is_not_dropped_by_converting(cli, files, xmi):
    files({"a.xmi": xmi(TEXT, 'my:Note begin="0" end="2"')})
    assert "converting would lose data" in cli("tag", "a.xmi", "-o", "a.bcas").stderr
    assert not Path("a.bcas").exists()
