import unicodedata

import pytest

from heidelneural.model.cleaning import clean


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("Sep-\ntember", "September"),
        ("Sep- \r\n  tember", "September"),
        ("Sep\u00adtember", "September"),
        ("1914-\n1918", "1914-\n1918"),
        ("Nord-\nAmerika", "Nord-\nAmerika"),
        ("Auguſt", "August"),
        ("LAST MÄRZ, AD", "Last März, AD"),
        ("EKİM", "Ekim"),
        (unicodedata.normalize("NFD", "März tuần 오늘"), "März tuần 오늘"),
    ],
)
def test_cleaning(text, cleaned):
    result = clean(text)
    assert result.text == cleaned
    assert (result.starts[0], result.ends[-1]) == (0, len(text))
