import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from heidelneural import Document, SettingError, Tagger, Timex
from heidelneural.cir.grammar import SLOTS
from heidelneural.model import folder as files
from heidelneural.model.candidates import Request
from heidelneural.model.loading import load_model
from heidelneural.model.narrow.layout import BEGIN, INSIDE, OUTSIDE
from heidelneural.training.corpus import read_documents, write_documents
from heidelneural.training.fit import tense
from heidelneural.training.fit.narrow import state
from heidelneural.training.fit.narrow import train as narrow
from heidelneural.training.fit.narrow.batches import Batches
from heidelneural.training.fit.narrow.dataset import SOMEWHERE, Dataset
from heidelneural.training.fit.narrow.targets import IGNORED, slot_tokens, within_sight
from heidelneural.training.fit.recipe import Narrow, Schedule
from heidelneural.training.fit.scoring import score_cirs
from heidelneural.training.fit.tense import Tensed, label_directions
from heidelneural.training.labels.confirm import confirm

TINY = Narrow(width=48, neighbour_width=24, code_width=16, dilations=(1, 2), slot_layers=1)


@pytest.fixture(scope="module", autouse=True)
def few_number_words():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(state, "number_names", lambda: {"en": {"two": 2}})
        yield


@pytest.fixture(scope="module")
def trained(phrases, tmp_path_factory):
    folder, lines = tmp_path_factory.mktemp("narrow") / "run", []
    documents, schedule = list(read_documents(phrases)), Schedule(150, 1024, 6e-3)
    narrow.train(documents, folder, TINY, schedule, held_out=documents, report=lines.append)
    return folder, lines


def test_a_new_model_learns_the_phrases_and_scores_itself(trained, phrases):
    scores = score_cirs(load_model(files.ModelFolder(trained[0])), list(read_documents(phrases)))
    assert scores.value.f1 > 60
    assert trained[1][-1].endswith(f"CIR F1 {scores.value.f1:.1f}")


def test_the_bundled_model_s_graphs_agree_with_torch(model):
    folder = files.ModelFolder()
    folder.config["exported"] = False
    request = Request("On 5 March 2020 it snowed.\n\nVor drei Tagen, um 17:30 Uhr, 昨天", "de")
    in_onnx, in_torch = (each.predict([request])[0].timexes for each in (model, load_model(folder)))
    assert [t.cir for t in in_onnx] == [t.cir for t in in_torch] != []
    assert [t.confidence for t in in_onnx] == pytest.approx(
        [t.confidence for t in in_torch],
        abs=0.03,  # The graph multiplies in 8 bits.
    )


