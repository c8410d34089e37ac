import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import cassis
import pytest

from heidelneural.formats.uima import names

TEXT = "It rained yesterday."
DCT = ("--dct", "2022-03-15")
STOCK = ("--spans", "heideltime", "--normalizer", "heideltime", "--anchoring", "stock")


def values(result):
    assert result.exit_code == 0, result.stderr
    return [t["value"] for line in result.stdout.splitlines() for t in json.loads(line)["timexes"]]


def test_the_examples_are_tagged_with_no_option(cli, examples):
    result = cli("tag", examples, "-o", "out")
    assert result.exit_code == 0
    assert re.fullmatch(r"Tagged 9 .*: 0 kept their spans, 0 had no DCT.\n", result.stderr)
    types = cassis.load_typesystem(Path("out/TypeSystem.xml"))
    for given in examples.glob("*.xmi"):
        cas = cassis.load_cas_from_xmi(Path("out", given.name), types)
        year = re.search(r"1[89]\d\d", cas.sofa_string)[0]
        assert year in [each.timexValue[:4] for each in cas.select(names.TIMEX)], given.name
        lines = set(Path("out", given.name).read_text("utf-8").splitlines())
        assert lines >= {each for each in given.read_text("utf-8").splitlines() if "xmi:id" in each}
    again = cli("tag", "out", "-o", "again")
    assert "9 kept their spans" in again.stderr
    assert Path("again/en.xmi").read_text().count("Timex") == Path("out/en.xmi").read_text().count(
        "Timex"
    )


def test_heideltimes_spans_get_new_values_only(cli, examples):
    assert cli("tag", examples / "en.xmi", "-o", "stock.xmi", *STOCK).exit_code == 0
    Path("stock.xmi").write_text(Path("stock.xmi").read_text().replace('"2019-11-04"', '"wrong"'))
    assert cli("tag", "stock.xmi", "-o", "new/en.xmi").exit_code == 0
    types = cassis.load_typesystem(Path("new/TypeSystem.xml"))
    before, after = (cassis.load_cas_from_xmi(Path(p), types) for p in ("stock.xmi", "new/en.xmi"))
    old, new = (
        [(t.xmiID, t.begin, t.end, t.foundByRule) for t in cas.select(names.TIMEX)]
        for cas in (before, after)
    )
    assert old == new
    detail = next(each for each in after.select(names.DETAILS) if each.replacedValue == "wrong")
    assert detail.timex.timexValue == "2019-11-04"


@pytest.mark.parametrize("to", ["xmi", "cas-json", "timeml", "jsonl"])
def test_each_format_passes_through_a_pipe(cli, to):
    first = cli("tag", "-", "--to", to, *DCT, stdin=f"😀 {TEXT}")
    (row,) = map(
        json.loads, cli("tag", "-", "--to", "jsonl", stdin=first.stdout).stdout.splitlines()
    )
    assert [(t["start"], t["text"], t["value"]) for t in row["timexes"]] == [
        (12, "yesterday", "2022-03-14")
    ]


def test_text_becomes_timeml(cli):
    assert (
        'value="2022-03-14" anchorTimeID="t0">yesterday<'
        in cli("tag", "-", *DCT, stdin=TEXT).stdout
    )


def test_many_inputs_go_into_one_csv(cli, files):
    files({"in/20220315.txt": TEXT, "in/x/20010102.txt": TEXT})
    assert cli("tag", "in", "-o", "all.csv", "--dct-from", "%Y%m%d").exit_code == 0
    rows = csv.DictReader(Path("all.csv").read_text().splitlines())
    assert [(row["file"], row["value"]) for row in rows] == [
        ("20220315.txt", "2022-03-14"),
        ("x/20010102.txt", "2001-01-01"),
    ]


def test_a_documents_dct_wins_unless_it_is_overridden(cli):
    line = json.dumps({"text": TEXT, "dct": "2001.01.02"})
    assert values(cli("tag", "-", *DCT, stdin=line)) == ["2001-01-01"]
    assert values(cli("tag", "-", *DCT, "--override", "dct", stdin=line)) == ["2022-03-14"]


def test_a_missing_dct_is_warned_of_once_and_counted(cli):
    result = cli("tag", "-", stdin=f"{json.dumps({'text': TEXT})}\n" * 2)
    assert values(result) == ["XXXX-XX-XX"] * 2
    assert result.stderr.count("--dct") == 1
    assert "2 had no DCT" in result.stderr


