from dataclasses import replace

import pytest

from heidelneural.document import Document, Timex
from heidelneural.errors import DocumentError
from heidelneural.heideltime.gateway import Unanchored
from heidelneural.heideltime.languages import rule_sets, rules_for


def found(document):
    return [(timex.text, timex.value) for timex in document.timexes]


def test_a_timex_has_its_cir_and_attributes_and_offsets_in_code_points(tag):
    first, second = tag("😀😀 It rained yesterday, and in early May.").timexes
    assert (first.start, first.end, first.text, first.type) == (13, 22, "yesterday", "DATE")
    assert (first.cir, first.value, first.mod) == ("UNDEF-last-day", "2022-03-14", None)
    assert first.rule.endswith("-relative")
    assert (second.text, second.cir, second.mod) == ("early May", "UNDEF-year-05", "START")


@pytest.mark.parametrize("text", ["", " \n ", "No date here.", "\x00 \ud800 \\n"])
def test_text_without_timexes(tag, text):
    assert tag(text).timexes == ()


def test_stock_anchoring_gives_heideltimes_values(tag, gateway):
    tags = {"fell": "VBD", "will": "MD"}
    text = (
        "Prices fell in August. They will rise in January, two days later at 5 p.m., or at Easter."
    )
    document = tag(text)
    tokens = [replace(t, pos=tags.get(text[t.start : t.end])) for t in document.tokens]
    timexes = gateway.tag(replace(document, tokens=tuple(tokens)), "english", "news", "2022-03-15")
    assert [(t.value, t.tense) for t in timexes[:2]] == [("2021-08", "PAST"), ("2023-01", "FUTURE")]
    items = [Unanchored.of(timex) for timex in timexes]
    anchored = gateway.anchor(items, "news", "2022-03-15", corrected=False)
    assert [result.value for result in anchored] == [timex.value for timex in timexes]


def test_automatic_languages_and_anchoring_do_not_mix(tag, anchor):
    for _ in range(2):
        assert found(tag("Hon kom i augusti 1999.", "sv")) == [("augusti 1999", "1999-08")]
        assert anchor("UNDEF-year-08", tense="PAST") == "2021-08"
        assert found(tag("To był sierpień 1999.", "pl")) == [("sierpień 1999", "1999-08")]


def test_types_and_duration_conversion(tag):
    text = "It took 48 hours yesterday."
    assert found(tag(text, types=["DURATION"])) == [("48 hours", "P2D")]
    assert found(tag(text, types=["DURATION"], convert_durations=False)) == [("48 hours", "PT48H")]
    assert found(tag(text, types=["DATE"])) == [("yesterday", "2022-03-14")]


def test_a_rule_that_would_never_finish_costs_only_its_match(tag):
    values = [timex.value for timex in tag("Jučer i svake fisklane godine.", "hr").timexes]
    assert "2022-03-14" in values


def test_intervals(tag, gateway):
    document = tag("😀 She ruled from 1990 to 1995. She left in May 2001 for three days.")
    reign, month = gateway.intervals(document, "english")
    assert document.text[reign.start : reign.end] == "1990 to 1995"
    assert (reign.first, reign.last, reign.duration) == (0, 1, "P5Y")
    assert reign.bounds == (
        *("1990-01-01T00:00:00", "1990-12-31T23:59:59"),
        *("1995-01-01T00:00:00", "1995-12-31T23:59:59"),
    )
    assert reign.bounds.is_range
    assert (month.first, month.last, month.bounds.latest_end) == (2, 2, "2001-05-31T23:59:59")
    assert not month.bounds.is_range


@pytest.mark.parametrize(
    ("value", "stock", "corrected"),
    [
        ("BC0044", "0044-01-01 0044-12-31", "BC0044-01-01 BC0044-12-31"),
        ("2020-W53", "2020-12-28 2020-01-03", "2020-12-28 2021-01-03"),
        ("2025-W01", "2025-12-30 2025-01-05", "2024-12-30 2025-01-05"),
    ],
)
def test_interval_bugs(gateway, value, stock, corrected):
    document = Document("It was then.", timexes=(Timex(7, 11, value=value),), sentences=((0, 12),))
    for mend, expected in ((False, stock), (True, corrected)):
        [interval] = gateway.intervals(document, "english", corrected=mend)
        assert (
            f"{interval.bounds.earliest_begin[:-9]} {interval.bounds.latest_end[:-9]}" == expected
        )


@pytest.mark.parametrize(
    ("language", "rules"),
    [
        ("de-AT", "german"),
        ("en", "english"),
        ("EnglishSci", "englishsci"),
        ("sv", "auto-swedish"),
        ("auto-german", "auto-german"),
        ("mi", "auto-maori"),
        ("ga", "auto-irish"),
        ("nb", "auto-norwegian"),
    ],
)
def test_rule_sets(language, rules):
    assert rules_for(language) == rules


def test_every_rule_set_can_be_named(gateway):
    assert all(gateway.code_for(name) and rules_for(name) == name for name in rule_sets())


def test_a_language_without_rules():
    with pytest.raises(DocumentError, match=r"no rules for 'kln'\. Use --spans neural"):
        rules_for("kln")