def test_an_export_learns_tenses_and_fits_its_confidence(
    cli, tagger, trained, phrases, tmp_path, monkeypatch
):
    monkeypatch.setattr(tense, "bundled_languages", lambda: ["fr"])
    verbs = {"will go": "wird", "went": "war"}
    rows = [
        {"text": {"en": f"{name} {english} home.", "de": f"{name} {german} da."}}
        for name in ("He", "She", "Anna")
        for english, german in verbs.items()
    ]
    (tmp_path / "p.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert "Add --tenses" in cli("export", trained[0], "-o", "new", "--directions", phrases).stderr
    ahead = Timex(0, 6, type="DATE", cir="UNDEF-next-day")
    write_documents(
        tmp_path / "d.jsonl", [Document("Morgen soll es.", lang="de", timexes=(ahead,))]
    )
    options = ["--tenses", "p.jsonl", "--directions", "d.jsonl", "--calibrate", phrases]
    assert cli("export", trained[0], "-o", "new", *options).exit_code == 0
    folder = files.ModelFolder(tmp_path / "new")
    assert sum(folder.config["calibration"][n] for n in ("certainty", "with direction")) > 0
    assert Tagger(model=folder.path).min_confidence == folder.config["min_confidence"] > 0
    assert b".py" not in (folder.path / "slots.onnx").read_bytes()
    given = [Timex(0, 6, type="DATE")]
    found = load_model(folder).predict(
        [Request(f"Montag {v} es.", "de", given) for v in (*verbs.values(), "soll")]
    )
    assert found[2].future(given[0], 0.5) > 0.9
    assert found[0].future(given[0], 0.5) > 0.5 > found[1].future(given[0], 0.5)
    french = [Request(f"Samedi il {verb}.", "fr", given) for verb in ("partira", "est parti")]
    ahead, behind = (each.future(given[0], 0.5) for each in load_model(folder).predict(french))
    assert ahead > 0.5 > behind


def test_an_interrupted_run_ends_with_the_same_weights_and_can_be_lengthened(
    phrases, tmp_path, monkeypatch
):
    documents = list(read_documents(phrases))
    schedule = Schedule(6, 128, curriculum=True, masking=True, crf=True)
    narrow.train(documents, tmp_path / "whole", TINY, schedule)
    save = narrow._save

    def save_and_stop(*arguments):
        save(*arguments)
        if arguments[-1] == 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(narrow, "_CHECKPOINT_SECONDS", 0)
        patch.setattr(narrow, "_save", save_and_stop)
        narrow.train(documents, tmp_path / "cut", TINY, schedule)
    with pytest.raises(SettingError, match="other data"):
        narrow.train(documents[1:], tmp_path / "cut", TINY, schedule, resume=True)
    narrow.train(documents, tmp_path / "cut", TINY, schedule, resume=True)
    assert len({(tmp_path / n / files.WEIGHTS).read_bytes() for n in ("whole", "cut")}) == 1
    narrow.train(documents, tmp_path / "cut", TINY, replace(schedule, steps=9), resume=True)
    assert files.ModelFolder(tmp_path / "cut").version == "checkpoint-9"


@pytest.mark.parametrize(
    ("label", "high", "low", "frame"),
    [
        ("196", [], [60], "open-century"),
        ("196", [19], [60], "-"),
        ("1995", [], [95], "open-century"),
    ],
)
def test_a_century_that_the_words_lack_is_not_taught(label, high, low, frame):
    tokens = slot_tokens(label, "DATE", frozenset(high), frozenset(low))
    assert tokens[SLOTS.index("frame")] == frame


@pytest.mark.parametrize(
    ("label", "seen", "taught"),
    [
        ("1781-03-09", [9, 8], "UNDEF-year-03-09"),
        ("1781-03-09", [9, 81], "1781-03-09"),
        ("1781", [], "1781"),
        ("BC0044-03-15", [15], "BC0044-03-15"),
    ],
)
def test_a_year_that_is_out_of_sight_is_not_taught(label, seen, taught):
    assert within_sight(label, seen) == taught


@pytest.mark.parametrize(
    ("label", "tense", "domain", "direction"),
    [
        ("UNDEF-next-week", None, "news", "AHEAD"),
        ("UNDEF-this-day-MINUS-3", None, "news", "BEHIND"),
        ("UNDEF-day-friday", "PAST", "news", "BEHIND"),
        ("2022-04", None, "news", "AHEAD"),
        ("2021-12-24", None, "news", "BEHIND"),
        ("2021", None, "news", None),
        ("2022-03", None, "news", None),
        ("UNDEF-day-friday", None, "news", None),
        ("UNDEF-this-week", None, "news", None),
        ("2021-12", None, "narrative", None),
    ],
)
def test_timexes_of_known_direction_label_their_own_sentence(label, tense, domain, direction):
    timex = Timex(20, 24, type="DATE", cir=label, tense=tense)
    document = Document("It rained. It is on THEN. So", None, "en", domain, "2022-03-15", (timex,))
    wanted = [Tensed(" It is on THEN", direction, (10, 14))] if direction else []
    assert list(label_directions([document])) == wanted


def labelled(text, labels, *timexes, **extra):
    return Document(text, lang="en", timexes=timexes, extra={"labels": labels} | extra)


def test_careless_sources_teach_only_what_they_know(model):
    marked = labelled("yesterday", "synthetic", Timex(0, 9, type="DATE"))
    others = [labelled("rain fell yesterday", kind) for kind in ("weak", "reviewed")]
    others.append(labelled("rain since yesterday", "spans", Timex(5, 20)))
    data = Dataset([marked] * 9 + others, model.splitter, model.config)
    tags = sorted(
        data.tokens["tags"][a + 1 : b].tolist() for a, b, *_ in data.documents if b - a == 3
    )
    assert tags == [[IGNORED, IGNORED], [IGNORED, SOMEWHERE], [OUTSIDE, OUTSIDE]]


def test_a_bare_phrase_gets_real_neighbours_and_keeps_its_tags(model):
    timex = Timex(4, 12, "two days", "DURATION", cir="P2D")
    plain = labelled("the cat sat on the mat and looked at the old dog", "plain")
    data = Dataset(
        [labelled("for two days", "synthetic", timex, bare=True), plain],
        model.splitter,
        model.config,
    )
    batch = Batches(data, Schedule(1, 1024)).draw(0)
    words = np.array(data.keys)[batch.tokens["words"]]
    assert {tuple(words[a:b]) for a, b, *_ in batch.spans} == {("two", "days")}
    assert {tuple(batch.tokens["tags"][a:b]) for a, b, *_ in batch.spans} == {(BEGIN, INSIDE)}
    assert len({tuple(words[first:last]) for *_, first, last in batch.spans}) > 10


def test_confirming_keeps_what_the_model_agrees_with(cli, model, tmp_path):
    text = "The cat left on 5 May 2001 and stayed for three weeks."
    rules = (
        Timex(4, 7, "cat", "DATE", cir="PAST_REF"),
        Timex(16, 26, type="DATE", cir="2001-05-05"),
    )
    tally = Counter()
    [found] = confirm([labelled(text, "weak", *rules)], model, tally)
    assert [timex.cir for timex in found.timexes] == ["2001-05-05", "P3W"]
    assert found.extra["doubtful"] == [[4, 7]]
    write_documents(tmp_path / "en.jsonl", [Document(text)])
    assert "2 taken from the model" in cli("confirm", "en.jsonl", "-o", "out").stderr
