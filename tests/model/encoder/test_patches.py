import pytest

from heidelneural import Timex
from heidelneural.model.encoder.patches import join_parts, join_years, settle_hour
from heidelneural.model.encoder.spans import Span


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


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [("April ", "2011", 1), ("April\n", "2011", 2), ("2010 ", "2011", 2), ("April ", "May", 2)],
)
def test_a_year_joins_the_month_before_it(predictor, first, second, count):
    tokens = predictor.splitter.split(first + second)
    edge = tokens.covering(0, len(first))[1]
    joined = join_years(tokens, [Span(0, edge, "DATE"), Span(edge, len(tokens), "DATE")])
    assert (len(joined), joined[0].start, joined[-1].end) == (count, 0, len(tokens))
