import json
import shutil

import numpy as np
import pytest

from heidelneural import SetupError, Tagger, Timex
from heidelneural.model import folder as files
from heidelneural.model.encoder.patches import join_years
from heidelneural.model.encoder.markup import TAGS
from heidelneural.model.encoder.spans import WIDTH, Span, find_spans, windows
from heidelneural.model.weights import WordTable
from heidelneural.settings import DECODINGS


def test_each_token_in_focus_is_in_one_core(predictor):
    rng = np.random.default_rng(0)
    for density in (0.0, 0.01, 0.1, 1.0):
        tokens = predictor.splitter.split("".join(rng.choice(["a ", "b\n\n"], 900, p=[0.99, 0.01])))
        focus, covered = rng.random(len(tokens)) < density, np.zeros(len(tokens), int)
        for window in windows(tokens, focus, (12, 8)):
            assert window.start <= window.core.start < window.core.stop <= window.end
            assert window.end - window.start <= WIDTH
            covered[window.core] += 1
        assert covered.max() <= 1
        assert covered[focus].all()


@pytest.mark.parametrize(
    ("sentence", "span"),
    [
        ("The treaty was signed on {} March 1987 in Rome. ", "{} March 1987"),
        ("条约于1987年3月{}日在罗马签署。", "1987年3月{}"),
    ],
)
def test_no_timex_is_cut_or_doubled_in_a_text_of_many_windows_and_blocks(predictor, sentence, span):
    days = [number % 28 + 1 for number in range(450)]
    text = "".join(sentence.format(day) for day in days)
    found = predictor.predict(text)
    assert [timex.cir for timex in found] == [f"1987-03-{day:02}" for day in days]
    assert all(span.format(day) in timex.text for day, timex in zip(days, found, strict=True))
    assert [timex.cir for timex in predictor.predict(text, found)] == [t.cir for t in found]


@pytest.mark.parametrize(
    ("rows", "spans"),
    [
        ([(0, 1, 0), (0.6, 0, 0.4), (0.1, 0, 0.9), (1, 0, 0)], [(0, 3)]),
        ([(0, 1, 0), (0.9, 0, 0.1), (0.1, 0.9, 0), (0, 0, 1)], [(0, 1), (2, 4)]),
        ([(0, 1, 0), (0, 1, 0), (1, 0, 0), (0.7, 0.3, 0)], [(0, 1), (1, 2)]),
    ],
)
def test_a_span_s_words_are_chosen_together(predictor, rows, spans):
    chances = np.zeros((len(rows), TAGS), np.float32)
    chances[:, [0, 1, 5]] = rows
    found = find_spans(predictor.splitter.split("one two three four"), chances, 0.5)
    assert [(span.start, span.end) for span in found] == spans


@pytest.mark.parametrize("decoding", DECODINGS)
def test_each_decoding_reads_plain_expressions(predictor, decoding):
    text = "She left on 5 March 2020, stayed for three weeks and wrote yesterday."
    found = predictor.predict(text, decoding=decoding)
    assert [timex.cir for timex in found] == ["2020-03-05", "P3W", "UNDEF-last-day"]


def test_given_spans_keep_their_place_and_attributes_however_odd(predictor):
    text = "It took two days.   " + "word " * 100
    given = [
        Timex(0, 0),
        Timex(0, len(text), type="DATE"),
        Timex(8, 16, mod="APPROX"),
        Timex(18, 19),
    ]
    found = predictor.predict(text, given)
    assert [(t.start, t.end, t.mod) for t in found] == [(t.start, t.end, t.mod) for t in given]
    assert (found[2].type, found[2].cir) == ("DURATION", "P2D")


@pytest.mark.parametrize("text", ["", " \n\n ", "\u200b", "\x00\ud800"])
def test_a_text_without_words_has_no_timex(predictor, text):
    assert predictor.predict(text) == []
    assert len(predictor.predict(text, [Timex(0, 0)])) == 1


def test_four_bits_keep_a_vector_s_direction():
    table = np.random.default_rng(0).normal(0.5, 0.05, (3000, 64)).astype(np.float32)
    restored = WordTable.quantise(table)[np.arange(3000)]
    assert np.square(restored - table).mean() < 0.02 * table.var()


def test_the_bundled_model_is_small_and_holds_no_pickle():
    sizes = {path.name: path.stat().st_size for path in files.BUNDLED.iterdir()}
    assert sum(sizes.values()) < 75e6
    assert max(sizes.values()) < 50e6
    assert {name.split(".", 1)[1] for name in sizes} == {
        "json",
        "md",
        "json.xz",
        "safetensors",
        "onnx",
    }


def test_a_missing_newer_or_damaged_model_gets_one_line(tmp_path):
    with pytest.raises(SetupError, match="no model is there"):
        Tagger(model=tmp_path)
    (tmp_path / files.CONFIG).write_text(json.dumps({"format": 99, "version": "x"}))
    with pytest.raises(SetupError, match=r"format 99.*Upgrade"):
        Tagger(model=tmp_path)
    shutil.copy(files.BUNDLED / files.CONFIG, tmp_path)
    (tmp_path / files.TOKENIZER).write_bytes(b"cut short")
    with Tagger(model=tmp_path) as tagger, pytest.raises(SetupError, match=r"xz: damaged"):
        tagger.tag("today")


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [("April ", "2011", 1), ("April\n", "2011", 2), ("2010 ", "2011", 2), ("April ", "May", 2)],
)
def test_a_year_joins_the_month_before_it(predictor, first, second, count):
    tokens = predictor.splitter.split(first + second)
    edge = tokens.covering(0, len(first))[1]
    joined = join_years(tokens, [Span(0, edge, "DATE"), Span(edge, len(tokens), "DATE")])
    assert (len(joined), joined[0].start, joined[-1].end) == (count, 0, len(tokens))
