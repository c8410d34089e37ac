"""Corrected anchoring against `datetime`, and against the whole CIR grammar."""

import random
from datetime import date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heidelneural.cir import PAD, SLOTS, join
from heidelneural.cir.format1.grammar import BY_TYPE, MONTHS, WEEKDAYS
from heidelneural.cir.format1.patterns import shapes
from heidelneural.cir.values import is_value, repair
from heidelneural.document import TENSES
from heidelneural.heideltime.gateway import Unanchored
from heidelneural.settings import DOMAINS

seeded = settings(derandomize=True, deadline=None, max_examples=120, database=None)
new_years = st.builds(
    lambda year, days: date(year, 1, 1) + timedelta(days),
    st.integers(1701, 2200),
    st.integers(-8, 8),
)
days = st.dates(date(1700, 1, 1), date(2200, 12, 31)) | new_years


def offset(unit, steps, start="this"):
    return f"UNDEF-{start}-{unit}-{'MINUS' if steps < 0 else 'PLUS'}-{abs(steps)}"


def moved(day, unit, steps):
    if unit == "day":
        return str(day + timedelta(steps))
    if unit.startswith("week"):
        return f"{day + timedelta(weeks=steps):%G-W%V}{unit[4:]}"
    if unit in ("month", "quarter"):
        year, month = divmod(12 * day.year + day.month - 1 + steps * (unit == "month" or 3), 12)
        return f"{year}-{month + 1:02}" if unit == "month" else f"{year}-Q{month // 3 + 1}"
    zeros = ("year", "decade", "century").index(unit)
    return f"{day.year // 10**zeros + steps:0{4 - zeros}}"


UNITS = ("day", "week", "week-WE", "month", "quarter", "year", "decade", "century")


@seeded
@given(days, st.sampled_from(UNITS), st.integers(-400, 400))
def test_offsets_from_the_dct(anchor, day, unit, steps):
    steps //= {"decade": 4, "century": 40}.get(unit, 1)
    assert anchor(offset(unit, steps), dct=str(day)) == moved(day, unit, steps)


@seeded
@given(days, st.sampled_from(UNITS), st.sampled_from([("last", -1), ("next", 1)]))
def test_steps_are_the_same_from_the_dct_and_in_a_story(anchor, day, unit, step):
    cir, expected = f"UNDEF-{step[0]}-{unit}", moved(day, unit, step[1])
    assert anchor(cir, dct=str(day)) == expected
    assert anchor(cir, domain="narrative", after=[str(day)]) == expected


@seeded
@given(days, st.sampled_from(DOMAINS), st.integers(-4000, 4000))
def test_days_from_an_earlier_date(anchor, day, domain, steps):
    value = anchor(offset("day", steps, "REF"), domain=domain, after=[str(day)])
    assert value == moved(day, "day", steps)


@seeded
@given(days, st.times(), st.sampled_from(["hour", "minute", "second"]), st.integers(-9999, 9999))
def test_clock_offsets(anchor, day, time, unit, steps):
    now = datetime.combine(day, time.replace(microsecond=0))
    then = now + timedelta(**{f"{unit}s": steps})
    expected = then.isoformat(timespec="seconds" if unit == "second" else "minutes")
    assert anchor(offset(unit, steps), dct=now.isoformat()) == expected


@seeded
@given(days, st.integers(0, 6))
def test_weekdays(anchor, day, weekday):
    def distance(start, tense=None):
        value = anchor(f"UNDEF-{start}-{WEEKDAYS[weekday]}", dct=str(day), tense=tense)
        return (date.fromisoformat(value) - day).days

    ahead = weekday - day.weekday()
    assert distance("this") == ahead
    assert distance("next") == (ahead - 1) % 7 + 1
    assert distance("last") == ahead % 7 - 7
    assert distance("day", "FUTURE") == distance("this", "FUTURE") == ahead % 7
    assert distance("day", "PAST") == distance("this", "PAST") == -(-ahead % 7)


@seeded
@given(days, st.integers(1, 12))
def test_months_and_quarters_lie_on_the_side_that_is_asked_for(anchor, day, month):
    def year(cir, tense=None):
        return int(anchor(cir, dct=str(day), tense=tense)[:4]) - day.year

    assert year(f"UNDEF-last-{MONTHS[month - 1]}") == -(month >= day.month)
    assert year(f"UNDEF-next-{MONTHS[month - 1]}") == (month <= day.month)
    quarter, current = (month + 2) // 3, (day.month + 2) // 3
    assert year(f"UNDEF-year-Q{quarter}", "PAST") == -(quarter > current)
    assert year(f"UNDEF-year-Q{quarter}", "FUTURE") == (quarter < current)


@seeded
@given(days, st.integers(0, 99), st.sampled_from([(None, 20), ("PAST", 0), ("FUTURE", 30)]))
def test_a_two_digit_year_takes_its_century_from_the_dct(anchor, day, digits, direction):
    tense, ahead = direction
    year = int(anchor(f"UNDEF-century{digits:02}", dct=str(day), tense=tense))
    assert year % 100 == digits
    assert day.year + ahead - 100 < year <= day.year + ahead


@seeded
@given(days)
def test_a_coming_holiday_is_the_next_one(anchor, day):
    thanksgiving = "UNDEF-year-11-00 funcDateCalc(WeekdayRelativeTo(YEAR-11-01, 5, 4, true))"
    coming = (day + timedelta(n) for n in range(400))
    expected = next(d for d in coming if (d.month, d.weekday()) == (11, 3) and 22 <= d.day <= 28)
    assert anchor(thanksgiving, dct=str(day), tense="FUTURE") == str(expected)


@pytest.fixture(scope="module")
def every_shape():
    """Two CIRs of each shape that the model may predict, shuffled."""
    chance = random.Random(0)
    items = [
        Unanchored(
            join([chance.choice(sorted(shape[slot])) if slot in shape else PAD for slot in SLOTS]),
            timex_type,
            chance.choice([None, *TENSES]),
        )
        for timex_type, pattern in BY_TYPE.items()
        for shape in shapes(pattern) * 2
    ]
    chance.shuffle(items)
    return items


@pytest.mark.parametrize("dct", [None, "2022-03-15", "1700-12-31T23:59:59"])
@pytest.mark.parametrize("domain", DOMAINS)
def test_every_cir_gives_a_value_and_rarely_needs_repair(gateway, every_shape, domain, dct):
    malformed = []
    for start in range(0, len(every_shape), 10):
        items = every_shape[start : start + 10]
        for item, result in zip(items, gateway.anchor(items, domain, dct), strict=True):
            assert "UNDEF" not in result.value
            assert is_value(repair(result.value, item.type)), item
            if not is_value(result.value):
                malformed.append((item.cir, result.value))
    assert len(malformed) < len(every_shape) / 100, malformed
