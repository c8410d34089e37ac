import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heidelneural.model.narrow.words import COLUMN, LINE, NO_NUMBER, PARAGRAPH, SPACE, TOUCHING


def last_number(words):
    index = np.flatnonzero(words.low != NO_NUMBER)[-1]
    return 100 * (words.high[index] % NO_NUMBER) + words.low[index]


@pytest.mark.parametrize(
    ("language", "text", "number"),
    [
        ("en", "1987", 1987),
        ("en", "1,500 years", 1500),
        ("en", "the twenty-sixth", 26),
        ("en", "two hundred forty-one", 241),
        ("de", "neunzehnhundertvierundachtzig", 1984),
        ("fr", "quatre-vingt-dix-sept", 97),
        ("fr", "XIX", 19),
        ("es", "treinta y uno", 31),
        ("pl", "dwudziestego trzeciego", 23),
        (None, "veinticinco", 25),
        ("ar", "٢٠١٩", 2019),
        ("zh", "一九九七", 1997),
        ("zh", "二〇二一", 2021),
        ("zh", "三百六十五", 365),
        ("ja", "十二", 12),
    ],
)
def test_numbers_are_read_however_they_are_written(model, language, text, number):
    assert last_number(model.splitter.split(text, language)) == number


def test_a_long_number_is_cut_from_the_right(model):
    words = model.splitter.split("120220315")
    assert (words.high.tolist(), words.low.tolist()) == ([NO_NUMBER, 20, 3], [1, 22, 15])


def test_gaps(model):
    gaps = model.splitter.split("a b\tc\nd,e\r\n \r\nf").gaps.tolist()
    assert gaps == [PARAGRAPH, SPACE, COLUMN, LINE, TOUCHING, TOUCHING, PARAGRAPH]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(" ", "  "),
        lambda text: "\ufeff" + text,
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_the_way_a_text_was_saved_changes_no_token(model, change):
    text = "Am 5. März 2020\nkam sie.\n\nÉté: tuần trước, 오늘."
    plain, changed = model.splitter.split(text), model.splitter.split(change(text))
    assert changed.keys == plain.keys
    assert (changed.gaps.tolist(), changed.forms.tolist()) == (
        plain.gaps.tolist(),
        plain.forms.tolist(),
    )


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text(st.characters() | st.sampled_from("1a -\n\u0301\u00ad\ud800😀ß年十İΣก,"), max_size=30)
)
def test_offsets_are_ordered_and_in_the_text(model, text):
    words = model.splitter.split(text)
    assert ((words.starts >= 0) & (words.starts < words.ends) & (words.ends <= len(text))).all()
    assert (words.starts[1:] >= words.ends[:-1]).all()
