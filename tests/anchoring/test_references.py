from datetime import date

import pytest

from heidelneural import Document, Timex
from heidelneural.anchoring.anchorer import Anchorer
from heidelneural.anchoring.direction import UNFITTED, choose_tense
from heidelneural.anchoring.steps import Setting


@pytest.fixture
def story(tagger):
    def values(cirs, doubtful=()):
        timexes = [
            Timex(n, n + 1, type="DATE", cir=cir, confidence=0.1 if cir in doubtful else 0.9)
            for n, cir in enumerate(cirs)
        ]
        document = Document(" " * len(cirs), domain="narrative")
        anchorer = Anchorer({}, corrected=True, convert_durations=False)
        return [each.value for each in anchorer.anchor(tagger.gateway, [document], [timexes])[0]]

    return values


@pytest.mark.parametrize(
    ("cirs", "last"),
    [
        (["1941-12-20", "UNDEF-year-01-05"], "1942-01-05"),
        (["1917-02", "UNDEF-year-11"], "1917-11"),
        (["1941-01", "UNDEF-year-12"], "1941-12"),
        (["1941-06-22", "UNDEF-year-05-01"], "1941-05-01"),
        (["1999", "UNDEF-year-05"], "1999-05"),
        (["1914-07-28", "UNDEF-year-07-31", "1871", "UNDEF-year-08-01T09:00"], "1914-08-01T09:00"),
        (["1914-07-28", "1918-11-09", "UNDEF-year-11-11"], "1918-11-11"),
        (["1914-07-28", "UNDEF-REF-year-PLUS-1", "UNDEF-year-08"], "1915-08"),
        (["UNDEF-year-08"], "XXXX-08"),
        (["BC0044-03-15", "0043", "UNDEF-year-08"], "BC0043-08"),
    ],
)
def test_a_story_s_open_date_takes_the_year_that_the_dates_around_it_support(story, cirs, last):
    assert story(cirs)[-1] == last


def test_a_doubtful_date_has_no_vote(story):
    cirs = ["1967-10-27", "0273-10-29", "UNDEF-year-10-30"]
    assert story(cirs, doubtful=["0273-10-29"])[-1] == "1967-10-30"


@pytest.mark.parametrize(
    ("dct", "cir", "future", "tense"),
    [
        ("2022-12-10", "UNDEF-year-01", 0.5, "FUTURE"),
        ("2022-01-10", "UNDEF-year-12-24TEV", 0.5, "PAST"),
        ("2022-03-15", "UNDEF-year-04", 0.2, "FUTURE"),
        ("2022-03-15", "UNDEF-year-04", 0.01, "PAST"),
        ("2022-03-15", "UNDEF-year-09", 0.5, "FUTURE"),
        ("2022-03-15", "UNDEF-year-11", 0.2, "PAST"),
        ("2022-10-15", "UNDEF-year-Q3", 0.8, "PAST"),
        ("2022-10-15", "UNDEF-year-Q4", 0.5, None),
        ("2022-03-15T12:00", "UNDEF-day-wednesday", 0.3, "FUTURE"),
        ("2022-03-15", "UNDEF-day-mondayTEV", 0.7, "PAST"),
        ("2022-03-15", "UNDEF-day-monday", 0.95, "FUTURE"),
        ("2022-03-15", "UNDEF-year-04", None, None),
        ("2022-03-15", "UNDEF-month-14", 0.8, "PAST"),
        ("2022-12-20", "UNDEF-year-W02", 0.3, "FUTURE"),
    ],
)
def test_news_weighs_the_words_against_the_calendar(dct, cir, future, tense):
    timex = Timex(0, 1, type="DATE", cir=cir, future=future)
    assert choose_tense(timex, Setting(date.fromisoformat(dct[:10])), UNFITTED) == tense


def test_the_tagger_keeps_the_cir_and_names_the_year_as_its_anchor(tagger):
    text = "The siege began on 20 December 1941. The town fell on 5 January."
    timex = tagger.tag(text, domain="narrative")[1]
    assert (timex.cir, timex.anchor, timex.value) == ("UNDEF-year-01-05", "1942", "1942-01-05")
