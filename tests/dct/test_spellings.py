import json
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from heidelneural import DocumentError, SettingError, Tagger
from heidelneural.dct.spellings import parse_dct, read_day, read_dct

DAY, NOON = "2022-03-15", "2022-03-15T12:00:00"
SPELLINGS = {
    DAY: [
        *(DAY, "20220315", "2022.03.15", " 2022/3/15 ", 20220315, 20220315.0, "2022-W11-2"),
        *("15.03.2022", "15. 3. 2022", "15/03/2022", "03/15/2022", "15-Mar-2022", "2022-03-15Z"),
        *("March 15, 2022", "Tuesday, the 15th of March 2022", "15 MAR 2022", "2022 Mar 15"),
        *("15. März 2022", "mar. 15 mars 2022", "15 de marzo de 2022", "15 марта 2022 г."),
        *("2022年3月15日", "2022년 3월 15일", "２０２２－０３－１５", "Tue 15/03/2022"),
        *(date(2022, 3, 15), datetime(2022, 3, 15), np.datetime64(DAY), np.datetime64(DAY, "ns")),
    ],
    "2021-04-03": ["03.04.2021", "3.4.2021"],
    "2021-05-05": ["05/05/2021"],
    "1700-02-28": ["1700-02-28"],
    "1851-03": ["1851-03", "March 1851", "03/1851", "1851年3月", np.datetime64("1851-03")],
    "1851": ["1851", 1851, 1851.0, np.int64(1851), np.datetime64("1851")],
    "2022-03-15T00:00:00": ["2022.03.15T00:00", "March 15, 2022 at 12 am"],
    NOON: [
        *("2022-03-15T12:00", "2022-03-15 12:00:00.123", "20220315T1200", "20220315120000"),
        *("15.03.2022 12:00 Uhr", "3/15/2022 12:00 PM", "Tue Mar 15 12:00:00 2022", "202203151200"),
        *(datetime(2022, 3, 15, 12), np.datetime64(NOON, "ns")),
    ],
    f"{NOON}Z": ["2022-03-15T12:00Z"],
    f"{NOON}+00:00": [
        *(1647345600, "1647345600", 1647345600.5, 1647345600_000, np.int64(1647345600 * 10**9)),
        *("Tue, 15 Mar 2022 12:00:00 GMT", "Tue Mar 15 12:00:00 +0000 2022", f"{DAY} 12:00 UTC"),
        datetime(2022, 3, 15, 12, tzinfo=UTC),
    ],
    "1973-03-03T09:46:40+00:00": [100_000_000],
    f"{NOON}+01:00": [
        *("Tue, 15 Mar 2022 12:00:00 +0100 (CET)", "15 Mar 22 12:00 +0100", f"{DAY} 12:00 CET"),
        *(f"{NOON}+01:00[Europe/Berlin]", "15/Mar/2022:12:00:00 +0100", f"{DAY} 12:00 GMT+1"),
        datetime(2022, 3, 15, 12, tzinfo=ZoneInfo("Europe/Berlin")),
    ],
    f"{NOON}-04:00": ["Tue, 15 Mar 2022 12:00:00 EDT", f"{DAY} 12:00 ET", f"{NOON}-04"],
}


@pytest.mark.parametrize(("dct", "spellings"), SPELLINGS.items(), ids=SPELLINGS)
def test_spellings(dct, spellings):
    assert [parse_dct(each) for each in [dct, *spellings]] == [dct] * (len(spellings) + 1)


def test_pandas():
    pandas = pytest.importorskip("pandas")
    given = [pandas.Timestamp(NOON, tz="Asia/Tokyo"), pandas.Period("1851-03"), pandas.NaT]
    assert [*map(read_dct, [*given, pandas.NA])] == [f"{NOON}+09:00", "1851-03", None, None]


def test_gaps():
    gaps = [None, "", " ", float("nan"), np.datetime64("NaT"), "NaN", "x-unspecified"]
    assert {*map(read_dct, gaps)} == {None}


@pytest.mark.parametrize(
    ("message", "spellings"),
    [
        ("ambiguous. Write it as 2021-03-04 or 2021-04-03.", ["03/04/2021", "3-4-2021 10:00"]),
        ("impossible", ["2022-02-30", "2022-03-15T25:00", "03.15.2022", "1851-13", "13/13/2021"]),
        ("one reading", ["yesterday", "15.03.22", "March 15", "Q1 2022", "before 1851", "44635"]),
        ("one reading", ["15 listopada 2022", "1851-1852", "2022-03 12:00", "9" * 5000, True]),
        ("one reading", ["March or April 1851", "Tuesday 3 2022", "-1851", [2022, 3, 15], "1851?"]),
        ("unknown zone XYZ", ["2022-03-15 12:00 XYZ"]),
        ("too early", ["0022-03-15"]),
    ],
)
def test_a_bad_dct_is_refused(message, spellings):
    for each in spellings:
        with pytest.raises(DocumentError, match=message):
            parse_dct(each)


@pytest.mark.parametrize(
    ("dct_format", "given", "dct"),
    [
        ("%d/%m/%Y", "03/04/2021", "2021-04-03"),
        ("%m/%d/%Y", "3/4/2021 5:30 PM", "2021-03-04T17:30:00"),
        ("%m.%d.%Y", "03.04.2021", "2021-03-04"),
        ("%y%m%d-%H%M%z", "220315-1200+0100", f"{NOON}+01:00"),
        ("%m%Y", "031851", "1851-03"),
        ("%d/%m/%Y", DAY, DAY),
        ("%Y-%d-%m", date(2021, 3, 4), "2021-03-04"),
    ],
)
def test_a_format(dct_format, given, dct):
    assert parse_dct(given, dct_format) == dct


def test_a_wrong_format_is_told():
    with pytest.raises(DocumentError, match="03/15/2022 does not fit --dct-format %d/%m/%Y"):
        parse_dct("03/15/2022", "%d/%m/%Y")
    for wrong in ("dd/mm/yyyy", "%d/%m", "%Y%Y", "%Q"):
        with pytest.raises(SettingError, match="Give a format like %d/%m/%Y"):
            Tagger(dct_format=wrong)


def test_training_needs_a_day():
    assert read_day(f"{NOON}+01:00") == NOON
    with pytest.raises(DocumentError, match="1851-03 has no day"):
        read_day("1851-03")


def test_the_command_line(cli):
    dcts = ["03/04/2021", 1647345600.5, float("nan"), "Tue, 15 Mar 2022 23:30:00 -0800"]
    lines = "".join(json.dumps({"text": "It rained yesterday.", "dct": d}) + "\n" for d in dcts)
    result = cli("tag", "-", "--dct-format", "%d/%m/%Y", "--dct", "02/01/2000", stdin=lines)
    values = [json.loads(line)["timexes"][0]["value"] for line in result.stdout.splitlines()]
    assert values == ["2021-04-02", "2022-03-14", "2000-01-01", "2022-03-14"]
