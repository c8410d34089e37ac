import csv
import io
import json
from datetime import date, datetime

import pytest
from dateutil.relativedelta import relativedelta
from dateutil.rrule import rrulestr

from heidelneural import SettingError, Tagger, Timex
from heidelneural.document import Bounds


def period(value, text="", type="DATE", **fields):
    found = Timex(0, 0, text, type, value, **fields).period
    sides = found and (each.isoformat() if each else ".." for each in found[:2])
    return found and " ".join([*sides, found.grain]).replace("T00:00:00", "")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("2022-03-15", "2022-03-15 2022-03-16 day"),
        ("2022-W12", "2022-03-21 2022-03-28 week"),
        ("2020-W53", "2020-12-28 2021-01-04 week"),
        ("2022-W11-WE", "2022-03-19 2022-03-21 weekend"),
        ("2022-W11-3", "2022-03-16 2022-03-17 day"),
        ("2024-02", "2024-02-01 2024-03-01 month"),
        ("2021-Q4", "2021-10-01 2022-01-01 quarter"),
        ("2022-H1", "2022-01-01 2022-07-01 half"),
        ("2021-WI", "2021-12-01 2022-03-01 season"),
        ("0800", "0800-01-01 0801-01-01 year"),
        ("196", "1960-01-01 1970-01-01 decade"),
        ("18", "1800-01-01 1900-01-01 century"),
        ("2022-03-15TNI", "2022-03-15T22:00:00 2022-03-16T06:00:00 part_of_day"),
        ("2022-03-15T15", "2022-03-15T15:00:00 2022-03-15T16:00:00 hour"),
        ("2022-03-15T24:00", "2022-03-16 2022-03-16T00:01:00 minute"),
        ("2022-03-15T15:00:07Z", "2022-03-15T15:00:07+00:00 2022-03-15T15:00:08+00:00 second"),
    ],
)
def test_a_value_has_its_bounds(value, expected):
    assert period(value) == expected


@pytest.mark.parametrize(
    "value",
    [
        *("XXXX-XX-XX", "2022-XX-XX", "XXXX-03-15", "2022-03-15TXX:XX", "PAST_REF", "PRESENT_REF"),
        *("BC0044-03-15", "BC04", "00", "0000", "9999", "FY2023", "2022-02-30", "P3D", ""),
    ],
)
def test_an_unknown_is_empty(value):
    assert period(value) is None


@pytest.mark.parametrize(
    ("value", "zone", "start"),
    [
        ("2022-03-15T15:00", "CET", "2022-03-15T15:00:00+01:00"),
        ("2022-03-15T15:00", "+05:30", "2022-03-15T15:00:00+05:30"),
        ("2022-01-15T15:00", "ET", "2022-01-15T15:00:00-05:00"),
        ("2022-07-15T15:00", "ET", "2022-07-15T15:00:00-04:00"),
        ("2022-03-15T15:00-05", None, "2022-03-15T15:00:00-05:00"),
    ],
)
def test_a_zone_gives_aware_times(value, zone, start):
    assert period(value, zone=zone).split()[0] == start


@pytest.mark.parametrize(
    ("value", "text", "end", "expected"),
    [
        ("FY2023", "FY23", "06-30", "2022-07-01 2023-07-01 fiscal_year"),
        ("FY2023", "FY23", "12-31", "2023-01-01 2024-01-01 fiscal_year"),
        ("FY2024", "FY24", "02-28", "2023-03-01 2024-03-01 fiscal_year"),
        ("FY2023", "FY23", "04-05", "2022-04-06 2023-04-06 fiscal_year"),
        ("2023-Q2", "Q2 FY23", "06-30", "2022-10-01 2023-01-01 quarter"),
        ("2023-Q2", "Q2 FY23", None, None),
        ("2023-Q2", "Q2 2023", "06-30", "2023-04-01 2023-07-01 quarter"),
        ("FYXXXX", "this fiscal year", "06-30", None),
    ],
)
def test_fiscal_periods(value, text, end, expected):
    assert period(value, text, fiscal_year_end=end) == expected


@pytest.mark.parametrize("end", ["30-06", "06-31", "June"])
def test_a_wrong_end_of_the_fiscal_year(end):
    with pytest.raises(SettingError, match="Give its month and day, as in 06-30"):
        Tagger(fiscal_year_end=end)


def test_open_sides():
    assert [period("2019", relation=each) for each in ("since", "after", "until", "before")] == [
        *("2019-01-01 .. year", "2020-01-01 .. year", ".. 2020-01-01 year", ".. 2019-01-01 year")
    ]
    assert period("2019", mod="BEFORE") == ".. 2019-01-01 year"
    assert period("2022-03-15T15:00", relation="until") == ".. 2022-03-15T15:00:00 minute"


