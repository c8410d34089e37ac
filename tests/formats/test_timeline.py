from datetime import date

import pytest

from heidelneural import Document, Timex
from heidelneural.document import Bounds
from heidelneural.formats.timeline import beginning, stops

IN_ORDER = """
    BC04 BC0450 BC0044-03-15 BC0001 0001 1500-02-29 19 197 1975 2020-W53-5 2022 2022-01 2022-SP
    2022-W11 2022-03-15 2022-03-15TMO 2022-03-15T09:30 2022-03-15T09:31 2022-03-15TEV 2022-W11-WE
    2022-Q2 2022-SU 2022-H2 2022-WI FY2023 9999-W52-7
""".split()  # noqa: SIM905


def test_values_of_every_shape_come_in_the_order_of_time():
    timexes = tuple(Timex(0, 0, type="DATE", value=value) for value in reversed(IN_ORDER))
    assert [stop.value for stop in stops(Document("", timexes=timexes))] == IN_ORDER


@pytest.mark.parametrize(
    ("value", "day"),
    [
        ("2022-03-15", "2022-03-15"),
        ("2020-W53-5", "2021-01-01"),
        ("2022-W11-WE", "2022-03-19"),
        ("2022-Q2", "2022-04-01"),
        ("2022-XX-XX", "2022-01-01"),
        ("197", "1970-01-01"),
    ],
)
def test_when_a_value_begins(value, day):
    assert beginning(value) == date.fromisoformat(day).toordinal()


@pytest.mark.parametrize("value", ["", "P3W", "XXXX-03", "PAST_REF", "2022-13", "UNDEF-last-day"])
def test_values_without_a_place(value):
    assert beginning(value) is None


def test_mentions_share_a_stop_and_the_dct_has_one():
    war = Bounds("2022-03-01", "2022-03-01", "2022-03-09", "2022-03-09")
    timexes = (
        Timex(0, 0, type="DATE", value="2022-03-14"),
        Timex(0, 0, type="SET", value="2022"),
        Timex(0, 0, type="DATE", value="2022-03-14"),
        Timex(0, 0, type="TEMPONYM", value="war", bounds=war),
    )
    found = stops(Document("", dct="2022-03-15", timexes=timexes))
    assert [(stop.value, stop.timexes, stop.days_after, stop.is_dct) for stop in found] == [
        ("war", [3], 0, False),
        ("2022-03-14", [0, 2], 13, False),
        ("2022-03-15", [], 1, True),
    ]
