"""Anchoring, case by case. Unless a case says otherwise it is news of Tuesday, 2022-03-15."""

import pytest

from heidelneural.heideltime.gateway import Anchored, Unanchored

EASTER = "UNDEF-year-00-00 funcDateCalc(EasterSunday(YEAR, 0))"
PAST, FUTURE = {"tense": "PAST"}, {"tense": "FUTURE"}
NOON, NO_DCT = {"dct": "2022-03-15T12:00:00"}, {"dct": None}


def story(*earlier):
    return {"domain": "narrative", "dct": None, "after": earlier}


# CIR, context, stock value, corrected value
BUGS = [
    ("UNDEF-this-week", {"dct": "2021-01-01"}, "2021-W53", "2020-W53"),
    ("UNDEF-next-week", {"dct": "2024-12-23"}, "2024-W01", "2025-W01"),
    ("UNDEF-this-quarter-MINUS-1", {}, "2022-Q0", "2021-Q4"),
    ("UNDEF-this-quarter-PLUS-2", {"dct": "2022-11-15"}, "2022-Q6", "2023-Q2"),
    ("UNDEF-year-Q3", FUTURE, "2023-Q3", "2022-Q3"),
    ("UNDEF-year-H2", FUTURE, "2023-H2", "2022-H2"),
    (EASTER, FUTURE, "2023-04-09", "2022-04-17"),
    (EASTER, PAST, "2022-04-17", "2021-04-04"),
    ("UNDEF-this-hour-MINUS-3", NOON, "UNDEF-this-hour-MINUS-3", "2022-03-15T09:00"),
    ("UNDEF-this-minute-PLUS-90", NOON, "UNDEF-this-minute-PLUS-90", "2022-03-15T13:30"),
    ("UNDEF-this-second-MINUS-1", NOON, "UNDEF-this-second-MINUS-1", "2022-03-15T11:59:59"),
    ("UNDEF-REF-week-PLUS-0", story("1945-05-08"), "1945-05-08", "1945-W19"),
    ("UNDEF-REF-week-PLUS-1", story("1945-05-08"), "1945-05-15", "1945-W20"),
    ("UNDEF-this-week-WE-MINUS-2", {}, "UNDEF-this-week-WE-MINUS-2", "2022-W09-WE"),
    ("UNDEF-this-weekend-PLUS-1", {}, "UNDEF-this-weekend-PLUS-1", "2022-W12-WE"),
    ("UNDEF-this-weekend", {}, "2022-W11end", "2022-W11-WE"),
    ("UNDEF-this-day-LESS-2", {}, "2022-03-15-LESS-2", "2022-03-13"),
    ("UNDEF-this-day-plus-2", {}, "2022-03-15-plus-2", "2022-03-17"),
    (f"{EASTER}TMO", {}, f"2022{EASTER[10:]}TMO", "2022-04-17TMO"),
    ("UNDEF-this-friday", {}, "2022-03-11", "2022-03-18"),
    ("UNDEF-century95", {}, "2095", "1995"),
    ("UNDEF-century45", story(), "0045", "1945"),
    ("UNDEF-this-year-MINUS-1500", {}, "522", "0522"),
    ("UNDEF-this-year-MINUS-3000", {}, "-978", "BC0979"),
    ("UNDEF-this-decade-MINUS-1", {}, "201X", "201"),
    ("UNDEF-last-decade", {}, "201", "201"),
    ("UNDEF-year", NO_DCT, "0", "XXXX"),
    ("UNDEF-year-W05", NO_DCT, "0-W05", "XXXX-W05"),
    ("UNDEF-this-week", story("2020-02-03"), "2020-W6", "2020-W06"),
    ("UNDEF-last-SP", story("2020-07"), "2019-SP", "2020-SP"),
    ("UNDEF-last-SU", story("2020-01"), "2020-SU", "2019-SU"),
    ("UNDEF-next-SU", {"dct": "2022-01-10"}, "2023-SU", "2022-SU"),
    ("UNDEF-REFUNIT-year-PLUS-1", story("BC0044-03-15"), "BC004344-03-15", "BC0043-03-15"),
    ("UNDEF-next-day", story("2019", EASTER), "XXXX-XX-XX", "2019-04-22"),
    ("UNDEF-last-day", {**NO_DCT, "after": ["1999-05-05"]}, "1999-05-04", "XXXX-XX-XX"),
    ("UNDEF-this-day", NO_DCT, "PRESENT_REF", "XXXX-XX-XX"),
    (
        "UNDEF-REF-day-PLUS-2",
        {"domain": "scientific", "after": ["1999-05-05"]},
        "TPZ+0000-00-02",
        "1999-05-07",
    ),
    ("UNDEF-REF-day-PLUS-0T09:30", {}, "XXXX-XX-XXT09:30", "2022-03-15T09:30"),
]

