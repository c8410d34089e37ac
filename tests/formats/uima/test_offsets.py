from hypothesis import given, settings
from hypothesis import strategies as st

from heidelneural.formats.uima.offsets import Offsets


@settings(derandomize=True, deadline=None)
@given(st.text("aé語😀𝔸"))
def test_offsets_agree_with_utf_16(text):
    offsets = Offsets(text)
    for point in range(len(text) + 1):
        unit = len(text[:point].encode("utf-16-le")) // 2
        assert (offsets.to_units(point), offsets.to_points(unit)) == (unit, point)
