"""A timex type of one's own, from the command line."""

import json
from pathlib import Path

import cassis
import pytest

from heidelneural.formats.uima import names

OWN = "webanno.custom.TIMEX3"
TEXT = "😀 She arrived yesterday and will stay for 3 weeks after surgery."
MAPPED = ("--timex-type", OWN, "--features", "value=value,type=timex3Class", "--dct", "2022-03-15")


@pytest.fixture
def corpus(tmp_path):
    """Write a CAS in the manner of E3C, with timexes given as (phrase, class, value)."""

    def write(name, *timexes, typesystem=True):
        types = cassis.TypeSystem()
        own, link = types.create_type(OWN), types.create_type("webanno.custom.Link")
        for feature in ("value", "timex3Class", "functionInDocument"):
            types.create_feature(own, feature, names.STRING)
        types.create_feature(own, "score", "uima.cas.Double")
        types.create_feature(link, "target", OWN)
        cas = cassis.Cas(types, sofa_string=TEXT)
        for phrase, kind, value in timexes:
            span = {"begin": TEXT.index(phrase), "end": TEXT.index(phrase) + len(phrase)}
            cas.add(timex := own(**span, timex3Class=kind, value=value, functionInDocument="OTHER"))
            if value == "linked":
                cas.add(link(**span, target=timex))
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(cas.to_json() if name.endswith(".json") else cas.to_xmi())
        if typesystem:
            types.to_xml(path.with_name("TypeSystem.xml"))

    return write


def layer(file, name=OWN, features=("timex3Class", "value")):
    if file.endswith(".json"):
        cas = cassis.load_cas_from_json(Path(file).read_text())
    else:
        types = cassis.load_typesystem(Path(file).with_name("TypeSystem.xml"))
        cas = cassis.load_cas_from_xmi(Path(file), types)
    assert not cas.select(names.TIMEX)
    found = sorted(cas.select(name), key=lambda each: each.begin)
    return [(each.get_covered_text(), *map(each.get, features)) for each in found]


@pytest.mark.parametrize("name", ["a.xmi", "a.json"])
def test_given_spans_get_values_and_other_classes_stay(cli, corpus, name):
    other = ("after surgery", "PREPOSTEXP", "no_value")
    corpus(f"in/{name}", ("yesterday", "Date", None), other)
    assert cli("tag", "in", "-o", "out", *MAPPED).exit_code == 0
    assert layer(f"out/{name}") == [("yesterday", "Date", "2022-03-14"), other]
    assert layer(f"out/{name}", features=["functionInDocument"])[0] == ("yesterday", "OTHER")


def test_new_spans_replace_all_but_what_is_referred_to(cli, corpus):
    corpus("in/a.xmi", ("She", "DATE", "wrong"), ("arrived", "DATE", "linked"))
    features = "value=value, type=timex3Class, confidence=score"
    result = cli("tag", "in", "-o", "out", *MAPPED, "--spans", "neural", "--features", features)
    assert result.exit_code == 0, result.stderr
    assert layer("out/a.xmi") == [
        ("arrived", "DATE", "linked"),
        ("yesterday", "DATE", "2022-03-14"),
        ("3 weeks", "DURATION", "P3W"),
    ]
    assert 0 < layer("out/a.xmi", features=["score"])[2][1] <= 1


def test_without_a_type_system_one_file_shows_the_type_for_all(cli, corpus, files):
    corpus("in/a.xmi", typesystem=False)
    corpus("in/b.xmi", ("yesterday", "DATE", "1999"), typesystem=False)
    files({"in/c.txt": "It took 3 weeks."})
    assert cli("tag", "in", "-o", "out", "--to=xmi", "--timex-type=TIMEX3").exit_code == 0
    assert layer("out/a.xmi")[1] == layer("out/c.xmi")[0] == ("3 weeks", "DURATION", "P3W")


@pytest.mark.parametrize("to", ["xmi", "cas-json"])
@pytest.mark.parametrize(
    ("preset", "name", "count"), [("dkpro", names.DKPRO_DATE, 1), ("duui", names.DUUI_TIME, 2)]
)
def test_presets_declare_their_types(cli, files, to, preset, name, count):
    files({"a.txt": TEXT[: TEXT.index(" after")]})
    output = "a.xmi" if to == "xmi" else "a.json"
    cli("tag", "a.txt", "-o", output, "--to", to, "--timex-type", preset, "--dct", "2022-03-15")
    expected = [("yesterday", "DATE", "2022-03-14"), ("3 weeks", "DURATION", "P3W")][:count]
    assert layer(output, name, ["value", "identifier"]) == expected
    again = cli("tag", output, "--to=jsonl", "--timex-type", preset, "--dct", "2020-03-01")
    assert [each["value"] for each in json.loads(again.stdout)["timexes"]][:1] == ["2020-02-29"]
    assert "1 kept their spans" in again.stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--timex-type TIMEX4", f"heideltime.Timex3, {OWN}, "),
        ("--timex-type TIMEX3 --features value=val", "no feature val. Give one of: value, timex3"),
        ("--timex-type TIMEX3 --features value=score", "score cannot hold the value"),
        ("--timex-type TIMEX3 --features timex3Class=type", "Use one of: value, type, mod"),
        ("--timex-type TIMEX3 --features value=value,type=value", "a feature of its own"),
        ("--timex-type Link", "Give --features value=FEATURE"),
        ("--features value=value", "Add --timex-type"),
        ("--dct-from TIMEX3:day", "no feature day"),
        ("--language-from Tongue:code", "no type Tongue"),
    ],
)
def test_a_wrong_mapping_is_refused_before_any_tagging(cli, corpus, files, options, cause):
    corpus("in/b.xmi")
    files({"in/a.txt": TEXT})
    result = cli("tag", "in", "-o", "out", *options.split())
    assert (result.exit_code, Path("out").exists()) == (2, False)
    assert cause in result.stderr


@pytest.mark.parametrize("options", [MAPPED, MAPPED[4:]])
def test_evaluate_scores_what_was_tagged_and_not_the_gold_beside_it(cli, corpus, options):
    corpus("gold/a.xmi", ("yesterday", "DATE", "1999"), ("3 weeks", "DURATION", "P3W"))
    cli("tag", "gold", "-o", "out", "--spans", "neural", *options)
    scores = json.loads(cli("evaluate", "gold", "out", "--timex-type", "TIMEX3", "--json").stdout)
    assert (scores["gold"], scores["value"]["recall"]) == (2, 50)


def test_finetune_reads_the_type(cli, corpus):
    corpus("gold/a.xmi", ("yesterday", "DATE", "2022-03-14"))
    Path("taken").mkdir()
    Path("taken/file").touch()
    assert "no timex here has a value" in cli("finetune", "gold", "-o", "taken").stderr
    assert "taken" in cli("finetune", "gold", "-o", "taken", "--timex-type", "TIMEX3").stderr
