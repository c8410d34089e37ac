import json
import re

import pytest
import spacy

from heidelneural import Document, SettingError, Tagger, Timex, UnusedWarning
from heidelneural.terms.matching import Phrases
from heidelneural.terms.table import read_entries

DCT = "2022-03-15"
TERMS = "qqd,every day\nFounders' Day,2022-05-09\nyesterday,\n"
TEXT = "Since Founders’ Day, not yesterday, take it qqd for three weeks."
FOUND = [("DATE", "2022-05-09"), ("SET", "P1D"), ("DURATION", "P3W")]


@pytest.fixture
def tag(tagger):
    def run(terms, text, **options):
        return Tagger(terms=terms, dct=DCT, **options).borrow(tagger).tag(text)

    return run


@pytest.fixture
def terms(tmp_path):
    def write(content=TERMS):
        path = tmp_path / "terms.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def of_row(row):
    return [(each["type"], each["value"]) for each in row["timexes"]]


@pytest.mark.parametrize(
    ("meaning", "kind", "value"),
    [
        ("2022-05-09", "DATE", "2022-05-09"),
        ("09.05.2022", "DATE", "2022-05-09"),
        ("2022-05-09T10:00+02:00", "TIME", "2022-05-09T10:00+02:00"),
        ("FY2023", "DATE", "FY2023"),
        ("PAST_REF", "DATE", "PAST_REF"),
        ("PT6H", "DURATION", "PT6H"),
        ("for 2 week", "DURATION", "P2W"),
        ("UNDEF-next-day", "DATE", "2022-03-16"),
        ("year-05-09", "DATE", "2022-05-09"),
        ("this-dayT17:00", "TIME", "2022-03-15T17:00"),
        ("this-month nth(-1, day)", "DATE", "2022-03-31"),
        ("last week", "DATE", "2022-W10"),
        ("drei Tage", "DURATION", "P3D"),
    ],
)
def test_meanings(tag, meaning, kind, value):
    [timex] = tag({"zorp": meaning}, "It is due zorp.")
    assert (timex.text, timex.type, timex.value, timex.rule) == ("zorp", kind, value, "terms")


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("q6h", "Q6H, q6hr, xq6h (q6h)", ["Q6H", "q6h"]),
        ("b.i.d.", "b.i.d. or bid", ["b.i.d."]),
        ("BID", "a bid for BID", ["BID"]),
        ("Founders' Day", "FOUNDERS’\r\n DAY or Founders'\n\nDay", ["FOUNDERS’\r\n DAY"]),
        ("Fête", "fe\u0302te, fete", ["fe\u0302te"]),
        ("双十一", "在双十一那天", ["双十一"]),
        ("창립일", "창립일에", ["창립일"]),
        ("कल", "कला कल", ["कल"]),
        ("a+(", "a+( aa(", ["a+("]),
    ],
)
def test_whole_words_match(phrase, text, found):
    phrases = Phrases()
    phrases.setdefault(phrase, None)
    assert [text[start:end] for start, end, _ in phrases.find(text)] == found


def test_terms_win_and_the_longest_first(tag):
    terms = {"May": None, "next": "P1D", "next week": "2030", "week off": "P7D"}
    found = tag(terms, "We take next week off. It began in May, on 5 May 2019.")
    assert [(t.text, t.value) for t in found] == [
        ("next week", "2030"),
        ("5 May 2019", "2019-05-05"),
    ]


def test_a_term_is_linked_and_filtered_as_any_timex(tag):
    terms, text = {"Founders' Day": "2022-05-09"}, "Pay within three days of Founders' Day."
    assert tag(terms, text)[0].end_point == "2022-05-12"
    assert [each.type for each in tag(terms, text, types=["DURATION"])] == ["DURATION"]


def test_given_spans_stay_and_take_the_meaning(tagger, terms):
    given = Document(TEXT, dct=DCT, timexes=(Timex(6, 19), Timex(25, 34)))
    result = Tagger(terms=terms()).borrow(tagger).process(given)
    assert [(t.value, t.source) for t in result.timexes] == [("2022-05-09", 0), ("2022-03-14", 1)]


