import json
from collections import Counter
from itertools import product

import numpy as np
import pytest
import torch

from heidelneural import Document, SettingError, Tagger, Timex
from heidelneural.model import folder as files
from heidelneural.model.candidates import Request
from heidelneural.model.encoder.markup import MASKED_SLOT, MASKED_TYPE
from heidelneural.model.encoder.predictor import Predictor
from heidelneural.model.encoder.spans import Span
from heidelneural.training.corpus import read_documents
from heidelneural.training.fit.crf import crf_loss
from heidelneural.training.fit.encoder import checkpoint
from heidelneural.training.fit.encoder import train as training
from heidelneural.training.fit.encoder.batches import Batches
from heidelneural.training.fit.encoder.dataset import Dataset
from heidelneural.training.fit.encoder.losses import losses
from heidelneural.training.fit.encoder.start import from_folder
from heidelneural.training.fit.export import export
from heidelneural.training.fit.recipe import Architecture, Schedule


@pytest.fixture(scope="module")
def small(tiny_encoder):
    return Architecture(str(tiny_encoder), extractor_layers=1, slot_layers=1)


@pytest.fixture(scope="module")
def trained(small, phrases, tmp_path_factory):
    folder, schedule = tmp_path_factory.mktemp("trained"), Schedule(100, 256, 2e-3)
    training.train(list(read_documents(phrases)), folder / "run", small, schedule)
    export(files.ModelFolder(folder / "run"), folder / "model")
    return folder


def test_an_untrained_encoder_learns_the_phrases(trained, phrases):
    predictor, right = Predictor.load(files.ModelFolder(trained / "model")), []
    for document in read_documents(phrases):
        found = predictor.predict([Request(document.text, None, document.timexes)])[0].timexes
        right += [new.cir == old.cir for new, old in zip(found, document.timexes, strict=True)]
    assert np.mean(right) > 0.3


def test_onnx_agrees_with_torch(trained):
    folder = files.ModelFolder(trained / "model")
    in_onnx = Predictor.load(folder)
    folder.config["exported"] = False
    outputs = []
    for predictor in (in_onnx, Predictor.load(folder)):
        tokens = predictor.splitter.split(
            "On 5 March 2020 it snowed.\n\nVor drei Tagen, um 17:30 Uhr"
        )
        reading = predictor.read(tokens, np.ones(len(tokens), bool))
        guesses = predictor.guess(reading, [Span(1, 5, "DATE"), Span(9, 11, "DURATION")])
        outputs.append((reading.chances, np.exp([guess.scores for guess in guesses])))
    for first, second in zip(*outputs, strict=True):
        np.testing.assert_allclose(first, second, atol=0.02)


def test_an_export_learns_tenses_from_parallel_text_and_training_keeps_them(
    cli, tagger, trained, phrases, tmp_path
):
    verbs = {"will go": "wird", "went": "war"}
    rows = [
        {"text": {"en": f"{name} {english} home.", "de": f"{name} {german} da."}}
        for name in ("He", "She", "Anna")
        for english, german in verbs.items()
    ]
    (tmp_path / "p.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert cli("export", trained / "model", "-o", "new", "--tenses", "p.jsonl").exit_code == 0
    assert cli("train", phrases, "--from", "new", "--steps", "1", "-o", "run").exit_code == 0
    own, given = Tagger(model=tmp_path / "run").borrow(tagger), (Timex(0, 6, type="DATE"),)
    texts = [Document(f"Montag {v} es.", domain="narrative", timexes=given) for v in verbs.values()]
    found = [result.timexes[0].tense for result in own.pipe(texts)]
    assert found == ["FUTURE", "PAST"]


def test_an_export_has_a_card_and_no_trace_of_the_machine(trained):
    assert "| 1 | 100 | 0 |" in (trained / "model" / files.CARD).read_text()
    for name in files.GRAPHS.values():
        assert b".py" not in (trained / "model" / name).read_bytes()


def test_an_interrupted_run_resumes_to_the_same_weights(small, phrases, tmp_path, monkeypatch):
    documents, schedule = list(read_documents(phrases)), Schedule(6, 64, masking=True, dropout=True)
    training.train(documents, tmp_path / "whole", small, schedule)
    save = checkpoint.save

    def save_and_stop(folder, model, optimizer, step):
        save(folder, model, optimizer, step)
        if step == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(training, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(checkpoint, "save", save_and_stop)
    with pytest.raises(KeyboardInterrupt):
        training.train(documents, tmp_path / "cut", small, schedule)
    with pytest.raises(SettingError, match="not empty"):
        training.train(documents, tmp_path / "cut", small, schedule)
    with pytest.raises(SettingError, match="other data"):
        training.train(documents[1:], tmp_path / "cut", small, schedule, resume=True)
    training.train(documents, tmp_path / "cut", small, schedule, resume=True)
    assert len({(tmp_path / n / files.WEIGHTS).read_bytes() for n in ("whole", "cut")}) == 1


def test_bfloat16_gives_nearly_the_same_losses(trained, phrases):
    model = from_folder(files.ModelFolder(trained / "run"))
    data = Dataset(list(read_documents(phrases)), model.splitter)
    batch, results = Batches(data, model.config, Schedule(1, 128)).draw(0), []
    for short in (False, True):
        torch.manual_seed(0)
        parts = losses(model.network.eval(), model.lexicon, model.config, batch, short)
        results.append({name: loss.item() for name, loss in parts.items()})
    assert results[1] != results[0]
    assert results[1] == pytest.approx(results[0], rel=0.05)


def test_the_paper_preset_trains_and_its_checkpoint_tags(cli, tiny_encoder, phrases, tmp_path):
    options = ["--preset", "paper", "--base", tiny_encoder, "--steps", 3, "--batch-tokens", 64]
    assert cli("train", phrases, "-o", "run", *options).exit_code == 0
    config = json.loads((tmp_path / "run" / files.CONFIG).read_text())
    assert (config["slot_layers"], config["decoding"]) == (12, "left-to-right")
    assert config["runs"][0]["curriculum"]
    assert config["runs"][0]["masking"]
    row = {"text": "for two days", "timexes": [{"start": 4, "end": 12, "type": "DURATION"}]}
    result = cli("tag", "-", "--from", "jsonl", "--model", "run", stdin=json.dumps(row))
    assert json.loads(result.stdout)["timexes"][0]["value"].startswith("P")


def test_training_goes_on_from_an_export_in_one_language(cli, trained, phrases, tmp_path):
    options = ["--from", trained / "model", "--language", "german", "--steps", 2]
    assert cli("train", phrases, "-o", "run", *options).exit_code == 0
    runs = json.loads((tmp_path / "run" / files.CONFIG).read_text())["runs"]
    assert [run["languages"] for run in runs] == ["de en", "de"]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--device", "cuda:99"], 2, "cannot be used"),
        (["--language", "sw"], 1, "no timex"),
        (["--base", "./nowhere/at/all"], 2, "Give --base"),
        (["--from", "nowhere"], 2, "no model is there"),
        (["--preset", "huge"], 2, "narrow, small, paper"),
    ],
)
def test_a_wrong_call_gets_one_line(cli, phrases, tmp_path, options, status, message):
    result = cli("train", phrases, "-o", "run", *options)
    assert (result.exit_code, len(result.stderr.splitlines())) == (status, 1)
    assert message in result.stderr
    assert not (tmp_path / "run").exists()


