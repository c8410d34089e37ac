import random

import pytest

from heidelneural import cir
from heidelneural.cir import slots
from heidelneural.cir.format1 import grammar as format1
from heidelneural.cir.format1.patterns import shapes as format1_shapes
from heidelneural.cir.grammar import shapes
from heidelneural.cir.short import expand, shorten
from heidelneural.cir.zones import zone_in, zone_info
from heidelneural.document import TIMEX_TYPES


@pytest.mark.parametrize("timex_type", TIMEX_TYPES)
def test_every_cir_comes_back_from_its_text_its_short_form_and_its_slots(timex_type):
    rng = random.Random(0)
    for shape in shapes(timex_type) * 2:
        filling = {slot: rng.choice(sorted(tokens)) for slot, tokens in shape.items()}
        if filling.get("hour"):
            filling["zone"] = rng.choice(["", "Z", "-05", "CET", "+09:00"])
        typed = slots.assemble(filling)
        assert cir.parse(str(typed)) == typed
        assert expand(shorten(str(typed))) == str(typed)
        fillings = slots.fillings(typed, timex_type)
        assert {slots.assemble(each) for each in fillings} == {typed}, filling


@pytest.mark.parametrize("timex_type", TIMEX_TYPES)
def test_a_cir_of_format_1_keeps_its_spelling(timex_type):
    rng = random.Random(0)
    for shape in format1_shapes(format1.BY_TYPE[timex_type])[::5]:
        text = cir.join([rng.choice(sorted(shape.get(slot, cir.PAD))) for slot in cir.SLOTS])
        assert str(cir.parse(text)) == text
        assert cir.is_valid(text, timex_type)


@pytest.mark.parametrize(
    ("short", "numbers", "wanted"),
    [
        ("T19:45", [19, 45], "hour=19 minute=45"),
        ("T19:45", [7, 45], "hour=7 half=pm minute=45"),
        ("T19:45", [8], "hour=8 half=pm minute=15 clock=to"),
        ("T07:30", [8], "hour=8 half=am minute=30 clock=to"),
        ("T00:30", [12, 30], "hour=12 half=am minute=30"),
        ("T12:30", [12, 30], "hour=12 half=pm minute=30"),
        ("T25:00", [25], "hour=25 minute=0"),
        ("2021-Q1", [1, 20, 21], "hundreds_of_year=20 year=21 part=Q index=1"),
        ("REIWA3", [3], "era=REIWA year=3"),
        ("18", [19], "unit=century index=19"),
        ("P1000Y", [10, 0], "hundreds=10 count=0"),
        ("ago 65000000 year", [65], "count=65 scale=million"),
        ("in 2.5 hour", [2, 5], "count=2 fraction=5"),
    ],
)
def test_the_slots_hold_what_is_written(short, numbers, wanted):
    full = expand(short)
    filling = slots.fitting(cir.parse(full), cir.natural_type(full), numbers)
    assert dict(pair.split("=") for pair in wanted.split()).items() <= filling.items()


@pytest.mark.parametrize(
    "text",
    ["2022-02-30", "2022-05 nth(9, day)", "2022 holiday(nowhere)", "UNDEF-month", "PT2D", "P2D1Y"],
)
def test_what_the_grammar_lacks(text):
    assert not any(cir.is_valid(text, name) for name in TIMEX_TYPES)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("15:00 CET", "CET"),
        ("15 Uhr MESZ", "CEST"),
        ("3 PM ET", "ET"),
        ("в 10:00 мск", "MSK"),
        ("23:15:07+09:00", "+09:00"),
        ("10:00:03.120 -0500", "-05:00"),
        ("18:00 GMT+8", "+08:00"),
        ("2020-01-01T10:00Z", "UTC"),
        ("10:00-11:00", None),
        ("10:00:00-11:00:00", None),
        ("3 PM", None),
        ("15:00 BBC", None),
    ],
)
def test_zones(text, zone):
    assert zone_in(text) == zone
    assert zone is None or zone_info(zone) is not None