def test_segments_are_anchored_apart(cli, files):
    text = "It began on 4 May 2019. It ended two days later."
    page = cli("tag", "-", "--to", "xmi", "--domain", "narrative", stdin=text).stdout
    article = '<a:Article xmlns:a="http:///my.ecore" xmi:id="99" sofa="1" begin="0" end="23"/>'
    files(
        {
            "a.xmi": page.replace("<cas:Sofa", f"{article}<cas:Sofa").replace(
                'members="', 'members="99 '
            )
        }
    )
    assert values(cli("tag", "a.xmi", "--to", "jsonl"))[1] == "2019-05-06"
    apart = ("--segment-type", "Article", "--spans", "neural")
    assert values(cli("tag", "a.xmi", "--to", "jsonl", *apart))[1][0] == "X"


def test_intervals_on_request(cli):
    options = ("--intervals", "--language", "en", "--to", "jsonl")
    row = json.loads(cli("tag", "-", *options, *STOCK, stdin="From 1990 to 1999 it rained.").stdout)
    bounds = [(each["earliest_begin"][:4], each["latest_end"][:4]) for each in row["intervals"]]
    assert ("1990", "1999") in bounds


def test_the_lowest_confidence_can_be_set(cli):
    line = json.dumps({"text": "It rained yesterday, in the spring, for a while, back then."})
    found = json.loads(cli("tag", "-", stdin=line).stdout)["timexes"]
    lowest = min(each["confidence"] for each in found)
    kept = values(cli("tag", "-", "--min-confidence", (lowest + 1) / 2, stdin=line))
    assert len(kept) < len(found)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["missing.xmi"], "missing.xmi: no such file"),
        (["a.txt", "--dct", "2022-02-30"], "impossible"),
        (["a.txt", "--dct", "03/04/2021"], "ambiguous"),
        (["a.txt", "--domain", "sport"], "news, narrative"),
        (["a.txt", "--language", "klingonish"], "unknown language"),
        (["a.txt", "--model", "nowhere"], "nowhere: no model"),
        (["a.txt", "--rules", "nowhere"], "nowhere"),
        (["a.txt", "--to", "pdf"], "xmi, cas-json"),
        (["a.txt", "--encoding", "base64"], "unknown encoding"),
        (["a.txt", "--override", "text"], "language, domain, dct"),
        (["a.txt", "--typesystem", "b.txt"], "b.txt: the XML is not well-formed"),
        (["a.txt", "--resume"], "with -o"),
        (["a.txt", "b.txt"], "Give -o FOLDER"),
        (["a.txt", "-o", "b.txt/out"], "Not a directory"),
    ],
)
def test_a_wrong_call_gets_one_line(cli, files, args, message):
    files({"a.txt": TEXT, "b.txt": TEXT})
    result = cli("tag", *args)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_no_java_ends_the_run_with_one_line(examples, tmp_path):
    command = [
        sys.executable,
        "-m",
        "heidelneural",
        "tag",
        examples,
        "-o",
        tmp_path,
        "--workers",
        "1",
    ]
    result = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "Java was not found" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "heidelneural", "tag", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"torch", "spacy", "onnxruntime", "tokenizers", "cassis"}


@pytest.mark.parametrize("options", [(), ("--override", "domain")])
def test_a_domain_of_the_users_own_passes_through(cli, options):
    text = "It began on 4 May 2019. It ended two days later."
    rows = [{"domain": domain, "text": text} for domain in ("example.com", ["a"], 7)]
    lines = "\n".join(map(json.dumps, rows))
    result = cli("tag", "-", "--domain", "narrative", *options, stdin=lines)
    assert values(result) == ["2019-05-04", "2019-05-06"] * 3
    kept = [json.loads(line)["domain"] for line in result.stdout.splitlines()]
    assert kept == [row["domain"] for row in rows]
    assert result.stderr.count("passes through") == 1


def test_the_summary_says_what_dct_from_dated(cli, files):
    files({"in/a.txt": TEXT, "in/b.txt": TEXT, "cat.csv": "File,Title,Date\na.txt,A,2001-01-02"})
    said = cli("tag", "in", "--to", "jsonl", "--dct-from", "cat.csv", *DCT).stderr
    assert "--dct-from dated 1 document, from the column Date of cat.csv." in said
    assert "warning" not in said
    for command in (("tag", "-q"), ("read",)):
        said = cli(*command, "in/b.txt", "--dct-from", "cat.csv", *DCT).stderr
        assert said.startswith("warning: --dct-from dated no document from the column Date")
