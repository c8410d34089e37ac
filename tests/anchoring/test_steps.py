"""Each shape of the grammar gets its value, and `search` finds its CIR again without a model."""

from dataclasses import replace

import pytest

from heidelneural import Document, Timex, cir
from heidelneural.anchoring.anchorer import Anchorer
from heidelneural.anchoring.calendars import holiday
from heidelneural.cir.names import HOLIDAYS
from heidelneural.cir.short import expand
from heidelneural.training.labels.search import search

DCTS = ("2022-03-15T12:00:00", "2020-12-31T23:00:00", "2024-02-29T00:10:00")
# The words, their CIR with a direction, and the value under each DCT, or one for all.
TABLE = [
    ("Wednesday last week", "last-week on(wednesday)", "2022-03-09 2020-12-23 2024-02-21"),
    ("下周四", "next-week on(thursday)", "2022-03-24 2021-01-07 2024-03-07"),
    ("KW 23", "year-W23 >", "2022-W23 2021-W23 2024-W23"),
    ("semana 14 de 2023", "2023-W14", "2023-W14"),
    ("the first week of 2015", "2015-W01", "2015-W01"),
    ("the third Thursday of May 2022", "2022-05 nth(3, thursday)", "2022-05-19"),
    ("the last day of February 2024", "2024-02 nth(-1, day)", "2024-02-29"),
    ("the last Monday of May", "year-05 nth(-1, monday) <", "2021-05-31 2020-05-25 2023-05-29"),
    (
        "the first weekend next month",
        "next-month nth(1, weekend)",
        "2022-W13-WE 2020-W53-WE 2024-W09-WE",
    ),
    ("viernes 25", "month-25 on(friday) >", "2022-03-25 2020-12-25 2024-03-25"),
    ("the 30th", "month-30 <", "2022-01-30 2020-12-30 2024-01-30"),
    ("the 28th ult.", "last-month-28", "2022-02-28 2020-11-28 2024-01-28"),
    ("Labor Day 2017", "2017 holiday(labor-day)", "2017-09-04"),
    ("2021年春节", "2021 holiday(lunar-new-year)", "2021-02-12"),
    ("除夕", "year holiday(lunar-new-year, -1) >", "2023-01-21 2021-02-11 2025-01-28"),
    ("令和3年4月1日", "REIWA3-04-01", "2021-04-01"),
    ("昭和45年", "SHOWA45", "1970"),
    ("民國108年7月1日", "MINGUO108-07-01", "2019-07-01"),
    ("พ.ศ. 2540", "BUDDHIST2540", "1997"),
    ("۱۵ مرداد ۱۳۹۸", "PERSIAN1398-05-15", "2019-08-06"),
    ("۱۵ مرداد", "PERSIAN-05-15 <", "2021-08-06 2020-08-05 2023-08-06"),
    ("1 رمضان 1440", "HIJRI1440-09-01", "2019-05-06"),
    ("1 Tishrei 5780", "HEBREW5780-07-01", "2019-09-30"),
    ("12:30 am", "T00:30", "2022-03-15T00:30 2020-12-31T00:30 2024-02-29T00:30"),
    ("a quarter to eight", "T07:45", "2022-03-15T07:45 2020-12-31T07:45 2024-02-29T07:45"),
    ("half acht", "T07:30", "2022-03-15T07:30 2020-12-31T07:30 2024-02-29T07:30"),
    ("25時", "T25:00", "2022-03-16T01:00 2021-01-01T01:00 2024-03-01T01:00"),
    ("3月20日25時", "year-03-20T25:00 >", "2022-03-21T01:00 2021-03-21T01:00 2024-03-21T01:00"),
    ("in 2.5 hours", "in 2.5 hour", "2022-03-15T14:30 2021-01-01T01:30 2024-02-29T02:40"),
    ("1.5 years ago", "ago 1.5 year", "2020-09 2019-06 2022-08"),
    ("1,000 years", "P1000Y", "P1000Y"),
    ("FY23", "century23-FY", "FY2023"),
    ("next fiscal year", "next-year-FY", "FY2023 FY2021 FY2025"),
    ("4Q21", "century21-Q4", "2021-Q4"),
    ("1H22", "century22-H1", "2022-H1"),
    ("15:00 CET", "T15:00 zone(CET)", "2022-03-15T15:00 2020-12-31T15:00 2024-02-29T15:00"),
    ("1 May 2020 23:15:07+09:00", "2020-05-01T23:15:07 zone(+09:00)", "2020-05-01T23:15:07"),
    ("कल", "either 1 day >", "2022-03-16 2021-01-01 2024-03-01"),
    ("परसों", "either 2 day <", "2022-03-13 2020-12-29 2024-02-27"),
]


