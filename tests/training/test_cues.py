import numpy as np
import pytest

from heidelneural import Document, Timex
from heidelneural.model.narrow.cues import ABSENT, SILENT, Cues
from heidelneural.model.narrow.lexicon import describe
from heidelneural.training.fit.narrow import cues
from heidelneural.training.fit.narrow.dataset import Dataset


@pytest.fixture(autouse=True)
def small_tables_and_no_noise(monkeypatch):
    for name in ("_FEWEST", "_NEW_FORM", "_WITHOUT"):
        monkeypatch.setattr(cues, name, 0)


def marked(language, word, kind="reviewed"):
    timex = Timex(0, len(word), word, "DATE")
    return Document(word, lang=language, timexes=(timex,), extra={"labels": kind})


def count(model, documents, old=None):
    data = Dataset(documents, model.splitter, model.config)
    return cues.Counted(data, describe(data.keys, model.splitter.subwords).stems, old or Cues({}))


def levels(model, tables, word, language):
    number = model.config["languages"].index(language) + 1 if language else 0
    stems = describe([word], model.splitter.subwords).stems
    return Cues.load(tables.arrays()).levels(stems, number)[0].tolist()


def test_a_time_word_counts_in_its_own_language_and_without_one(model):
    english = [Document("the estate", lang="en"), marked("en", "summer")]
    tables = count(model, [marked("it", "estate")] * 9 + english).cues
    italian, unknown = (levels(model, tables, "estate", code)[0] for code in ("it", None))
    assert italian >= unknown > levels(model, tables, "estate", "en")[0] == ABSENT


def test_a_new_form_has_the_cues_of_its_beginning(model):
    found = levels(model, count(model, [marked("en", "summer")]).cues, "summers", "en")
    assert found[0] == ABSENT < found[4]
    assert levels(model, Cues({}), "ox", "en")[1:] == [SILENT] * 7


@pytest.mark.parametrize(("kind", "known"), [("reviewed", False), ("synthetic", True)])
def test_a_real_word_does_not_give_its_own_label_away(model, kind, known):
    counted = count(model, [marked("en", "summer", kind)])
    level = counted.of(np.array([0]), np.array([1]), np.random.default_rng(0))[0, 0]
    assert (level > ABSENT) == known


def test_a_model_s_own_finds_vouch_for_nothing(model):
    tables = count(model, [marked("en", "summer"), marked("en", "estate", "confirmed")]).cues
    assert levels(model, tables, "estate", "en")[0] == ABSENT


def test_further_training_keeps_the_old_cues_and_adds_those_of_real_text(model):
    old = count(model, [marked("en", word) for word in ("summer", "winter", "yesterday")]).cues
    new = count(model, [marked("en", "sprint"), marked("en", "the", "synthetic")], old).cues
    known = [levels(model, new, word, "en")[0] > ABSENT for word in ("summer", "sprint", "the")]
    assert known == [True, True, False]
