"""A second run loses nothing that the first one knew, and leaves nothing outdated."""

import json
import re
from pathlib import Path

import pytest

from heidelneural.document import Document, Timex
from heidelneural.formats.old_intervals import extent

STORY = "It began on 4 May 2019. It ended two days later."
CASES = ["xmi", "cas-json"]
XMI = """<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore"
 xmlns:ht="http:///de/unihd/dbs/uima/types/heideltime.ecore"
 xmlns:ner="http:///de/tudarmstadt/ukp/dkpro/core/api/ner/type.ecore" xmi:version="2.0">
<cas:NULL xmi:id="0"/>
<ht:Timex3 xmi:id="2" sofa="1" begin="0" end="2" timexType="DATE" timexValue="1901"/>
<ner:Date xmi:id="3" sofa="1" begin="0" end="2" value="DATE" identifier="1901"/>
<ht:Timex3 xmi:id="4" sofa="1" begin="10" end="19" timexType="DATE" timexValue="1902"/>
<ner:Date xmi:id="5" sofa="1" begin="10" end="19" value="DATE" identifier="1902"/>
<ner:Date xmi:id="6" sofa="1" begin="10" end="19" value="DATE" identifier="mine"/>
<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" sofaString="It rained yesterday."/>
<cas:View sofa="1" members="2 3 4 5 6"/></xmi:XMI>"""


@pytest.fixture
def tag(cli):
    def run(given, *options):
        result = cli("tag", "-", *options, stdin=given)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return run


@pytest.fixture
def row(tag):
    return lambda given, *options: json.loads(tag(given, "--to", "jsonl", *options))


def values(row):
    return [each["value"] for each in row["timexes"]]


def test_heideltimes_values_stay_where_the_dct_is_missing(cli, files, row):
    files({"a.txt": "It rained yesterday."})
    stock = cli("standalone", "a.txt", "-t", "news", "-dct", "2022-03-15", "-o", "xmi").stdout
    undated = re.sub(r'value="2022[^"]*"', 'value=""', stock)
    result = cli("tag", "-", stdin=undated)
    assert 'timexValue="2022-03-14"' in result.stdout
    assert re.search(r"Kept 1 old value.*--dct.*--domain narrative", result.stderr)
    assert values(row(undated, "--spans", "neural")) == ["XXXX-XX-XX"]


def test_a_kept_value_keeps_what_its_row_says(row):
    timex = {"start": 0, "end": 9, "text": "yesterday", "type": "DATE", "value": "1999-01-01"}
    timex |= {"cir": "UNDEF-last-day", "confidence": 0.5}
    [kept] = row(json.dumps({"text": "yesterday", "timexes": [timex]}))["timexes"]
    period = {"period_start": "1999-01-01T00:00:00", "period_end": "1999-01-02T00:00:00"}
    assert kept == timex | period | {"grain": "day"}


def test_an_old_zone_does_not_outlive_its_value(tagger):
    old = Timex(3, 7, type="DATE", value="1", zone="CET", end_point="2000")
    [new] = tagger.process(Document("In 1999.", timexes=(old,))).timexes
    assert (new.value, new.zone, new.end_point) == ("1999", None, None)


@pytest.mark.parametrize("kind", CASES)
@pytest.mark.parametrize("given", ["It rained yesterday.", XMI], ids=["text", "cas"])
def test_options_are_stored_and_later_ones_win(tag, row, kind, given):
    first = tag(given, "--to", kind, "--spans", "neural", "--dct", "2022-03-15", "--language", "en")
    again = row(first, "--spans", "neural")
    assert (values(again), again["lang"]) == (["2022-03-14"], "en")
    second = tag(first, "--dct", "2020-03-01", "--language", "en-GB")
    assert ("2022-03-15" in second, second.count("heidelneural.dct")) == (False, 1)
    again = row(second, "--spans", "neural")
    assert (values(again), again["lang"]) == (["2020-02-29"], "en-GB")
    assert "dct" not in row(second, "--override", "dct")


@pytest.mark.parametrize("kind", CASES)
def test_a_given_domain_is_stored_and_the_default_is_not(tag, row, kind):
    plain = tag(STORY, "--to", kind)
    assert '"news"' not in plain
    told = tag(plain, "--domain", "narrative")
    assert values(row(told, "--spans", "neural")) == ["2019-05-04", "2019-05-06"]
    assert row(told, "--domain", "news")["domain"] == "news"


def test_what_dct_from_found_is_stored_and_a_documents_own_dct_wins(cli, files, tag, row):
    files({"20220315.xmi": XMI})
    cli("tag", "20220315.xmi", "--dct-from", "%Y%m%d", "-o", "a.xmi")
    assert row(Path("a.xmi").read_text())["dct"] == "2022-03-15"
    own = tag(json.dumps({"text": "a", "dct": "2001-01-01"}), "--to", "xmi")
    assert row(own, "--dct", "2020-03-01")["dct"] == "2001-01-01"


@pytest.mark.parametrize("kind", [*CASES, "timeml", "jsonl"])
def test_old_intervals_follow_their_dates(tag, kind):
    options = ("--intervals", "--language", "en", "--spacy-model", "blank")
    first = tag("It rained from 1990 to 1995.", "--to", kind, *options)
    assert "1995-12-31T23:59:59" in first
    assert tag(first).count("1995-12-31T23:59:59") == first.count("1995-12-31T23:59:59")
    edited = re.sub(r"1995(?=\.|</TIMEX3>)", "1996", first).replace(
        '"text": "1995"', '"text": "1996"'
    )
    second = tag(edited, "--spans", "neural")
    assert second.count("1996-12-31T23:59:59") == first.count("1995-12-31T23:59:59")
    assert "1995-" not in second


def test_an_interval_goes_when_its_date_is_unknown(tag):
    options = ("--intervals", "--language", "en", "--spacy-model", "blank", "--dct", "2022-03-15")
    first = tag("It rained yesterday.", "--to", "xmi", *options)
    assert "Timex3Interval" in first
    assert "Timex3Interval" not in tag(first, "--spans", "neural", "--override", "dct")


def test_bounds_are_those_of_heideltimes_interval_tagger(tagger):
    parts = "02 02-03 W01 W52-WE Q2 H2 SP SU FA WI XX-XX 02-03T10 02-03T10:30:15 02-03TEV"
    others = ["2024", "199", "19", "BC0044-03-15", "XXXX-02", "PRESENT_REF", "FY2022"]
    for value in [*(f"2024-{part}" for part in parts.split()), *others]:
        document = Document("x", timexes=(Timex(0, 1, value=value),), sentences=((0, 1),))
        found = tagger.gateway.intervals(document, "english", corrected=True)
        assert extent(value) == (found[0].bounds[:2] if found else None), value


def test_dkpro_entities_that_repeat_a_timex_follow_it(tag):
    again = tag(XMI, "--spans", "neural", "--dct", "2022-03-15")
    assert re.findall(r'identifier="(.*?)"', again) == ["2022-03-14", "mine"]
