import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heidelneural.cir.values import is_value, repair
from heidelneural.document import TIMEX_TYPES

VALUES = """
    2022 0522 BC0044 XXXX XX95 199 19 BC04 XXX XX FY2021 PAST_REF
    2022-03 2022-SU 2022-Q1 2022-H2 XXXX-QX XXXX-XX 2020-W53 2022-W11-WE XXXX-WXX-5TEV
    2020-02-29 1500-02-29 BC0045-02-29 XXXX-02-29 XXXX-XX-31 2022-03-15TMO 2022-03-15T24:00
    2022-03-15T09 2022-03-15TXX:XX 2022-03-15T09:30:15.25-05 2022-03-15T09:30Z
    P3D PXY P1.5Y P2WE P1DE P1CE P1Q PT48H PTXM P1Y2M3D P1DT12H PT1H30M15S P1NI PXX
""".split()  # noqa: SIM905

REPAIRS = [
    ("DATE", "2021-02-29", "2021-02-XX"),
    ("DATE", "1900-02-29", "1900-02-XX"),
    ("TIME", "2022-04-31T10:00", "2022-04-XXT10:00"),
    ("DATE", "2022-13-45", "2022-XX-XX"),
    ("DATE", "2021-W53", "2021-WXX"),
    ("DATE", "2020-W6", "2020-W06"),
    ("DATE", "2022-W11end", "2022-W11-WE"),
    ("DATE", "2022-Q0", "2022-XX"),
    ("DATE", "2022-M2", "2022-H2"),
    ("DATE", "2022-FY", "FY2022"),
    ("DATE", "199X", "199"),
    ("DATE", "19XX", "19"),
    ("DATE", "-978", "BC0978"),
    ("DATE", "2019-3-5", "2019-03-05"),
    ("DATE", "2019-XI-15", "2019-11-15"),
    ("DATE", "2019-05-1er", "2019-05-01"),
    ("TIME", "2022-06-11)TEV", "2022-06-11TEV"),
    ("TIME", "2022-06-11T9:30", "2022-06-11T09:30"),
    ("TIME", "2022-06-11T24:30", "2022-06-11T00:30"),
    ("TIME", "2022-06-11T27:00", "2022-06-11TXX:00"),
    ("TIME", "2022-06-11TEVTEV", "2022-06-11TEV"),
    ("TIME", "2022-06TMO", "2022-06-XXTMO"),
    ("TIME", "2022-W11TMO", "2022-W11-XTMO"),
    ("TIME", "T10:00", "XXXX-XX-XXT10:00"),
    ("TIME", "PAST_REFTEV", "XXXX-XX-XXTEV"),
    ("DATE", "PAST_REFTEV", "PAST_REF"),
    ("DATE", "TPZ", "XXXX-XX-XX"),
    ("DATE", "TPZ+0000-00-02", "XXXX-XX-XX"),
    ("TIME", "TPZT10:00", "XXXX-XX-XXT10:00"),
    ("TIME", "2022-00-00 funcDateCalc(EasterSunday(YEAR))TMO", "2022-XX-XXTMO"),
    ("DATE", "UNDEF-next-maandag", "XXXX-XX-XX"),
    ("DATE", "UNDEF-this-year-MINUS-trois", "PAST_REF"),
    ("DATE", "2022-03-15-plus-deux", "FUTURE_REF"),
    ("DATE", "UNDEF-REF-year-Q2", "XXXX-Q2"),
    ("DATE", "UNDEF-century20-7-10", "XX20-07-10"),
    ("DATE", "UNDEF-SU", "XXXX-SU"),
    ("SET", "UNDEF-day-monday", "XXXX-WXX-1"),
    ("DURATION", "P1D12H", "P1DT12H"),
    ("DURATION", "P9H", "PT9H"),
    ("DURATION", "P2H30M", "PT2H30M"),
    ("DURATION", "PT3D", "P3D"),
    ("DURATION", "PD", "PXD"),
    ("DURATION", "P2C", "P2CE"),
    ("DURATION", "P1,5Y", "P1.5Y"),
    ("DURATION", "PtroisD", "PXD"),
    ("DURATION", "P", "PXX"),
    ("DURATION", "soon", "PXX"),
    ("TIME", "", "XXXX-XX-XXTXX:XX"),
    ("DATE", "二〇二二", "XXXX-XX-XX"),
    ("DATE", "2022\n", "2022"),
]


@pytest.mark.parametrize("value", VALUES)
def test_a_value_needs_no_repair(value):
    assert is_value(value)
    assert repair(value, "DATE") == value


@pytest.mark.parametrize(("timex_type", "malformed", "repaired"), REPAIRS)
def test_repair_keeps_what_is_known(timex_type, malformed, repaired):
    assert not is_value(malformed)
    assert repair(malformed, timex_type) == repaired


PIECES = [
    *"0123456789XTPWQHMDYSZ-:.,+() ٣",
    *(
        "UNDEF-",
        "year",
        "century",
        "this-",
        "hour",
        "week",
        "-PLUS-",
        "BC",
        "PAST_REF",
        "TPZ",
        "FY",
    ),
    *("2022", "0000", "-02", "-29", "-W53", "T24", ":00", "TEV", "-WE", "XX", "funcDateCalc("),
]


@settings(derandomize=True, deadline=None, max_examples=1500, database=None)
@given(st.lists(st.sampled_from(PIECES + VALUES), max_size=8), st.sampled_from(TIMEX_TYPES))
def test_anything_is_repaired_to_a_value(pieces, timex_type):
    assert is_value(repair("".join(pieces), timex_type))
