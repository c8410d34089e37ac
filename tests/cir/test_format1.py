import random

import pytest

from heidelneural.cir import PAD, SLOTS, is_valid, join, natural_type, split, vocabulary
from heidelneural.cir.format1.grammar import BY_TYPE, CIR
from heidelneural.cir.format1.patterns import shapes

# The examples of Lange et al. (2023), Appendix A, in this project's slots.
APPENDIX_A = {
    "PRESENT_REF": "SD1=PRESENT",
    "PAST_REF": "SD1=PAST",
    "2022": "SD1=20 SD2=22",
    "BC4000": "SB=BC SD1=40 SD2=0",
    "BC1000": "SB=BC SD1=10 SD2=0",
    "P1000D": "SB=P SD2=day SA1=0 SA2=10",
    "P1D12H": "SB=P SD2=day SD3=12 SD4=H SA1=1",
    "P1D2H": "SB=P SD2=day SD3=2 SD4=H SA1=1",
    "2022-03-15": "SD1=20 SD2=22 SD3=3 SD4=15",
    "2022-03-15TMO": "SD1=20 SD2=22 SD3=3 SD4=15 ST1=MO",
    "2022-03-15T24:00": "SD1=20 SD2=22 SD3=3 SD4=15 ST1=24 ST2=0",
    "UNDEF-year-03-15": "SD1=year SD3=3 SD4=15",
    "UNDEF-this-day": "SD1=this SD2=day",
    "UNDEF-this-day-PLUS-2": "SB=PLUS SD1=this SD2=day SA1=2",
    "UNDEF-year-00-00 funcDateCalc(EasterSunday(YEAR, 49))": "SB=EasterSunday SD1=year SA1=49",
}

# Shapes that the paper's regular expressions reject or confuse.
BEYOND_THE_PAPER = [
    *(
        "UNDEF-this-week-WE",
        "UNDEF-REF-year-MINUS-1-Q3",
        "PAST_REFTEV",
        "PT1H30M15S",
        "199X",
        "TPZ",
    ),
    *("2022-03-15T10:00-05", "2022-03-15T10:00:05", "2022-03-15T10:00+01", "2022-03-15TDT"),
    *(
        "UNDEF-this-year-MINUS-12-03",
        "UNDEF-this-year-MINUS-1203",
        "UNDEF-last-year-FY",
        "2022-Qu1",
    ),
    *("19", "199", "1900", "UNDEF-year-00-00 decadeCalc(9)", "P3Y1Q", "PT1NI", "UNDEF-REF-quarter"),
    *("UNDEF-REF-year-Q2", "UNDEF-last-century7", "UNDEF-this-day-LESS-2", "UNDEF-this-weekend"),
    "UNDEF-next-year-00-00 funcDateCalc(EasterSunday(YEAR, -46))",
    "UNDEF-century99-11-00 funcDateCalc(WeekdayRelativeTo(YEAR-11-01, 5, 4, true))",
]

MALFORMED = [
    *("", "PD", "P9H", "PT24D", "2022-26", "2022-02-30", "2019-3-15", "UNDEF-this-dayT9:30"),
    *("UNDEF-next-maandag", "UNDEF-this-year-MINUS-trois", "UNDEF-year-06-11)TEV", "REMOVE"),
]


@pytest.mark.parametrize(("cir", "slots"), APPENDIX_A.items())
def test_the_papers_examples(cir, slots):
    tokens = split(cir)
    filled = [f"{slot}={token}" for slot, token in zip(SLOTS, tokens, strict=True) if token != PAD]
    assert " ".join(filled) == slots
    assert join(tokens) == cir


@pytest.mark.parametrize("cir", BEYOND_THE_PAPER)
def test_rare_shapes_round_trip(cir):
    assert join(split(cir)) == cir


@pytest.mark.parametrize("cir", MALFORMED)
def test_a_malformed_cir_is_rejected(cir):
    assert not is_valid(cir)
    with pytest.raises(ValueError, match="not a well-formed CIR"):
        split(cir)


def test_slots_that_form_no_cir_are_rejected():
    with pytest.raises(ValueError, match="form no CIR"):
        join(["P", "last", *[PAD] * 9])


def sample(shape, chance):
    return tuple(chance.choice(sorted(shape[slot])) if slot in shape else PAD for slot in SLOTS)


@pytest.mark.parametrize("timex_type", BY_TYPE)
def test_every_shape_of_the_model_round_trips(timex_type):
    chance = random.Random(0)
    for shape in shapes(BY_TYPE[timex_type]):
        tokens = sample(shape, chance)
        cir = join(tokens)
        assert is_valid(cir, timex_type)
        assert join(split(cir)) == cir
        assert set(split(cir)) <= set(vocabulary())


def test_the_shapes_of_the_rules_round_trip():
    chance = random.Random(0)
    for shape in chance.sample(shapes(CIR), 1000):
        cir = join(sample(shape, chance))
        assert join(split(cir)) == cir


def test_a_number_is_its_own_index_in_the_vocabulary():
    assert vocabulary()[:100] == tuple(str(n) for n in range(100))
    assert len(set(vocabulary())) == len(vocabulary())


@pytest.mark.parametrize(
    ("cir", "timex_type"),
    [
        ("2022", "DATE"),
        ("PAST_REF", "DATE"),
        ("UNDEF-last-dayTNI", "TIME"),
        ("P3D", "DURATION"),
        ("TPZ", None),
    ],
)
def test_natural_type(cir, timex_type):
    assert natural_type(cir) == timex_type
