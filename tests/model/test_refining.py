import pytest

from heidelneural import Timex
from heidelneural.model.refining import name_zone, share_dates


@pytest.mark.parametrize(
    ("pieces", "cirs"),
    [
        (["3", ", ", "4th", " and ", "5 May 2010"], ["2010-05-03", "2010-05-04", "2010-05-05"]),
        (["17.", " bis zum ", "5 May"], ["UNDEF-year-05-17", "UNDEF-year-05-05"]),
        (["5 May", " and ", "7"], ["UNDEF-year-05-05", "UNDEF-year-05-07"]),
        (["30 December", " – ", "5 May 2010"], ["2009-12-30", "2010-05-05"]),
        (["5 May", ". The ", "7"], ["UNDEF-year-05-05", "UNDEF-year"]),
        (["3", " soldiers died on ", "5 May"], ["UNDEF-year", "UNDEF-year-05-05"]),
        (["77", "-", "5 May"], ["UNDEF-year", "UNDEF-year-05-05"]),
    ],
)
def test_lists_and_ranges_share_their_month_and_year(pieces, cirs):
    known = {
        "5 May": "UNDEF-year-05-05",
        "5 May 2010": "2010-05-05",
        "30 December": "UNDEF-year-12-30",
    }
    timexes = []
    for number in range(0, len(pieces), 2):
        start, words = len("".join(pieces[:number])), pieces[number]
        cir = known.get(words, "UNDEF-year")
        timexes.append(Timex(start, start + len(words), words, "DATE", cir=cir, confidence=0.5))
    assert [timex.cir for timex in share_dates("".join(pieces), timexes)] == cirs


@pytest.mark.parametrize(
    ("first", "link", "second", "wanted"),
    [
        ("1914", "–", "18", "1918"),
        ("1809", " - ", "82", "1882"),
        ("1999", "/", "00", "2000"),
        ("2019", "/", "18", "2018"),
        ("2004", " and ", "98", "UNDEF-century98"),
    ],
)
def test_a_range_of_years_shares_its_century(first, link, second, wanted):
    text = first + link + second
    timexes = [
        Timex(0, 4, first, "DATE", cir=first),
        Timex(len(text) - 2, len(text), second, "DATE", cir=f"UNDEF-century{second}"),
    ]
    assert [timex.cir for timex in share_dates(text, timexes)] == [first, wanted]


@pytest.mark.parametrize(
    ("text", "ending", "zone"),
    [
        ("18:00 UTC", "Z", "UTC"),
        ("18:00 (GMT)", "Z", "GMT"),
        ("18:00 GMT+8", " zone(+08:00)", "+08:00"),
        ("18:00 CET", " zone(CET)", "CET"),
        ("18:00-19:00", "", None),
        ("18:00 at EST Ltd.", "", None),
    ],
)
def test_a_zone_after_a_clock_is_named(text, ending, zone):
    timex = Timex(0, 5, type="TIME", cir="UNDEF-this-dayT18:00")
    named = name_zone(text, timex)
    assert (named.cir, named.zone) == (timex.cir + ending, zone)
