import pytest

from heidelneural import Document, Timex
from heidelneural.model.refining import name_zone, settle_hour, share_dates
from heidelneural.model.encoder.patches import join_parts
from heidelneural.anchoring.story import place_in_time


def placed(cirs, domain="narrative", dct=None, doubtful=()):
    timexes = [Timex(n, n + 1, type="DATE", cir=cir) for n, cir in enumerate(cirs)]
    trusted = [cir not in doubtful for cir in cirs]
    return place_in_time(Document(" " * len(cirs), domain=domain, dct=dct), timexes, trusted)


@pytest.mark.parametrize(
    ("cirs", "last"),
    [
        (["1941-12-20", "UNDEF-year-01-05"], "1942-01-05"),
        (["1917-02", "UNDEF-year-11"], "1917-11"),
        (["1941-01", "UNDEF-year-12"], "1941-12"),
        (["1941-06-22", "UNDEF-year-05-01"], "1941-05-01"),
        (["1999", "UNDEF-year-05"], "1999-05"),
        (["1914-07-28", "UNDEF-year-07-31", "1871", "UNDEF-year-08-01T09:00"], "1914-08-01T09:00"),
        (["1914-07-28", "1918-11-09", "UNDEF-year-11-11"], "1918-11-11"),
        (["1914-07-28", "UNDEF-REF-year-PLUS-1", "UNDEF-year-08"], "1915-08"),
        (["UNDEF-year-08"], "UNDEF-year-08"),
        (["BC0044-03-15", "0043", "UNDEF-year-08"], "UNDEF-year-08"),
    ],
)
def test_a_story_s_open_date_takes_the_year_that_the_dates_around_it_support(cirs, last):
    assert placed(cirs)[-1].cir == last


def test_a_doubtful_date_has_no_vote():
    cirs = ["1967-10-27", "0273-10-29", "UNDEF-year-10-30"]
    assert placed(cirs, doubtful=["0273-10-29"])[-1].cir == "1967-10-30"


@pytest.mark.parametrize(
    ("dct", "cir", "future", "tense"),
    [
        ("2022-12-10", "UNDEF-year-01", 0.5, "FUTURE"),
        ("2022-01-10", "UNDEF-year-12-24TEV", 0.5, "PAST"),
        ("2022-03-15", "UNDEF-year-04", 0.2, "FUTURE"),
        ("2022-03-15", "UNDEF-year-04", 0.01, "PAST"),
        ("2022-03-15", "UNDEF-year-09", 0.5, "FUTURE"),
        ("2022-03-15", "UNDEF-year-11", 0.2, "PAST"),
        ("2022-10-15", "UNDEF-year-Q3", 0.8, "PAST"),
        ("2022-10-15", "UNDEF-year-Q4", 0.5, None),
        ("2022-03-15T12:00", "UNDEF-day-wednesday", 0.3, "FUTURE"),
        ("2022-03-15", "UNDEF-day-mondayTEV", 0.7, "PAST"),
        ("2022-03-15", "UNDEF-day-monday", 0.95, "FUTURE"),
        ("2022-03-15", "UNDEF-year-04", None, None),
    ],
)
def test_news_weighs_the_words_against_the_calendar(dct, cir, future, tense):
    timex = Timex(0, 1, type="DATE", cir=cir, future=future)
    assert place_in_time(Document(" ", dct=dct), [timex], [True])[0].tense == tense


def test_the_tagger_keeps_the_cir_and_names_the_year_as_its_anchor(tagger):
    text = "The siege began on 20 December 1941. The town fell on 5 January."
    timex = tagger.tag(text, domain="narrative")[1]
    assert (timex.cir, timex.anchor, timex.value) == ("UNDEF-year-01-05", "1942", "1942-01-05")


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


@pytest.mark.parametrize(("text", "zone"), [("18:00 UTC", "Z"), ("18:00 GMT+8", ""), ("18:00", "")])
def test_utc_is_named(text, zone):
    timex = Timex(0, 5, type="TIME", cir="UNDEF-this-dayT18:00")
    assert name_zone(text, timex).cir == timex.cir + zone


@pytest.mark.parametrize(
    ("text", "read", "settled"),
    [
        ("4/7/2016 6:10 PM", "2016-04-07T13:10", "2016-04-07T18:10"),
        ("May 3 at 9pm", "UNDEF-year-05-03T09:00", "UNDEF-year-05-03T21:00"),
        ("las 8 de la tarde", "UNDEF-REF-day-PLUS-0T15:00", "UNDEF-REF-day-PLUS-0T20:00"),
        ("halb 8 abends", "UNDEF-REF-day-PLUS-0T19:30", "UNDEF-REF-day-PLUS-0T19:30"),
        ("3. Mai, acht Uhr abends", "UNDEF-year-05-03T20:00", "UNDEF-year-05-03T20:00"),
        ("12:30 p.m.", "UNDEF-REF-day-PLUS-0T12:30", "UNDEF-REF-day-PLUS-0T12:30"),
        ("6:10 a.m.", "UNDEF-REF-day-PLUS-0T06:10", "UNDEF-REF-day-PLUS-0T06:10"),
    ],
)
def test_an_afternoon_hour_is_the_written_one_plus_twelve(text, read, settled):
    assert settle_hour(Timex(0, len(text), text, "TIME", cir=read)).cir == settled


@pytest.mark.parametrize(
    ("cirs", "link", "joined"),
    [
        (["P2Y", "P3M", "P1D"], ", ", ["P2Y3M1D"]),
        (["P1D", "PT2H"], " und ", ["P1DT2H"]),
        (["P30W", "P4D"], " +", ["P30W4D"]),
        (["P3M", "P2Y"], " to ", ["P3M", "P2Y"]),
        (["PT3H", "P2D"], " or ", ["PT3H", "P2D"]),
        (["P2W", "P4W"], " and ", ["P2W", "P4W"]),
        (["P2Y", "P3M"], " after ", ["P2Y", "P3M"]),
        (["UNDEF-day-monday", "UNDEF-year-05-05"], ", ", ["UNDEF-year-05-05"]),
        (["UNDEF-day-monday", "2020-05-05"], " or ", ["UNDEF-day-monday", "2020-05-05"]),
    ],
)
def test_the_parts_of_one_timex_are_joined(cirs, link, joined):
    text, timexes = link.join(cirs), []
    for cir in cirs:
        start, kind = text.index(cir), "DURATION" if cir[0] == "P" else "DATE"
        timexes.append(Timex(start, start + len(cir), cir, kind, cir=cir))
    found = join_parts(text, timexes)
    assert [timex.cir for timex in found] == joined
    assert link.join(timex.text for timex in found) == text
