import json
from pathlib import Path

import numpy as np
import pytest

from heidelneural import Tagger
from heidelneural.model.encoder.markup import TAGS
from heidelneural.model.encoder.spans import WIDTH, find_spans, windows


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
    found = find_spans(predictor.splitter.split("1 2 3 4"), chances, 0.5)
    assert [(span.start, span.end) for span in found] == spans


def test_a_folder_of_the_first_release_gives_what_it_gave_then(tagger, first_release_model):
    """But for "12.05.1987", which it read as 5 May."""
    own = Tagger(model=first_release_model).borrow(tagger)
    for line in Path(first_release_model).with_suffix(".jsonl").read_text().splitlines():
        then = json.loads(line)
        now = own.tag(then["text"], then["dct"], language=then["lang"])
        assert [[t.start, t.end, t.cir, t.value] for t in now] == then["found"]
