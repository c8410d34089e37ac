import pytest

from heidelneural.errors import DocumentError, SettingError
from heidelneural.settings import SPANS, choose, is_gap, language_code, parse_dct, parse_domain


@pytest.mark.parametrize(
    ("given", "dct"),
    [
        ("2022-03-15", "2022-03-15"),
        ("20220315", "2022-03-15"),
        ("2022.03.15", "2022-03-15"),
        (" 2022/3/5 ", "2022-03-05"),
        ("1700-02-28", "1700-02-28"),
        ("2022-03-15T12:30", "2022-03-15T12:30:00"),
        ("2022-03-15 12:30:45.123", "2022-03-15T12:30:45"),
        ("2022.03.15T00:00", "2022-03-15T00:00:00"),
        ("2022-03-15T23:30:00-08:00", "2022-03-15T23:30:00"),
        ("2022-03-15T23:30Z", "2022-03-15T23:30:00"),
    ],
)
def test_dct_spellings(given, dct):
    assert parse_dct(given) == dct


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("03/04/2021", "ambiguous. Write it as 2021-03-04 or 2021-04-03."),
        ("2022-02-30", "impossible"),
        ("2022-03-15T25:00", "impossible"),
        ("2022-03", "not a full ISO date"),
        ("yesterday", "not a full ISO date"),
        ("0022-03-15", "too early"),
    ],
)
def test_a_bad_dct_is_refused(given, message):
    with pytest.raises(DocumentError, match=message):
        parse_dct(given)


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
