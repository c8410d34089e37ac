from datetime import date

import pytest

from heidelneural.values import moment, parse_value


@pytest.mark.parametrize(
    ("value", "grain", "first", "last"),
    [
        ("19", "century", "1900-01-01", "1999-12-31"),
        ("197", "decade", "1970-01-01", "1979-12-31"),
        ("2020-02", "month", "2020-02-01", "2020-02-29"),
        ("2021-WI", "season", "2021-12-01", "2022-02-28"),
        ("2022-H2", "half", "2022-07-01", "2022-12-31"),
        ("2020-W53", "week", "2020-12-28", "2021-01-03"),
        ("2022-W11-WE", "weekend", "2022-03-19", "2022-03-20"),
        ("2022-03-15T09:30Z", "minute", "2022-03-15", "2022-03-15"),
    ],
)
def test_a_value_knows_its_days_and_its_spelling(value, grain, first, last):
    found = moment(value)
    assert (str(found), found.grain) == (value, grain)
    assert found.days() == (date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize(
    ("start", "length", "sign", "end"),
    [
        ("2022-06-28", "P3D", 1, "2022-07-01"),
        ("2022-03-31", "P1M", -1, "2022-02-28"),
        ("2022-Q4", "P6M", 1, "2023-Q2"),
        ("2022-03-15T23:00", "PT1.5H", 1, "2022-03-16T00:30"),
        ("2022-06", "P3D", 1, "None"),
        ("2022-06-28", "PXD", 1, "None"),
        ("0005", "P10Y", -1, "None"),
    ],
)
def test_a_length_is_counted_only_where_the_start_is_fine_enough(start, length, sign, end):
    assert str(moment(start).shifted(parse_value(length), sign)) == end
