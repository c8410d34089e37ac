"""The options of `Tagger` that HeidelTime serves."""

from dataclasses import replace
from pathlib import PurePath

import pytest

from heidelneural import Document, DocumentError, SettingError, Tagger, Timex
from heidelneural.document import Bounds
from heidelneural.formats import kinds
from heidelneural.formats.record import ReadOptions, Record
from heidelneural.formats.source import Source
from heidelneural.heideltime.temponyms import add_temponyms, repair_temponym


@pytest.fixture
def by_rules(gateway):
    def make(**options):
        defaults = {"spans": "heideltime", "normalizer": "heideltime", "spacy_model": "blank"}
        tagger = Tagger(**defaults | options)
        tagger.gateway = gateway
        return tagger

    return make


def test_types_and_duration_conversion(by_rules):
    text = "In 1999 it took 48 hours."
    assert [t.value for t in by_rules(language="en").tag(text)] == ["1999", "P2D"]
    tagger = by_rules(language="en", types=["DURATION"], convert_durations=False)
    assert [t.value for t in tagger.tag(text)] == ["PT48H"]
    with pytest.raises(SettingError, match="unknown type 'Date'"):
        by_rules(types=["Date"])


def test_intervals_have_the_corrected_values(by_rules):
    document = Document("It runs from this Friday to next week.", lang="en", dct="2024-12-23")
    assert by_rules().process(document).intervals == ()
    [interval] = by_rules(intervals=True).process(document).intervals
    assert interval.bounds.earliest_begin == "2024-12-27T00:00:00"
    assert interval.bounds.latest_end == "2025-01-05T23:59:59"


def test_rules_need_a_language(by_rules):
    with pytest.raises(DocumentError, match="Give --language"):
        by_rules().tag("In 1999.")


def test_own_rules_may_have_any_name_and_bring_temponyms(write_rules, tmp_path):
    options = {"spans": "heideltime", "normalizer": "heideltime", "dct": "2022-03-15"}
    folder = write_rules(tmp_path / "my-scots")
    with Tagger(language="my-scots", rules=folder, temponyms=True, **options) as tagger:
        timexes = tagger.tag("I read of the Great Exhibition yestreen.")
    assert [(t.type, t.value) for t in timexes] == [
        ("TEMPONYM", "1851-10-15"),
        ("DATE", "2022-03-14"),
    ]


def test_a_temponyms_early_years_are_repaired():
    repaired = repair_temponym(Timex(0, 1, value="9-09-09", bounds=Bounds(*["-44-03-15"] * 4)))
    assert (repaired.value, repaired.bounds.latest_end) == ("0009-09-09", "BC0044-03-15")


def test_a_temponym_replaces_found_timexes_but_not_given_ones():
    found = [Timex(start, start + 5, type="TEMPONYM", value="new") for start in (0, 10, 20)]
    document = Document(
        "x" * 30, timexes=(Timex(10, 12), Timex(20, 25, type="TEMPONYM", value="old"))
    )
    timexes = [
        Timex(0, 2, value="inside"),
        Timex(5, 7, value="next"),
        Timex(10, 12, value="given", source=0),
    ]
    merged = add_temponyms(document, timexes, found)
    assert [(t.value, t.source) for t in merged] == [
        ("new", None),
        ("next", None),
        ("given", 0),
        ("old", 1),
    ]


@pytest.mark.parametrize(
    ("extension", "bound"),
    [("xmi", "TimexValueLE="), ("tml", "latestEnd="), ("jsonl", '"latest_end": ')],
)
def test_a_temponym_is_written_with_its_bounds_and_only_once(extension, bound):
    bounds = Bounds("1851-05-01", "1851-05-01", "1851-10-15", "1851-10-15")
    found = [Timex(4, 8, "Fair", "TEMPONYM", "1851-10-15", bounds=bounds)]
    to = kinds.by_name(PurePath(f"a.{extension}"))
    record = Record(b"The Fair.", "text", PurePath("a.txt"))
    for _ in range(2):
        source = Source(record, ReadOptions())
        result = replace(source.document, timexes=tuple(add_temponyms(source.document, [], found)))
        record = Record(source.render(result, to, "test").data, to, record.file)
        assert record.data.decode().count("TEMPONYM") == 1
        assert record.data.decode().count(f'{bound}"1851-10-15"') == 1
