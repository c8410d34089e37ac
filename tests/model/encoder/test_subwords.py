import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heidelneural.model.encoder.subwords import PARAGRAPH, number_values


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1987", [19, 87]),
        ("264 BC", [2, 64]),
        ("05.03.2009", [5, 3, 20, 9]),
        ("١٥ مارس ٢٠١٩", [15, 20, 19]),
        ("２０１９年", [20, 19]),
        ("in l9O5", [19, 5]),
        ("IO and lol", []),
    ],
)
def test_numbers_are_cut_from_the_right(predictor, text, numbers):
    values = number_values(predictor.splitter.split(text).ids)
    assert values[values >= 0].tolist() == numbers


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "  "),
        lambda text: "\ufeff" + text,
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_the_way_a_text_was_saved_changes_no_token(predictor, change):
    text = "Am 5. März 2020\nkam sie.\n\nEs war früh."
    plain, changed = predictor.splitter.split(text), predictor.splitter.split(change(text))
    assert changed.ids.tolist() == plain.ids.tolist()
    assert changed.shapes.tolist() == plain.shapes.tolist()
    assert (changed.gaps == PARAGRAPH).sum() == 1


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters() | st.sampled_from("1a -\n\u0301\u00ad\ud800😀ß年İΣ"), max_size=30))
def test_offsets_are_ordered_and_in_the_text(predictor, text):
    tokens = predictor.splitter.split(text)
    assert ((tokens.starts >= 0) & (tokens.starts < tokens.ends) & (tokens.ends <= len(text))).all()
    assert (np.diff(tokens.starts) >= 0).all()
