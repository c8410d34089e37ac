import csv
import json

import pytest
from lxml import html

from heidelneural import Document, Tagger, Timex
from heidelneural.comparison.differences import places
from heidelneural.comparison.run import Compared
from heidelneural.comparison.summary import Summary

DCT = "2022-03-15"
MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def compare(cli, tagger, monkeypatch):
    def borrowing(**options):
        own = Tagger(**options).borrow(tagger)
        own.close = lambda: None
        return own

    monkeypatch.setattr("heidelneural.comparison.run.Tagger", borrowing)
    return lambda *args, **more: cli("compare", *args, **more)


def line(text, *timexes, **fields):
    spans = [
        {"start": (at := text.index(words)), "end": at + len(words), "type": "DATE", "value": value}
        for words, value in timexes
    ]
    return json.dumps({"text": text, "dct": DCT, "timexes": spans, **fields}) + "\n"


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        ("2022-03-14", "2022-03-14", "same"),
        ("2022-03-14", "2022-03-21", "value"),
        ("2022-W6", "2022-W06", "value"),
        ("XXXX-05-03", "2022-05-04", "value"),
        ("XXXX-WXX-5", "2022-03-17", "value"),
        ("P1D", "2022", "value"),
        ("P3D", "P4D", "value"),
        ("2022-03-14", "2022-03-14TEV", "precision"),
        ("2022-W11", "2022-03-14", "precision"),
        ("XXXX-05-03", "2022-05-03", "precision"),
        ("XXXX-WXX-5", "2022-03-18", "precision"),
        ("PXD", "P3D", "precision"),
        ("P2D", "PT48H", "spelling"),
        ("P1DE", "P10Y", "spelling"),
        ("2022-W11-1", "2022-03-14", "spelling"),
    ],
)
def test_how_two_values_differ(one, other, kind):
    for values in ((one, other), (other, one)):
        sides = ([Timex(0, 1, value=value)] for value in values)
        assert [place.kind for place in places("x", *sides)] == [kind]


def test_overlapping_timexes_make_one_place_with_its_sentence():
    text = "So be it. Come tomorrow at 3 pm. Or daily, in May or now."

    def side(*found):
        return [Timex(text.index(w), text.index(w) + len(w), w, t, "P1D") for w, t in found]

    old = side(("tomorrow", ""), ("3 pm", ""), ("daily", "SET"), ("May", ""), ("now", ""))
    new = side(("So", ""), ("tomorrow at 3 pm", ""), ("daily", "DURATION"), ("in May", ""))
    found = list(places(text, old, new))
    assert [each.kind for each in found] == [
        "only-model",
        "split",
        "type",
        "span",
        "only-heideltime",
    ]
    assert found[1].parts == (" Come ", "tomorrow at 3 pm", ".")
    assert list(places(text, old, new, [(0, 32)]))[1].parts[0] == "So be it. Come "


def test_examples_come_from_the_whole_run():
    summary, found = Summary(10), list(places("x", [Timex(0, 1)], []))
    for number in range(1000):
        summary.add(Compared(str(number), Document("x"), found, None, False))
    kind = summary.kinds["only-heideltime"]
    drawn = [int(each.where) for each in kind.examples]
    assert (kind.count, len(drawn), kind.commonest) == (1000, 10, [("x", 1000)])
    assert drawn == sorted(drawn) and drawn[0] < 500 < drawn[-1]


def test_stock_heideltime_runs_with_its_bugs_and_a_failure_costs_one_document(compare, files):
    text = "The bridge opened on 3 May 1999. It is shut this week."
    files({"in.jsonl": line(text, ("bridge", "1"), lang="en", dct="2021-01-01") + line("No one.")})
    result = compare("in.jsonl", "--spacy-model", "blank")
    assert result.exit_code == 1
    assert result.stderr.startswith("in.jsonl:2: ") and "Give --language" in result.stderr
    shown = [" ".join(each.split()) for each in result.stdout.splitlines()]
    assert shown[3:6] == [
        "It is shut [this week].",
        "HeidelTime DATE 2021-W53 “this week”",
        "model DATE 2020-W53 “this week”",
    ]
    assert {"same 1 50.0%", "value 1 50.0%", "Left out, since they failed: 1."} <= set(shown)
    assert "no part-of-speech tags in english" in result.stdout


def test_stored_results_as_csv_and_as_a_page(compare, files, tmp_path):
    text = f"={MARKUP} It rained yesterday, as on 3 May 1999."
    files({"in.jsonl": line(text, ("yesterday", "2022-03-13"), ("3 May 1999", "1999-05-03"))})
    options = ("in.jsonl", "--stored", "--spans", "existing", "-o")
    assert "2 by HeidelTime, 2 by the model" in compare(*options, "out.csv").stderr
    (row,) = rows(tmp_path / "out.csv")
    assert (row["heideltime_value"], row["model_value"]) == ("2022-03-13", "2022-03-14")
    assert (row["file"], row["kind"], row["sentence"]) == ("in.jsonl:1", "value", f"'{text}")

    assert compare(*options, "new/out.html").exit_code == 0
    page = html.parse(tmp_path / "new/out.html")
    assert page.xpath("//a[@href='#value']") and not page.xpath("//script")
    assert page.xpath("string(//section[@id='value']//p[mark])") == text
    assert page.xpath("//*[@class='words']/text()") == [
        "Sunday 13 March 2022",
        "Monday 14 March 2022",
    ]


def test_a_table_is_read_as_by_tag(compare, files):
    files({"in.csv": "body;sent\nIt is shut this week.;2021-01-01\n"})
    columns = ("--text-column", "body", "--dct-column", "sent")
    result = compare("in.csv", *columns, "--language", "en", "--spacy-model", "blank")
    assert "in.csv:2, written on 2021-01-01" in result.stdout and "2020-W53" in result.stdout


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        ("a.txt -o a.txt", 2, "would overwrite an input"),
        ("a.txt -o out.pdf", 2, "End it in .txt, .csv or .html"),
        ("a.txt --intervals", 2, "Leave the option out"),
        ("other -o old.html", 2, "no document is there"),
        ("a.txt --stored -o old.html", 1, "Leave out --stored"),
    ],
)
def test_a_wrong_call_gets_one_line_and_loses_nothing(
    compare, files, tmp_path, args, status, message
):
    before = {"a.txt": "In 1999.", "old.html": "old", "other/a.pdf": ""}
    files(before)
    result = compare(*args.split())
    assert (result.exit_code, len(result.output.splitlines())) == (status, 1)
    assert message in result.stderr
    left = (path for path in tmp_path.rglob("*") if path.is_file())
    assert {path.relative_to(tmp_path).as_posix(): path.read_text() for path in left} == before