UNCHANGED = [
    ("UNDEF-last-day", {}, "2022-03-14"),
    ("UNDEF-year-08", {}, "2022-08"),
    ("UNDEF-year-08", PAST, "2021-08"),
    ("UNDEF-year-01", FUTURE, "2023-01"),
    ("UNDEF-year-01", {"tense": "PRESENTFUTURE"}, "2023-01"),
    ("UNDEF-day-sunday", {}, "2022-03-13"),
    ("UNDEF-day-sunday", FUTURE, "2022-03-20"),
    ("UNDEF-this-friday", PAST, "2022-03-11"),
    ("UNDEF-last-june", {}, "2021-06"),
    ("UNDEF-last-year-FY", {}, "FY2021"),
    ("UNDEF-year-00-00 funcDateCalc(EasterSunday(YEAR, 49))", {}, "2022-06-05"),
    ("UNDEF-this-day", story("1945-05-08"), "PRESENT_REF"),
    ("UNDEF-year-09-02", story("1945-05-08"), "1945-09-02"),
    ("UNDEF-REF-week-PLUS-2", story("1945-05-08"), "1945-05-22"),
    ("UNDEF-REF-day-PLUS-0T09:30", story(), "XXXX-XX-XXT09:30"),
    ("UNDEF-REF-day-PLUS-2", {**NO_DCT, "after": ["1999-05-05"]}, "1999-05-07"),
    ("UNDEF-REF-day-PLUS-0TEV", {"after": ["UNDEF-last-day"]}, "2022-03-14TEV"),
    ("UNDEF-REF-day-PLUS-2", {"after": ["1999"]}, "XXXX-XX-XX"),
    ("UNDEF-century18", story("1914"), "1918"),
    ("0043", story("BC0044"), "BC0043"),
]

CORRECTED = [
    # Clock times
    ("UNDEF-this-hour-MINUS-13", NOON, "2022-03-14T23:00"),
    ("UNDEF-this-hour-MINUS-3", {}, "2022-03-15TXX:XX"),
    ("UNDEF-this-hour-MINUS-48", {}, "2022-03-13TXX:XX"),
    ("UNDEF-last-day", NOON, "2022-03-14"),
    ("UNDEF-REF-hour-PLUS-2", story("1944-06-05T23:00-01"), "1944-06-06T01:00-01"),
    ("UNDEF-REF-minute-PLUS-20", story("XXXX-XX-XXT09:50"), "XXXX-XX-XXT10:10"),
    # No DCT
    ("UNDEF-this-hour-MINUS-3", NO_DCT, "XXXX-XX-XXTXX:XX"),
    ("UNDEF-next-year", {**NO_DCT, "after": ["1999"]}, "XXXX"),
    ("UNDEF-next-year", {**NO_DCT, "after": ["1999"], "domain": "scientific"}, "XXXX"),
    ("UNDEF-next-year", story("1999"), "2000"),
    ("UNDEF-last-week", NO_DCT, "XXXX-WXX"),
    ("UNDEF-last-quarter", NO_DCT, "XXXX-QX"),
    ("UNDEF-last-decade", NO_DCT, "XXX"),
    ("UNDEF-next-fridayTEV", NO_DCT, "XXXX-WXX-5TEV"),
    ("UNDEF-last-june-04", NO_DCT, "XXXX-06-04"),
    ("UNDEF-last-SU", NO_DCT, "XXXX-SU"),
    (EASTER, NO_DCT, "XXXX-XX-XX"),
    # Nothing earlier to count from
    ("UNDEF-REF-day-PLUS-0TEV", {"after": ["1999"], "domain": "colloquial"}, "2022-03-15TEV"),
    ("UNDEF-REF-day-PLUS-2", {}, "2022-03-17"),
    ("UNDEF-REF-year-MINUS-1", {"after": ["PRESENT_REF"]}, "2021"),
    ("UNDEF-REF-hour-PLUS-1", NOON, "2022-03-15T13:00"),
    ("UNDEF-REF-day-PLUS-2", {"domain": "scientific"}, "XXXX-XX-XX"),
    ("UNDEF-REF-day-PLUS-2", {"domain": "narrative"}, "XXXX-XX-XX"),
    # Centuries
    ("UNDEF-century48", {"dct": "1851-09-18"}, "1848"),
    ("UNDEF-century98", {"dct": "1702-03-11"}, "1698"),
    ("UNDEF-century01", {"dct": "1799-12-01", **FUTURE}, "1801"),
    ("UNDEF-century48", {"dct": "1851-09-18", "domain": "narrative"}, "1848"),
    ("UNDEF-century95", {"domain": "narrative", "after": ["2001"]}, "1995"),
    ("UNDEF-century63", {"domain": "narrative", "after": ["1861"]}, "1863"),
    ("UNDEF-century9", {}, "199"),
    ("UNDEF-century3", FUTURE, "203"),
    ("UNDEF-century6", FUTURE, "196"),
    ("UNDEF-year-00-00 decadeCalc(9", {}, "199"),
    # Beyond the calendar
    ("UNDEF-this-year-MINUS-65000000", {}, "PAST_REF"),
    ("UNDEF-this-year-MINUS-65000000", NO_DCT, "PAST_REF"),
    ("UNDEF-this-decade-PLUS-1000", {}, "FUTURE_REF"),
    ("UNDEF-this-day-MINUS-999999", {}, "PAST_REF"),
    # Others
    ("UNDEF-this-day-MINUS-deux", {}, "PAST_REF"),
    ("UNDEF-last-century7", {}, "197"),
    ("UNDEF-this-monday", {}, "2022-03-14"),
    ("UNDEF-this-monday", FUTURE, "2022-03-21"),
    ("UNDEF-last-march-20T10:00-05", {}, "2021-03-20T10:00-05"),
    ("PRESENT_REFTEV", {}, "2022-03-15TEV"),
]


