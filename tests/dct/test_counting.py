from datetime import datetime, timedelta, timezone

import pytest

from heidelneural import Document, Tagger, Timex
from heidelneural.anchoring.anchorer import Anchorer
from heidelneural.dct.counting import Counter


@pytest.fixture
def anchor(tagger):
    def run(cir, dct, tense=None):
        counter = Counter(Anchorer({}, corrected=True, convert_durations=False))
        found = [Timex(0, 1, "x", "DATE", cir=f"UNDEF-{cir}", tense=tense)]
        return counter.anchor(tagger.gateway, [Document("x", domain="news", dct=dct)], [found])[0][
            0
        ]

    return run


@pytest.mark.parametrize(
    ("cir", "tense", "in_march", "in_the_year"),
    [
        ("last-year", None, "1850", "1850"),
        ("next-month", None, "1851-04", "XXXX-XX"),
        ("this-month", None, "1851-03", "1851-XX"),
        ("this-day", None, "1851-03-XX", "1851-XX-XX"),
        ("last-day", None, "1851-XX-XX", "XXXX-XX-XX"),
        ("this-dayT15:00", None, "1851-03-XXT15:00", "1851-XX-XXT15:00"),
        ("last-friday", None, "1851-XX-XX", "XXXX-XX-XX"),
        ("next-week", None, "1851-WXX", "XXXX-WXX"),
        ("last-month-28", None, "1851-02-28", "XXXX-XX-28"),
        ("month-25", "PAST", "1851-03-25", "XXXX-XX-25"),
        ("year-05-05", "PAST", "1850-05-05", "1851-05-05"),
        ("year-05-05", "FUTURE", "1851-05-05", "1851-05-05"),
    ],
)
def test_a_month_or_year_gives_what_all_its_days_give(anchor, cir, tense, in_march, in_the_year):
    found = [anchor(cir, dct, tense) for dct in ("1851-03", "1851")]
    assert [(t.value, t.anchor) for t in found] == [(in_march, "1851-03"), (in_the_year, "1851")]


def test_hours_are_counted_on_the_clock_of_the_dct(anchor):
    dct = "2022-03-15T23:30:00-08:00"
    hours, day = anchor("this-hour-PLUS-2", dct), anchor("next-day", dct)
    assert (hours.value, hours.anchor, day.value) == ("2022-03-16T01:30", dct, "2022-03-16")
    assert hours.period.start == datetime.fromisoformat(dct) + timedelta(hours=2)
    assert day.period.start == datetime(2022, 3, 16)


def test_the_tagger_takes_objects_and_keeps_the_zone(tagger):
    sent = datetime(2022, 3, 15, 0, 30, tzinfo=timezone(timedelta(hours=9)))
    documents = [Document("It rained yesterday.", dct=each) for each in (sent, "1851-03", sent)]
    assert [(each.dct, each.timexes[0].value) for each in tagger.pipe(documents)] == [
        (sent.isoformat(), "2022-03-14"),
        ("1851-03", "1851-XX-XX"),
        (sent.isoformat(), "2022-03-14"),
    ]
    dated = Tagger(dct=sent.date()).borrow(tagger)
    assert dated.tag("It rained yesterday.", float("nan"))[0].value == "2022-03-14"


def test_stock_heideltime_guesses_no_day(tagger):
    modes = {"spans": "heideltime", "normalizer": "heideltime", "anchoring": "stock"}
    stock = Tagger(language="en", spacy_model="blank", **modes).borrow(tagger)
    found = stock.tag("It rained today, unlike last year.", "1851-03")
    assert [each.value for each in found] == ["1851-03-XX", "1850"]
