import pytest

from heidelneural.errors import DocumentError, SettingError
from heidelneural.settings import SPANS, choose, is_gap, language_code, parse_domain


def test_domains():
    assert parse_domain(" News") == "news"
    assert parse_domain("NARRATIVES") == parse_domain("narrative") == "narrative"
    with pytest.raises(DocumentError, match=r"unknown domain 'blog'. Use one of: news, narrative"):
        parse_domain("blog")


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ("de", "de"),
        ("de-AT", "de"),
        ("en_GB", "en"),
        ("zh-Hant-TW", "zh"),
        ("ga", "ga"),
        ("deu", "de"),
        ("German", "de"),
        ("englishcoll", "en"),
        ("auto-swedish", "sv"),
        ("auto-slovene", "sl"),
    ],
)
def test_language_spellings(given, code):
    assert language_code(given) == code


def test_an_unknown_language_is_refused():
    with pytest.raises(DocumentError, match=r"unknown language 'germann'. Give an ISO code"):
        language_code("germann")


def test_gaps():
    assert all(map(is_gap, [None, "", " ", "x-unspecified"]))
    assert not is_gap("en")


def test_a_wrong_choice_lists_the_right_ones():
    assert choose("spans", "neural", SPANS) == "neural"
    with pytest.raises(SettingError, match=r"unknown spans 'all'. Use one of: auto, existing"):
        choose("spans", "all", SPANS)