@pytest.mark.parametrize(("cir", "context", "stock", "corrected"), BUGS)
def test_a_bug_stays_in_stock_and_is_corrected(anchor, cir, context, stock, corrected):
    assert anchor(cir, **context, corrected=False) == stock
    assert anchor(cir, **context) == corrected


@pytest.mark.parametrize(("cir", "context", "value"), UNCHANGED)
def test_what_heideltime_gets_right_stays(anchor, cir, context, value):
    assert anchor(cir, **context, corrected=False) == anchor(cir, **context) == value


@pytest.mark.parametrize(("cir", "context", "value"), CORRECTED)
def test_corrected(anchor, cir, context, value):
    assert anchor(cir, **context) == value


def test_each_value_names_its_anchor(gateway):
    items = [Unanchored(cir) for cir in ("UNDEF-last-day", "1999-05-05", "UNDEF-REF-day-PLUS-1")]
    assert gateway.anchor([*items, Unanchored("P3D", "DURATION")], "news", "2022-03-15") == [
        Anchored("2022-03-14", "2022-03-15"),
        Anchored("1999-05-05"),
        Anchored("1999-05-06", "1999-05-05"),
        Anchored("P3D"),
    ]


def test_durations_are_converted_on_request(gateway):
    items = [Unanchored(cir, "DURATION") for cir in ("PT48H", "PT50H", "P24M", "PT99999999999H")]
    results = gateway.anchor(items, "news", None, convert_durations=True)
    assert [result.value for result in results] == ["P2D", "PT50H", "P2Y", "PT99999999999H"]


def test_a_doubtful_value_is_no_reference(gateway):
    items = [Unanchored("1945"), Unanchored("1200", reference=False), Unanchored("UNDEF-year-05")]
    assert gateway.anchor(items, "narrative", None)[-1].value == "1945-05"


def test_a_year_whose_era_is_named_stays_ad(gateway):
    items = [Unanchored("BC0044"), Unanchored("0014", era_named=True)]
    assert gateway.anchor(items, "narrative", None)[-1].value == "0014"


@pytest.mark.parametrize("corrected", [True, False])
@pytest.mark.parametrize("domain", ["news", "narrative"])
@pytest.mark.parametrize(
    "cir",
    [
        "UNDEF-centuryX",
        "UNDEF-century-05",
        "2022-00-00 funcDateCalc(EasterSunday(YEAR))",
        "2022-00-00 funcDateCalc(EasterSunday(YEAR, x))",
        "0X",
        "UNDEF-next-maandag",
        "",
    ],
)
def test_a_cir_on_which_heideltime_throws_costs_no_other(gateway, cir, domain, corrected):
    items = [Unanchored(c) for c in ("BC0044", cir, "1999-05-05", "UNDEF-REF-day-PLUS-1")]
    values = gateway.anchor(items, domain, "2022-03-15", corrected=corrected)
    assert values[-1].value == "1999-05-06"
