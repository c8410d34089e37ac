import re
from datetime import datetime
from pathlib import Path

import pytest

import heidelneural
from heidelneural import Document, Timex
from heidelneural.anchoring.links import link

LINES = Path(__file__).with_name("link_phrases.txt").read_text(encoding="utf-8").splitlines()
PHRASES = {line[:2]: line[3:].split(" | ") for line in LINES if not line.startswith("#")}
ALONE = (None, None, None)
EXPECTED = [
    {("2022-05-05", "2022-05-08", None), ALONE},
    {("2022-05-02", "2022-05-05", None), ALONE},
    {("2022-05-05", "2022-05-09", None)},
    *({(None, None, side)} for side in ("since", "after", "until", "before")),
]


def linked(phrase, language="en"):
    """`{…}` is a duration and `[…]` a date. Either may give its value after an equals sign."""
    text, timexes, days = "", [], iter(["2022-05-05", "2022-05-09", "2022-05-12"])
    for piece in re.split(r"(\[.*?\]|\{.*?\})", phrase):
        if piece[:1] in ("[", "{"):
            kind = "DATE" if piece[0] == "[" else "DURATION"
            piece, _, value = piece[1:-1].partition("=")
            value = value or (next(days) if kind == "DATE" else "P3D")
            timexes.append(Timex(len(text), len(text) + len(piece), piece, kind, value))
        text += piece
    return link(Document(text, lang=language), timexes)


def links(phrase, language="en"):
    return {(t.begin_point, t.end_point, t.relation) for t in linked(phrase, language)}


def test_every_phrasebook_has_its_phrases():
    books = Path(heidelneural.__file__).parent.glob("training/phrasebooks/*.txt")
    assert {book.stem for book in books} == {*PHRASES, "mul"}


@pytest.mark.parametrize("language", PHRASES)
def test_wordings(language):
    assert [links(phrase, language) for phrase in PHRASES[language]] == EXPECTED


@pytest.mark.parametrize("language", PHRASES)
def test_without_a_language_only_a_side_may_stay_closed(language):
    found = [links(phrase, None) for phrase in PHRASES[language]]
    assert found[:3] == EXPECTED[:3]
    assert all(its in (right, {ALONE}) for its, right in zip(found, EXPECTED, strict=True))


@pytest.mark.parametrize(
    ("phrase", "begin", "end"),
    [
        ("{three days} after [28 June 2022=2022-06-28]", "2022-06-28", "2022-07-01"),
        ("within {30 days=P30D} of [1 March 2022=2022-03-01]", "2022-03-01", "2022-03-31"),
        ("{a month=P1M} after [31 January=2024-01-31]", "2024-01-31", "2024-02-29"),
        ("{two years=P2Y} before [May 2022=2022-05]", "2020-05", "2022-05"),
        ("{two weeks=P2W} after [week 52=2020-W52]", "2020-W52", "2021-W01"),
        ("{2 quarters=P2Q} after [Q3=2022-Q3]", "2022-Q3", "2023-Q1"),
        ("{2h=PT2H} after [23:30=2022-03-15T23:30Z]", "2022-03-15T23:30Z", "2022-03-16T01:30Z"),
        ("from [5 May], for {three days}", "2022-05-05", "2022-05-08"),
        ("{three days}\nafter\u00a0[5 May]", "2022-05-05", "2022-05-08"),
        ("{three days} after [May=2022-05]", "2022-05", None),
        ("{some days=PXD} before [5 May]", None, "2022-05-05"),
        ("{three days} after [the Ides=BC0044-03-15]", "BC0044-03-15", None),
        ("{9000 years=P9000Y} after [2022=2022]", "2022", None),
    ],
)
def test_a_duration_reaches_its_other_end(phrase, begin, end):
    assert links(phrase) == {(begin, end, None), ALONE}


@pytest.mark.parametrize(
    ("language", "phrase"),
    [
        ("en", "on [5] and [9 May]"),
        ("en", "{three days}. Hereafter [5 May]"),
        ("en", "as never before\n\n[5 May]"),
        ("en", "- [5 May]\n- [9 May]"),
        ("en", "[9 May=2022-05-09] to [5 May=2022-05-05]"),
        ("en", "a letter from [1851] on taxes"),
        ("en", "{three days} after the vote of [5 May]"),
        ("et", "[5. juuni]"),
        (None, "v [květnu] a [červnu]"),
        (None, "na [sexta-feira], as notícias do [dia 5]"),
        (None, "pas [demain]"),
        (None, "para [mañana]"),
        (None, "[2019年]前后"),
    ],
)
def test_no_link(language, phrase):
    assert links(phrase, language) == {ALONE}


def test_languages_by_other_codes():
    assert links("[5]–[9 Mai]", "cy") == links("fra [5.] til [9. mai]", "no") == EXPECTED[2]
    assert links("hanggang [Biyernes]", "fil") == links("bis [Freitag]", "german") == EXPECTED[5]


def test_indices_and_linking_again():
    timexes = linked("{three days} after [5 May]; since [9 May]")
    assert [(t.begin_index, t.end_index) for t in timexes] == [(1, None), *[(None, None)] * 2]
    again = link(Document(" " * 50), timexes)
    assert {(t.begin_point, t.begin_index, t.relation) for t in again} == {ALONE}


def test_tagged_text(tagger):
    text = "It has been shut since 2019. It opens three days after 28 June 2022."
    year, days, _ = tagger.tag(text, "2022-03-15")
    assert (year.period.start, year.period.end) == (datetime(2019, 1, 1), None)
    assert (days.begin_point, days.end_point) == ("2022-06-28", "2022-07-01")
    assert days.period == (datetime(2022, 6, 28), datetime(2022, 7, 2), "day")
