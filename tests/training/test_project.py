import json
from collections import Counter
from itertools import product

import pytest

from heidelneural import Document, Timex
from heidelneural.training.corpus import read_documents
from heidelneural.training.labels.alignment import Alignment
from heidelneural.training.labels.projection import project

PAPER = {
    "es.txt": "El lunes siguiente iremos a la ciudad .\n",
    "en.txt": "We will go to the city next Monday .\n",
    "links": "1-7 2-6 3-0 3-1 3-2 4-3 5-4 6-5 7-8\n",
}
CALL = ("project", "es.txt", "en.txt", "--source", "es", "--target", "en", "-o", "out")


@pytest.mark.parametrize("links", [["--alignments", "links"], []])
def test_the_paper_s_example(cli, files, tmp_path, links):
    files(PAPER)
    assert cli(*CALL, "--columns", *links).stderr == "en: kept 1 timexes, dropped 0\n"
    rows = [
        line.split("\t") for line in (tmp_path / "out/en-0000.columns").read_text().splitlines()
    ]
    assert [(row[0], *row[2:]) for row in rows[5:9]] == [
        ("city", "*", "*"),
        ("next", "(TE_1*", "*"),
        ("Monday", "*)", "(ARG_DOW*)"),
        (".", "*", "*"),
    ]
    assert rows[1][:2] == ["will", "MD"]
    (document,) = read_documents(tmp_path / "out/en-0000.jsonl")
    assert [(t.text, t.type, t.cir) for t in document.timexes] == [
        ("next Monday", "DATE", "UNDEF-next-monday")
    ]


@pytest.mark.parametrize("name", PAPER)
def test_blank_lines_at_the_end_of_a_file_do_not_count(cli, files, name):
    files(PAPER | {name: PAPER[name] + "\n \n"})
    assert cli(*CALL, "--alignments", "links").stderr == "en: kept 1 timexes, dropped 0\n"


def test_training_data_may_write_offsets_with_a_point(files, tmp_path):
    timex = {"start": 3.0, "end": 9.0, "type": "DATE", "tense": "PAST"}
    files({"a.jsonl": json.dumps({"text": "On Monday.", "timexes": [timex]})})
    (document,) = read_documents(tmp_path / "a.jsonl")
    assert [(document.text[t.start : t.end], t.tense) for t in document.timexes] == [
        ("Monday", "PAST")
    ]


def test_tmx_and_jsonl_give_the_same_labels_with_the_english_tense(cli, files, tmp_path):
    english, polish = "The bridge will open on Friday.", "Most zostanie otwarty w piątek."
    tmx = (
        f'<tmx><body><tu><tuv xml:lang="EN-GB"><seg><bpt i="1">&lt;b></bpt>{english}</seg></tuv>'
        f'<tuv xml:lang="pl"><seg>{polish}</seg></tuv></tu></body></tmx>'
    )
    files(
        {
            "a.TMX": tmx.encode("utf-16"),
            "a.jsonl": json.dumps({"text": {"en": english, "pl": polish}}),
        }
    )
    for name in ("a.TMX", "a.jsonl"):
        assert (
            cli("project", name, "--source", "en", "--target", "pl", "-o", f"{name}-out").exit_code
            == 0
        )
        (document,) = read_documents(tmp_path / f"{name}-out/pl-0000.jsonl")
        assert [(t.text, t.cir, t.tense) for t in document.timexes] == [
            ("piątek", "UNDEF-day-friday", "FUTURE")
        ]


@pytest.mark.parametrize(
    ("translation", "links", "reason"),
    [
        ("im 1991", {(1, 1)}, "the numbers differ"),
        ("im Krieg", {(1, 1)}, "the numbers differ"),
        ("im 1990", {(0, 0)}, "no word was aligned"),
        ("im 1990", {(1, 1)}, "kept"),
    ],
)
def test_doubtful_projections_are_dropped_and_counted(translation, links, reason):
    source = Document("in 1990", lang="en", timexes=(Timex(3, 7, "1990", "DATE", cir="1990"),))
    alignment = Alignment([(0, 2), (3, 7)], [(0, 2), (3, len(translation))], frozenset(links))
    tally = Counter()
    assert (project(source, translation, "de", alignment, tally) is None) == (reason != "kept")
    assert tally == {reason: 1}


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"en.txt": "One.\nTwo.\n"}, [], "en.txt:2: this line has no counterpart"),
        ({"links": "0-0 1-9\n"}, ["--alignments", "links"], "links:1: '1-9' is no link"),
        ({"links": "0-0\n0-0\n"}, ["--alignments", "links"], "links:2: there are 2 lines"),
        ({}, ["--source", "elvish"], "es.txt: unknown language 'elvish'"),
    ],
)
def test_bad_input_is_named_before_any_work(cli, files, tmp_path, change, options, message):
    files(PAPER | change)
    result = cli(*CALL, *options)
    assert result.exit_code
    assert result.stderr.startswith(message)
    assert not (tmp_path / "out").exists()


def test_eflomal_reaches_a_language_that_the_encoder_does_not_know(cli, files, tmp_path):
    people = {"Tom": "zorp", "Mary": "quim", "We": "vrak", "They": "blen"}
    verbs = {"left": "oxu", "sang": "ihe", "paid": "uka", "slept": "awo"}
    ends = {"yesterday": "glimt", "there": "snuv", "again": "drox", "alone": "pliw"}
    rows = [
        {"en": f"{a} {b} {c} .", "cy": f"{people[a]} {verbs[b]} {ends[c]} ."}
        for a, b, c in product(people, verbs, ends)
    ]
    files({"made-up.jsonl": "\n".join(json.dumps({"text": row}) for row in rows)})
    options = ["--source", "en", "--target", "cy", "--aligner", "eflomal", "-o", "out"]
    assert cli("project", "made-up.jsonl", *options).exit_code == 0
    found = Counter(
        t.text for d in read_documents(tmp_path / "out/cy-0000.jsonl") for t in d.timexes
    )
    assert found.most_common(1)[0][0] == "glimt"
