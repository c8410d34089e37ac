import json

import pytest

GOLD = """<TimeML><DOCID>a</DOCID><TEXT>
From <TIMEX3 type="DATE" value="1990">1990</TIMEX3>
  to <TIMEX3 type="DATE" value="1999">1999</TIMEX3>.</TEXT></TimeML>"""


def line(text, *timexes, **fields):
    rows = [{"start": s, "end": e, "type": "DATE", "value": value} for s, e, value in timexes]
    return json.dumps({"text": text, "timexes": rows, **fields}) + "\n"


@pytest.fixture(autouse=True)
def corpora(files):
    files(
        {
            "gold/a.tml": GOLD,
            "system.jsonl": line("From 1990 to 1999.", (5, 9, "1990"), (10, 17, "1998")),
        }
    )


def test_formats_and_white_space_may_differ(cli):
    assert cli("evaluate", "gold", "system.jsonl").stdout.splitlines() == [
        "documents: 1, gold timexes: 2, system: 2",
        "         precision    recall        F1",
        "strict       50.00     50.00     50.00",
        "relaxed     100.00    100.00    100.00",
        "type        100.00    100.00    100.00",
        "value        50.00     50.00     50.00",
    ]


def test_errors_are_listed(cli):
    report = json.loads(cli("evaluate", "gold", "system.jsonl", "--json", "--errors").stdout)
    assert report["value"] == {"precision": 50, "recall": 50, "f1": 50}
    assert [(e["kind"], e["system"]["text"]) for e in report["errors"]] == [
        ("span", "to 1999"),
        ("value", "to 1999"),
    ]
    listed = cli("evaluate", "gold", "system.jsonl", "--errors").stdout
    assert "a.tml: value: gold 16-20 '1999' DATE 1999, system 13-20 'to 1999' DATE 1998" in listed


def test_xmi_is_scored(cli):
    cli("tag", "gold", "-o", "out", "--to", "xmi")
    assert json.loads(cli("evaluate", "gold", "out", "--json").stdout)["value"]["f1"] == 100


def test_ids_decide_among_equal_texts(cli, files):
    lines = [line("today", (0, 5, day), id=day) for day in ("2001-01-01", "2002-02-02")]
    files({"g.jsonl": "".join(lines), "s.jsonl": "".join(reversed(lines))})
    assert json.loads(cli("evaluate", "g.jsonl", "s.jsonl", "--json").stdout)["value"]["f1"] == 100


def test_a_missing_document_counts_as_missed(cli, files):
    files({"gold/b.jsonl": line("In 2001 or 2002", (3, 7, "2001"), (11, 15, "2002"))})
    result = cli("evaluate", "gold", "system.jsonl", "--json")
    assert json.loads(result.stdout)["relaxed"]["recall"] == 50
    assert "b.jsonl:1: warning" in result.stderr


@pytest.mark.parametrize(
    ("system", "status", "message"),
    [
        (line("Other", id="a"), 1, "its text is not"),
        (line("Other"), 2, "no text"),
        ("{", 1, "s.jsonl:1"),
    ],
)
def test_what_cannot_be_scored(cli, files, system, status, message):
    files({"s.jsonl": system})
    result = cli("evaluate", "gold", "s.jsonl")
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_gold_without_timexes_is_warned_of(cli, files):
    files({"g.jsonl": line("From 1990 to 1999.")})
    assert cli("evaluate", "g.jsonl", "system.jsonl").stderr.startswith(
        "g.jsonl: warning: it has no timex"
    )
