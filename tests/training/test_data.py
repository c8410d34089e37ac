import json
import random
import re
from itertools import pairwise

import pytest

from heidelneural import Document, Timex, cir
from heidelneural.training.corpus import read_documents
from heidelneural.training.fit.encoder.dataset import IGNORED, Dataset
from heidelneural.training.labels import cldr
from heidelneural.training.labels.phrasebook import BUNDLED, Phrasebook
from heidelneural.training.labels.search import search
from heidelneural.training.labels.synthesize import Carrier, Synthesizer


@pytest.mark.parametrize("path", sorted(BUNDLED.glob("*.txt")), ids=lambda path: path.stem)
def test_each_line_of_a_phrasebook_gives_valid_labels(path):
    book, rng = Phrasebook(path), random.Random(0)
    for section, lines in book.lines.items():
        for line in lines:
            timexes = book.fill(section, line, rng).timexes
            assert all(cir.is_valid(timex.cir, timex.type) for timex in timexes)
            assert section != "negatives" or not timexes


@pytest.mark.parametrize("language", ["de", "ja", "kk"])
def test_synthesized_spans_stay_on_their_words(language):
    carriers = [Carrier("The long line of the carrier, with a comma in it, runs on.", "PAST")]
    documents = list(Synthesizer(language, carriers).documents(400, 0))
    assert documents == list(Synthesizer(language, carriers).documents(400, 0))
    assert all(d.text[t.start : t.end] == t.text for d in documents for t in d.timexes)
    assert any("carrier" in d.text and t.tense == "PAST" for d in documents for t in d.timexes)


def test_cldr_s_relative_phrases_point_the_right_way():
    rng = random.Random(0)
    drawn = [cldr.draw(cldr.find_locale("en"), rng).timexes[0] for _ in range(300)]
    ago = [timex for timex in drawn if re.search(r"[a-z]{4} ago$", timex.text)]
    assert ago
    for timex in ago:
        count, unit, _ = timex.text.split()
        assert timex.cir == f"UNDEF-this-{unit.rstrip('s')}-MINUS-{count}"


def test_synthesize_uses_only_carriers_without_time_words(cli, files, tmp_path):
    rows = [
        {"en": "The cat slept.", "de": "Die Katze schlief."},
        {"en": "He left today.", "de": "Er ging."},
    ]
    files({"both.jsonl": "\n".join(json.dumps({"text": row}) for row in rows)})
    assert (
        cli("synthesize", "-o", "out", "--language", "de=50", "--carriers", "both.jsonl").exit_code
        == 0
    )
    texts = [document.text for document in read_documents(tmp_path / "out/de.jsonl")]
    assert len(texts) == 50
    assert any("Katze" in text for text in texts)
    assert not any("r ging." in text for text in texts)
    assert "CLDR" in cli("synthesize", "-o", "other", "--language", "zzz").stderr


def test_label_gives_cirs_by_hand_written_and_automatic_rules_and_resumes(cli, files, tmp_path):
    files(
        {
            "raw/de.jsonl": '{"text": "Gestern dauerte es 48 Stunden."}',
            "raw/sv.jsonl": '{"text": "Den 5 mars 2020."}',
        }
    )
    assert cli("label", "raw", "-o", "weak").exit_code == 0
    (german,), (swedish,) = (
        read_documents(tmp_path / f"weak/{code}-0000.jsonl") for code in ("de", "sv")
    )
    assert [timex.cir for timex in german.timexes] == ["UNDEF-last-day", "PT48H"]
    assert ([timex.cir for timex in swedish.timexes], swedish.extra["labels"]) == (
        ["2020-03-05"],
        "weak",
    )
    assert "not empty" in cli("label", "raw", "-o", "weak").stderr
    assert (
        "other inputs or options"
        in cli("label", "raw", "-o", "weak", "--resume", "--seed", 1).stderr
    )
    (tmp_path / "weak/sv-0000.jsonl").unlink()
    lines = cli("label", "raw", "-o", "weak", "--resume").stderr.splitlines()
    assert [line[:9] for line in lines] == ["de: 0 new", "sv: 1 new"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("notes.txt", "Today.", "notes.txt: unknown language 'notes'. Give --language."),
        ("en.jsonl", '{"text": "a"}\n\n{"text": ', "en.jsonl:3: "),
        ("en.txt", b"caf\xe9", "Give a UTF-8 text file"),
    ],
)
def test_label_names_bad_input_before_it_starts(cli, files, tmp_path, name, content, message):
    files({name: content})
    assert message in cli("label", name, "-o", "weak").stderr
    assert not (tmp_path / "weak").exists()


def test_what_rules_probably_missed_is_left_out_of_the_loss(predictor):
    marked = Document("March", timexes=(Timex(0, 5, type="DATE"),), extra={"labels": "synthetic"})
    missed = [Document("in March", extra={"labels": kind}) for kind in ("weak", "gold")]
    data = Dataset([marked] * 9 + missed, predictor.splitter)
    weak, gold = (data.tags[a:b].tolist() for a, b in pairwise(data.edges[-3:]))
    assert (weak[0], weak[-1], set(gold)) == (0, IGNORED, {0})


@pytest.mark.parametrize(
    ("domain", "text", "words", "value", "found", "tense"),
    [
        ("news", "It rained yesterday.", "yesterday", "2022-03-14", "UNDEF-last-day", None),
        ("news", "Talks on Friday.", "Friday", "2022-03-18", "UNDEF-day-friday", "FUTURE"),
        ("news", "Talks in August.", "August", "2021-08", "UNDEF-year-08", "PAST"),
        ("news", "Talks on 4 May 2001.", "4 May 2001", "2001-05-04", "2001-05-04", None),
        (
            "narrative",
            "Two days later it fell.",
            "Two days later",
            "1812-06-14",
            "UNDEF-REF-day-PLUS-2",
            None,
        ),
        ("news", "It rained yesterday.", "yesterday", "1066-10-14", None, None),
    ],
)
def test_search_finds_the_cir_and_direction_behind_a_value(
    tagger, model, domain, text, words, value, found, tense
):
    text = f"12 June 1812. {text}"
    start = text.index(words)
    timexes = (
        Timex(0, 12, type="DATE", value="1812-06-12"),
        Timex(start, start + len(words), type="DATE", value=value),
    )
    document = Document(text, domain=domain, dct="2022-03-15", timexes=timexes)
    result = search(document, model, tagger.gateway).timexes[1]
    assert (result.cir, result.tense) == (found, tense)