def test_terms_win_over_stock_heideltime(tag):
    modes = {"spans": "heideltime", "normalizer": "heideltime", "anchoring": "stock"}
    terms = {"yestreen": "last-day", "today": "", "a sennight": "seven days"}
    text = "Not today, but yestreen, for a sennight in 1999."
    found = tag(terms, text, language="en", spacy_model="blank", **modes)
    assert [each.value for each in found] == ["2022-03-14", "P7D", "1999"]


@pytest.mark.parametrize(
    "content",
    [
        'a,"May 9, 2022"\nb',
        "\ufeffa;May 9, 2022\r\n;\r\nb;\r\n",
        "Our terms\t\n\nPhrase\tMeaning\na\tMay 9, 2022\nb\t\n".encode("utf-16"),
        'note,meaning,phrase\nours, "May 9, 2022", a\n,,b\n',
    ],
)
def test_a_file_as_a_spreadsheet_saves_it(terms, content):
    assert [each[:2] for each in read_entries(terms(content))] == [("a", "May 9, 2022"), ("b", "")]


def test_a_third_cell_is_the_type(tag, terms):
    assert tag(terms("q6h,PT6H,set"), "Give it q6h.")[0].rrule == "FREQ=HOURLY;INTERVAL=6"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,P1D\nb,green bananas", ":2: 'green bananas', for 'b', is not one timex"),
        ("a,2022-13-45", ":1: '2022-13-45', for 'a', is no value"),
        ("a,UNDEF-next-moon", "is no value"),
        ("a,5/9/2022", "date with one reading"),
        ("a,44690", "date with one reading"),
        ("a,May 9, 2022", ":1: the row has more than"),
        ("a,P1D,DATE", "cannot be a DATE"),
        ("a,P1D\nA,P1D\na,P2D", ":3: 'a' has two meanings"),
        ("a,P1D\n,P1D", ":2: 'P1D' has no phrase"),
        ('a,"P1D\nb,P2D', "Check its quotes"),
        ("a" * 201, "over 200 characters"),
        ("\n", "no terms"),
        ("é,P1D".encode("cp1252"), "Save it as CSV in UTF-8"),
    ],
)
def test_a_bad_file_is_refused(tag, terms, content, message):
    with pytest.raises(SettingError, match=rf"terms\.csv.*{re.escape(message)}"):
        tag(terms(content), "")


def test_the_command_line_resumes_only_with_the_same_terms(cli, files, terms):
    files({"a.txt": TEXT})
    command = ("tag", "a.txt", "-o", "a.jsonl", "--dct", DCT, "--terms", terms(), "--resume")
    output = terms().with_name("a.jsonl")
    assert cli(*command).exit_code == 0
    assert of_row(json.loads(output.read_text())) == FOUND
    terms(TERMS.replace("05-09", "05-10"))
    cli(*command)
    assert of_row(json.loads(output.read_text()))[0] == ("DATE", "2022-05-10")
    assert cli("tag", "a.txt", "--terms", terms(), "-o", terms()).exit_code == 2
    assert terms().read_text() == TERMS
    assert "nowhere.csv: No such file" in cli("tag", "a.txt", "--terms", "nowhere.csv").stderr


def test_the_spacy_pipe(tagger, terms):
    nlp = spacy.blank("en")
    config = {"terms": str(terms()), "dct": DCT}
    nlp.add_pipe("heidelneural", config=config).tagger.borrow(tagger)
    doc = nlp(TEXT)
    spans = doc.spans["timexes"]
    assert [(span.label_, span.kb_id_) for span in spans] == FOUND
    assert spans[0]._.timex.period.end is None


def test_rules_that_nothing_uses_are_told(cli, files, tmp_path):
    kinds = ("rules", "repattern", "normalization")
    files({f"english/{kind}/resources_{kind}_none.txt": "" for kind in kinds})
    result = cli("tag", "-", "--rules", "english", "-q", stdin="")
    assert result.exit_code == 0
    assert result.stderr.startswith("warning: --rules finds nothing")
    assert result.stderr.count("\n") == 1
    with pytest.warns(UnusedWarning, match="--spans heideltime") as caught:
        for spans in ("auto", "both", "heideltime"):
            Tagger(rules=tmp_path / "english", spans=spans)
    assert len(caught) == 1