def timex(short, start=0, words="x"):
    full, tense = expand(short.rstrip(" <>")), {"<": "PAST", ">": "FUTURE"}.get(short[-1])
    return Timex(start, start + len(words), words, cir.natural_type(full), cir=full, tense=tense)


def values(tagger, shorts, dct=DCTS[0], domain="news", lang="en"):
    document = Document("x" * len(shorts), lang=lang, domain=domain, dct=dct)
    timexes = [timex(short, start) for start, short in enumerate(shorts)]
    anchorer = Anchorer({}, corrected=True, convert_durations=False)
    return [each.value for each in anchorer.anchor(tagger.gateway, [document], [timexes])[0]]


@pytest.mark.parametrize(("words", "short", "wanted"), TABLE)
def test_each_shape_under_each_dct(tagger, words, short, wanted):
    wanted = (wanted.split() * 3)[:3]
    assert [values(tagger, [short], dct)[0] for dct in DCTS] == wanted
    gold = replace(timex(short, 0, words), cir=None, tense=None, value=wanted[0])
    [found] = search(Document(words, dct=DCTS[0], timexes=(gold,)), None, tagger.gateway).timexes
    again = found.cir + {"PAST": " <", "FUTURE": " >", None: ""}[found.tense]
    assert values(tagger, [again]) == wanted[:1]


@pytest.mark.parametrize(
    ("lang", "name", "day"),
    [
        ("en", "labor-day", "2017-09-04"),
        ("de", "labor-day", "2017-05-01"),
        ("en-CA", "thanksgiving", "2017-10-09"),
        ("fr", "thanksgiving", "2017-11-23"),
        ("fi", "independence-day", "2017-12-06"),
        (None, "independence-day", "2017-XX-XX"),
    ],
)
def test_a_holiday_has_its_country_s_date(tagger, lang, name, day):
    assert values(tagger, [f"2017 holiday({name})"], lang=lang) == [day]


@pytest.mark.parametrize("name", HOLIDAYS)
def test_the_library_knows_each_holiday(name):
    assert holiday(name, 2021, "CN" if name == "national-day" else "US").year == 2021


def test_a_past_weekend_is_the_last_one_until_the_next_begins(tagger):
    assert values(tagger, ["this-week-WE <", "this-week-WE >"]) == ["2022-W10-WE", "2022-W11-WE"]
    assert values(tagger, ["this-week-WE <"], "2022-03-20") == ["2022-W11-WE"]


def test_a_step_s_result_is_the_reference_of_what_follows(tagger):
    shorts = ["last-week on(wednesday)", "later 2 day", "later 1 week on(monday)", "later 1 day"]
    assert values(tagger, shorts) == ["2022-03-09", "2022-03-11", "2022-03-14", "2022-03-15"]
    story = ["HEISEI7-01-17", "month-19", "year-03 nth(1, monday)", "later 3 day"]
    assert values(tagger, story, None, "narrative") == [
        *("1995-01-17", "1995-01-19", "1995-03-06", "1995-03-09")
    ]


@pytest.mark.parametrize(
    ("short", "value"),
    [
        ("last-week on(wednesday)", "XXXX-WXX-3"),
        ("month-25", "XXXX-XX-25"),
        ("year-05 nth(3, thursday)", "XXXX-05-XX"),
        ("2022-02 nth(5, monday)", "2022-02-XX"),
        ("year holiday(diwali)", "XXXX-XX-XX"),
        ("PERSIAN-05-15", "XXXX-XX-XX"),
        ("HIJRI1440-13-01", "XXXX-XX-XX"),
        ("year-W23", "XXXX-W23"),
        ("T25:00", "XXXX-XX-XXT01:00"),
    ],
)
def test_what_is_not_known_is_x(tagger, short, value):
    assert values(tagger, [short], None) == [value]