def batches(predictor, phrases, **switches):
    data = Dataset(list(read_documents(phrases)), predictor.splitter)
    return Batches(data, predictor.config, Schedule(100, **switches))


@pytest.mark.parametrize(("slips", "taught"), [(1, "UNDEF-this-week"), (2, "UNDEF-next-week")])
def test_a_lone_gold_slip_is_outvoted(predictor, slips, taught):
    def labelled(cir, labels):
        timex = Timex(0, 9, "this week", "DATE", cir=cir)
        return Document("this week", lang="en", timexes=(timex,), extra={"labels": labels})

    documents = [labelled("UNDEF-this-week", "synthetic")] * 5
    documents += [labelled("UNDEF-next-week", "gold")] * slips
    assert Dataset(documents, predictor.splitter).examples[-1].timex.cir == taught


def test_the_curriculum_grows_from_one_mask_to_all_in_the_first_half(predictor, phrases):
    drawn = batches(predictor, phrases, curriculum=True)
    counts = [
        {s.slots.count(MASKED_SLOT) for s in drawn.draw(step).spans} for step in (0, 25, 50, 99)
    ]
    assert counts == [{1}, {6}, {11}, {11}]


def test_masking_hides_value_span_type_and_context_in_the_paper_s_shares(predictor, phrases):
    drawn, seen = batches(predictor, phrases, masking=True), Counter()
    for batch in map(drawn.draw, range(40)):
        for span in batch.spans:
            if MASKED_SLOT in span.slots or span.opening == MASKED_TYPE:
                seen["value" if MASKED_SLOT in span.slots else "type"] += 1
            else:
                seen["span" if batch.words.keys() & range(span.start, span.end) else "context"] += 1
    shares = [seen[part] / seen.total() for part in ("value", "span", "type", "context")]
    assert shares == pytest.approx([0.70, 0.15, 0.10, 0.05], abs=0.025)


def test_the_crf_s_chances_add_up_to_one():
    torch.manual_seed(0)
    scores, transitions = torch.randn(1, 3, 4), torch.randn(2, 4, 4)
    paths = (torch.tensor([path]) for path in product(range(4), repeat=3))
    assert sum((-crf_loss(scores, path, transitions)).exp() for path in paths) == pytest.approx(1)


def test_a_folder_of_the_first_release_is_fine_tuned(
    cli, files, first_release_model, tmp_path, monkeypatch
):
    monkeypatch.setattr("heidelneural.training.fit.finetune.bundled_languages", lambda: ["en"])
    row = {"text": "It took two days.", "timexes": [{"start": 8, "end": 16, "value": "P2D"}]}
    files({"own.jsonl": json.dumps(row)})
    result = cli(
        "finetune", "own.jsonl", "--model", first_release_model, "--steps", 2, "-o", "mine"
    )
    assert result.exit_code == 0, result.stderr
    config = json.loads((tmp_path / "mine/model.json").read_text())
    assert (config["format"], config["exported"], len(config["runs"])) == (1, True, 2)
