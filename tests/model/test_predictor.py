import json
import shutil

import numpy as np
import pytest

from heidelneural import Document, DocumentError, SetupError, Tagger, Timex
from heidelneural.model import folder as files
from heidelneural.model.candidates import Request
from heidelneural.model.weights import WordTable
from heidelneural.settings import DECODINGS
from heidelneural.training.labels.synthesize import Synthesizer


def predict(model, text, given=None, decoding=None):
    return model.predict([Request(text, None, given)], decoding)[0].timexes


@pytest.mark.parametrize(
    ("sentence", "span"),
    [
        ("The treaty was signed on {} March 1987 in Rome. ", "{} March 1987"),
        ("条约于1987年3月{}日在罗马签署。", "1987年3月{}"),
    ],
)
def test_no_timex_is_cut_or_doubled_in_a_text_of_many_windows_and_blocks(model, sentence, span):
    days = [number % 28 + 1 for number in range(450)]
    text = "".join(sentence.format(day) for day in days)
    found = predict(model, text)
    assert [timex.cir for timex in found] == [f"1987-03-{day:02}" for day in days]
    assert all(span.format(day) in timex.text for day, timex in zip(days, found, strict=True))
    assert [timex.cir for timex in predict(model, text, found)] == [t.cir for t in found]


@pytest.mark.parametrize("decoding", DECODINGS)
def test_each_decoding_reads_plain_expressions(model, decoding):
    text = "She left on 5 March 2020, stayed for three weeks and wrote yesterday."
    found = predict(model, text, decoding=decoding)
    assert [timex.cir for timex in found] == ["2020-03-05", "P3W", "UNDEF-last-day"]


def test_the_gate_keeps_most_plain_text_from_the_extractor(model, monkeypatch):
    read, extract = [], model._reader._extract
    monkeypatch.setattr(
        model._reader,
        "_extract",
        lambda inputs: read.append(len(inputs["gaps"])) or extract(inputs),
    )
    plain = "The council discussed parking, schools and the river with many residents. " * 20
    found = predict(model, f"{plain}It met again last Tuesday. {plain}")
    assert [timex.text for timex in found] == ["last Tuesday"]
    assert sum(read) < 30


def test_given_spans_keep_their_place_and_attributes_however_odd(model):
    text = "It took two days.   " + "word " * 100
    given = [
        Timex(0, 0),
        Timex(0, len(text), type="DATE"),
        Timex(8, 16, mod="APPROX"),
        Timex(18, 19),
    ]
    found = predict(model, text, given)
    assert [(t.start, t.end, t.mod) for t in found] == [(t.start, t.end, t.mod) for t in given]
    assert (found[2].type, found[2].cir) == ("DURATION", "P2D")


@pytest.mark.parametrize("text", ["", " \n\n ", "\u200b", "\x00\ud800"])
def test_a_text_without_words_has_no_timex(model, text):
    assert predict(model, text) == []
    assert len(predict(model, text, [Timex(0, 0)])) == 1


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
    (tmp_path / files.NUMBERS).write_bytes(b"cut short")
    with (
        Tagger(model=tmp_path) as tagger,
        pytest.raises(SetupError, match=r"numbers.json: damaged"),
    ):
        tagger.tag("today")


def test_a_result_never_depends_on_its_batch_or_on_what_came_before(tagger):
    drawn = [d for code in ("en", "zh", "th") for d in Synthesizer(code).documents(40, 0)]
    documents = [Document(d.text, lang=d.lang, dct="2022-03-15") for d in drawn]
    documents += [*drawn[:10], Document(" ".join(d.text for d in drawn * 3)), Document("")]
    fresh = Tagger(dct="2022-03-15")
    fresh.gateway = tagger.gateway
    alone = [fresh.process(document) for document in reversed(documents)][::-1]
    assert Tagger(dct="2022-03-15").borrow(tagger).process_batch(documents) == alone
    assert sum(len(document.timexes) for document in alone) > 200


def test_a_failure_in_a_batch_comes_after_the_documents_before_it(tagger):
    results = tagger.pipe([Document("In 1999."), Document("Today.", dct="soon"), Document("x")])
    assert next(results).timexes[0].value == "1999"
    with pytest.raises(DocumentError, match="soon"):
        next(results)


def test_dates_that_need_no_anchoring_start_no_jvm():
    with Tagger() as own:
        assert [t.value for t in own.tag("On 5 May 2001 it took two days.")] == [
            "2001-05-05",
            "P2D",
        ]
        assert own.gateway.jvm.pid is None