def test_durations_sets_and_temponyms():
    days = {"begin_point": "2022-03-01", "end_point": "2022-03-31"}
    assert period("P30D", type="DURATION", **days) == "2022-03-01 2022-04-01 day"
    assert period("P30D", type="DURATION") is period("2022-03", type="SET") is None
    hours = {"begin_point": "2022-03-01T15:00", "end_point": "2022-03-01T17:00", "zone": "CET"}
    assert period("PT2H", type="DURATION", **hours).split()[1] == "2022-03-01T17:00:00+01:00"
    battle = Bounds(*["1815-06-18"] * 4)
    assert period("", type="TEMPONYM", bounds=battle) == "1815-06-18 1815-06-19 day"


@pytest.mark.parametrize(
    ("value", "delta"),
    [
        ("P3D", relativedelta(days=3)),
        ("P2W", relativedelta(weeks=2)),
        ("P1.5Y", relativedelta(years=1, months=6)),
        ("P2Q", relativedelta(months=6)),
        ("P1DE", relativedelta(years=10)),
        ("P3Y4M", relativedelta(years=3, months=4)),
        ("PT2.5H", relativedelta(hours=2, minutes=30)),
        ("PT0.5S", relativedelta(microseconds=500_000)),
        *[(value, None) for value in ("PXD", "P1.5M", "P2WE", f"P{'9' * 400}Y")],
    ],
)
def test_a_duration_has_a_relativedelta(value, delta):
    assert Timex(0, 0, "", "DURATION", value).relativedelta == delta


@pytest.mark.parametrize(
    ("value", "rule", "second"),
    [
        ("P1D", "DAILY", "2022-03-16"),
        ("P2W", "WEEKLY;INTERVAL=2", "2022-03-29"),
        ("P1Q", "MONTHLY;INTERVAL=3", "2022-06-15"),
        ("P4Y", "YEARLY;INTERVAL=4", "2026-03-15"),
        ("PT6H", "HOURLY;INTERVAL=6", "2022-03-15T06:00"),
        ("XXXX-WXX-1", "WEEKLY;BYDAY=MO", "2022-03-28"),
        ("XXXX-WXX-WE", "WEEKLY;BYDAY=SA,SU", "2022-03-20"),
        ("XXXX-WXX-5T09:30", "WEEKLY;BYDAY=FR;BYHOUR=9;BYMINUTE=30;BYSECOND=0", "2022-03-25T09:30"),
        ("XXXX-XX-XXT24:00", "DAILY;BYHOUR=0;BYMINUTE=0;BYSECOND=0", "2022-03-16"),
        ("XXXX-XX-XXTMO", "DAILY", "2022-03-16"),
        ("XXXX-XX-01", "MONTHLY;BYMONTHDAY=1", "2022-05-01"),
        ("XXXX-11-11", "YEARLY;BYMONTH=11;BYMONTHDAY=11", "2023-11-11"),
        ("XXXX", "YEARLY", "2023-03-15"),
    ],
)
def test_a_set_has_a_rule(value, rule, second):
    found = Timex(0, 0, "", "SET", value).rrule
    assert found == f"FREQ={rule}"
    assert rrulestr(found, dtstart=datetime(2022, 3, 15))[1] == datetime.fromisoformat(second)


def test_no_rule_is_guessed():
    sets = [Timex(0, 0, "", "SET", value) for value in ("PXD", "XXXX-SU", "P1M2D", "2022", "P0D")]
    sets += [Timex(0, 0, "", "SET", "P1D", freq="2X"), Timex(0, 0, "", "DURATION", "P1D")]
    assert {each.rrule for each in sets} == {None}
    weekdays = Timex(0, 0, "every weekday", "SET", "P1D").rrule
    assert weekdays == "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"


def test_tagged_text_can_be_computed_with(tagger):
    week, length = tagger.tag("We leave next week and stay for three days.", date(2022, 3, 15))
    assert week.period.start + length.relativedelta == datetime(2022, 3, 24)


def test_rows_have_the_periods_of_this_run(cli):
    line = json.dumps({"text": "We leave next week and swim daily.", "lang": "en"})
    first = cli("tag", "-", "--dct", "2021-01-01", stdin=line).stdout
    again = ("tag", "-", "--dct", "2022-03-15", "--override", "dct")
    rows = [
        json.loads(cli(*again, stdin=first).stdout)["timexes"],
        list(csv.DictReader(io.StringIO(cli(*again, "--to", "csv", stdin=first).stdout))),
    ]
    for week, daily in rows:
        found = week["period_start"], week["period_end"], week["grain"], daily["rrule"]
        assert found == ("2022-03-21T00:00:00", "2022-03-28T00:00:00", "week", "FREQ=DAILY")
        assert not daily.get("period_start")


def test_the_option_places_a_fiscal_year(cli, files):
    files({"terms.csv": "FY23,FY2023"})
    options = ("--terms", "terms.csv", "--fiscal-year-end", "6-30", "--to", "jsonl")
    [year] = json.loads(cli("tag", "-", *options, stdin="FY23").stdout)["timexes"]
    assert (year["period_start"][:10], year["period_end"][:10]) == ("2022-07-01", "2023-07-01")
