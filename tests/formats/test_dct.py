import json

import pytest

from heidelneural.document import Document
from heidelneural.errors import DocumentError, SettingError
from heidelneural.formats.dct import DctSource
from heidelneural.formats.language import LanguageSource
from heidelneural.formats.lookup import names_of_uri
from heidelneural.settings import parse_dct


@pytest.mark.parametrize(
    ("option", "name", "row", "dct"),
    [
        ("%Y%m%d", "taz_20220315.jsonl", {}, "2022-03-15"),
        ("%d.%m.%Y-%H%M", "15.03.2022-0930.jsonl", {}, "2022-03-15T09:30"),
        ("%Y/%m/%d", "2022/03/15/a.jsonl", {}, "2022-03-15"),
        (r"_(\d{8})", "a_20220315.jsonl", {"id": "b_19990101"}, "19990101"),
        (r"(\d{4})_(\d\d)_(\d\d)", "2022_03_15.jsonl", {}, "2022-03-15"),
        ("%Y%m%d", "undated.jsonl", {}, None),
        ("json:published", "a.jsonl", {"published": 20220315}, "20220315"),
        ("%Y%m%d", "20220315.jsonl", {"dct": "2001-01-01"}, "2001-01-01"),
    ],
)
def test_patterns_and_keys_fill_a_gap(read, option, name, row, dct):
    line = json.dumps({"text": ""} | row)
    assert read(line, "jsonl", name=name, dct_from=DctSource.parse(option)).document.dct == dct


def test_override_drops_what_is_stored(read):
    line = '{"text": "", "id": "20220315", "dct": "wrong", "lang": "fr", "domain": "news"}'
    options = {"dct_from": DctSource.parse("%Y%m%d"), "override": ("dct", "language")}
    document = read(line, "jsonl", **options).document
    assert (document.dct, document.lang, document.domain) == ("2022-03-15", None, "news")


@pytest.mark.parametrize(
    "table",
    [
        "a,2022-03-15\nb,2001-01-01",
        "\ufeffid;dct\r\n\r\nnews/a.txt;2022-03-15\r\n",
        "Issues of March\nTitle\tDate\tFile\nA, B\t2022-03-15\ta.txt\n",
    ],
)
def test_a_table(read, tmp_path, table):
    (tmp_path / "dates.csv").write_bytes(table.encode())
    source = DctSource.parse(str(tmp_path / "dates.csv"))
    assert read("", "text", dct_from=source).document.dct == "2022-03-15"


@pytest.mark.parametrize("option", ["Issue:printed", "org.example.Issue:printed"])
def test_a_feature_of_an_undeclared_type(read, xmi, option):
    data = xmi("a", 'my:Issue begin="0" end="1" printed="2022-03-15"')
    assert read(data, "xmi", dct_from=DctSource.parse(option)).document.dct == "2022-03-15"


@pytest.mark.parametrize(
    ("option", "cause"), [("Isue:printed", "no type Isue"), ("Dct:date", "no feature date")]
)
def test_a_misspelled_feature(read, xmi, option, cause):
    with pytest.raises(DocumentError, match=cause):
        read(xmi("a"), "xmi", dct_from=DctSource.parse(option))


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("(", "Give a pattern"),
        ("%Y-%m", "no full date"),
        ("name", "no full date"),
        ("Issue:tag,monat,jahr", "cannot tell the year"),
        ("no.csv", "No such"),
    ],
)
def test_wrong_options(option, cause):
    with pytest.raises(SettingError, match=cause):
        DctSource.parse(option)


def test_a_name_with_two_dates(tmp_path):
    (tmp_path / "dates.csv").write_text("a,2022-03-15\na,2022-03-16\n")
    with pytest.raises(SettingError, match=r"dates\.csv:2: a has two dates"):
        DctSource.parse(str(tmp_path / "dates.csv"))


def test_a_name_matches_however_its_accents_are_composed(read, tmp_path):
    (tmp_path / "dates.csv").write_text("M\xe4rz,2022-03-15", encoding="utf-8")
    source = DctSource.parse(str(tmp_path / "dates.csv"))
    assert read("", "text", name="Ma\u0308rz.txt", dct_from=source).document.dct == "2022-03-15"


GERPARCOR = (
    'my:DocumentAnnotation begin="0" end="1" dateDay="5" dateMonth="3" dateYear="1919" '
    'timestamp="-1603972800000" title="12. Sitzung am 5. März 1919 (5.3.1919)" tongue="de"'
)


@pytest.mark.parametrize(
    "option",
    [
        "DocumentAnnotation:dateDay,dateMonth,dateYear",
        "DocumentAnnotation:month=dateMonth,year=dateYear,day=dateDay",
        "DocumentAnnotation:timestamp",
        "DocumentAnnotation:title~%d. %B %Y",
        r"DocumentAnnotation:title~\(%d.%m.%Y",
    ],
)
def test_dates_as_parliaments_corpora_keep_them(read, xmi, option):
    data = xmi("a", 'tcas:DocumentAnnotation begin="0" end="1" language="de"', GERPARCOR)
    found = read(data, "xmi", dct_from=DctSource.parse(option)).document.dct
    assert parse_dct(found)[:10] == "1919-03-05"


def test_a_date_that_was_never_set_is_a_gap(read, xmi):
    data = xmi("a", GERPARCOR.replace('dateDay="5"', 'dateDay="0"'))
    source = DctSource.parse("DocumentAnnotation:dateDay,dateMonth,dateYear")
    assert read(data, "xmi", dct_from=source).document.dct is None


@pytest.mark.parametrize(
    ("uri", "dct"),
    [
        ("file:/news/2022%2003%2015.txt", "2022-03-15"),
        ("C:\\2020 01 01\\2022 03 15.txt", "2022-03-15"),
        ("file:/100%.txt", None),
        ("", None),
    ],
)
def test_the_end_of_a_uri_counts_first(uri, dct):
    assert DctSource.parse("%Y %m %d").find(Document(""), names_of_uri(uri)) == dct


@pytest.mark.parametrize(
    ("option", "name", "row", "lang"),
    [
        ("%L/", "corpus/German/a.jsonl", {}, "German"),
        ("_%L.jsonl", "new_york_en-GB.jsonl", {}, "en-GB"),
        (r"^(\w\w)-", "a.jsonl", {"id": "eu-17"}, "eu"),
        ("%L/", "corpus/a.jsonl", {}, None),
        ("json:locale", "a.jsonl", {"locale": "pl"}, "pl"),
        ("json:url~//%L\\.", "a.jsonl", {"url": "https://fr.example.org"}, "fr"),
        ("json:locale", "a.jsonl", {"locale": "pl", "lang": "uk"}, "uk"),
    ],
)
def test_the_language_is_looked_up_alike(read, option, name, row, lang):
    line, source = json.dumps({"text": ""} | row), LanguageSource.parse(option)
    assert read(line, "jsonl", name=name, language_from=source).document.lang == lang


def test_a_run_takes_languages_from_a_table_and_says_so(cli, files):
    files({"in/a.txt": "3 Tage", "in/b.txt": "3 days", "all.csv": "file;date;lang\na.txt;;de\n"})
    result = cli("tag", "in", "--to=jsonl", "--language-from=all.csv")
    assert [json.loads(row).get("lang") for row in result.stdout.splitlines()] == ["de", None]
    assert "--language-from gave 1 document a language, from the column lang" in result.stderr
    assert "gave no document" in cli("tag", "in", "--to=jsonl", "--language-from=%L/").stderr
