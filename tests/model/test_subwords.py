import io
import random

import pytest
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from heidelneural.model.narrow.subwords import Subwords

SYLLABLES = ["ta", "ge", "mor", "gen", "é", "ß", "дня", "วัน", "ทำ", "ﬁ", "Jah", "re", "n", "s"]


def made_up(count, seed):
    rng = random.Random(seed)
    return ["".join(rng.choices(SYLLABLES, k=rng.randint(1, 12))) for _ in range(count)]


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    path, proto = tmp_path_factory.mktemp("subwords") / "pieces", io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(made_up(3000, 0)), model_writer=proto, vocab_size=150, minloglevel=2
    )
    path.write_bytes(proto.getvalue())
    Subwords.from_sentencepiece(path).save(path)
    return Subwords.load(path), SentencePieceProcessor(model_proto=proto.getvalue())


def test_words_are_cut_as_sentencepiece_cuts_them(both):
    ours, theirs = both
    words = [*made_up(1500, 1), "", "tagxen", "mor\u200cgen"]
    # Two cuts with the same subwords are equally likely.
    assert [*map(sorted, ours.encode(words))] == [*map(sorted, theirs.encode(words))]


def test_a_subword_is_found_by_its_text(both):
    ours, theirs = both
    assert ours.ids([theirs.id_to_piece(40), "none"]) == [40, 0]


def test_text_without_spaces_is_cut_between_its_characters(model):
    # The last vowel of "ทำ" is two characters to the subword model.
    text = "เขาทำงานเมื่อวาน"
    words = model.splitter.split(text)
    assert "".join(words.keys) == text
    assert "ทำงาน" in words.keys
