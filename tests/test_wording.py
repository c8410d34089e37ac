import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heidelneural import Timex
from heidelneural.values import PATTERNS, moment, parse_value
from heidelneural.wording import in_words, unknown_fields

CASES = """
196                     the 1960s
18                      the 19th century
BC04                    the 5th century BC
1                       the 2nd millennium
1932                    the year 1932
BC0044-03-15            15 March 44 BC
2022-03                 March 2022
2022-03-14              Monday 14 March 2022
1500-02-29              29 February 1500
2022-W12                week 12 of 2022, 21 to 27 March
2022-W13                week 13 of 2022, 28 March to 3 April
2022-W11-WE             the weekend of 19 and 20 March 2022
2020-W53-5              Friday 1 January 2021
2022-Q3                 the third quarter of 2022
2022-WI                 winter 2022
FY2023                  fiscal year 2023
2022-03-15TMO           Tuesday 15 March 2022, morning
2022-03-15T15:30Z       Tuesday 15 March 2022, 15:30 UTC
2022-03-15T15:30-05     Tuesday 15 March 2022, 15:30 UTC-05
2022-03-15TXX:XX        Tuesday 15 March 2022
2022-XX-XX              a day in 2022
XX95                    '95
XXXX-05-03              3 May
XXXX-XX-22              the 22nd of a month
XXXX-WXX-5              Friday
XXXX-W23                week 23
XXXX-XX-XXTMO           morning
XXXX-XX-XX              an unknown day
XXXX-WXX                an unknown week
XXX                     an unknown decade
PRESENT_REF             the present
PXM                     some months
PT1M                    1 minute
P2CE                    2 centuries
P1Y2DT1.5H              1 year, 2 days and 1.5 hours
PT3NI                   3 nights
PXX                     some time
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_value_in_words(case):
    value, words = case.split(maxsplit=1)
    assert in_words(Timex(0, 0, value=value)) == words


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"type": "SET", "value": "P1D", "freq": "2X"}, "twice every day"),
        ({"type": "SET", "value": "P2W", "freq": "1X"}, "every 2 weeks"),
        ({"type": "SET", "value": "PXD"}, "every few days"),
        ({"type": "SET", "value": "XXXX-WXX-1TEV"}, "every Monday, evening"),
        ({"type": "SET", "value": "XXXX-XX-XXT09:00"}, "every day at 09:00"),
        ({"type": "SET", "value": "XXXX-WXX-WE"}, "every weekend"),
        ({"value": "196", "mod": "END"}, "late in the 1960s"),
        ({"value": "P3Y", "mod": "EQUAL_OR_MORE"}, "at least 3 years"),
        ({"value": "UNDEF-last-day"}, ""),
    ],
)
def test_sets_and_modifiers(fields, words):
    assert in_words(Timex(0, 0, **fields)) == words


@pytest.mark.parametrize(
    ("value", "fields"),
    [
        ("XXXX-XX-05", ["year", "month"]),
        ("XXXX-WXX-1TXX:XX", ["year", "week", "time"]),
        ("XX95", ["century"]),
        ("XXXX", ["year"]),
        ("2022-03", []),
    ],
)
def test_what_is_unknown(value, fields):
    assert unknown_fields(moment(value)) == fields


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.one_of(st.from_regex(f"(?a){each}", fullmatch=True) for each in PATTERNS.values()),
    st.sampled_from(["DATE", "SET"]),
)
def test_every_well_formed_value_has_words_without_x(value, type):
    words = in_words(Timex(0, 0, type=type, value=value))
    assert bool(words) == (parse_value(value) is not None)
    assert "X" not in words
