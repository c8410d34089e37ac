import numpy as np
import pytest

from heidelneural import cir
from heidelneural.document import TIMEX_TYPES
from heidelneural.model.encoder.predictor import shapes_of

VOCABULARY = cir.vocabulary()
SIZE = (len(cir.SLOTS), len(VOCABULARY))
PLACES = np.arange(len(cir.SLOTS))


def left_to_right(shapes, scores):
    chosen = []
    while len(chosen) < len(cir.SLOTS):
        chosen.append(shapes.next_token(scores, chosen))
    return np.array(chosen)


def spelled(tokens):
    return cir.join([VOCABULARY[token] for token in tokens])


def favouring(value):
    scores = np.full(SIZE, -10, np.float32)
    scores[PLACES, [VOCABULARY.index(token) for token in cir.split(value)]] = 0
    return scores


@pytest.mark.parametrize("timex_type", TIMEX_TYPES)
def test_any_scores_give_a_cir_of_the_type_and_each_search_is_best_by_its_measure(timex_type):
    rng, shapes = np.random.default_rng(0), shapes_of(timex_type, VOCABULARY)
    transitions = rng.normal(size=(SIZE[0] - 1, SIZE[1], SIZE[1])).astype(np.float32)
    for _ in range(25):
        scores = rng.normal(size=SIZE).astype(np.float32) * 3
        together, crf = shapes.simultaneous(scores), shapes.viterbi(scores, transitions)
        results = [together, crf, left_to_right(shapes, scores)]
        assert all(cir.is_valid(spelled(tokens), timex_type) for tokens in results)
        plain = [scores[PLACES, tokens].sum() for tokens in results]
        steps = [transitions[PLACES[:-1], tokens[:-1], tokens[1:]].sum() for tokens in results]
        assert plain[0] == max(plain)
        assert plain[1] + steps[1] == pytest.approx(max(np.add(plain, steps)))


def test_a_thirteenth_month_gives_way_to_the_next_best():
    scores = favouring("2020-12-05")
    scores[cir.SLOTS.index("SD3"), 13] = 1
    shapes = shapes_of("DATE", VOCABULARY)
    assert spelled(shapes.simultaneous(scores)) == "2020-12-05"
    assert spelled(left_to_right(shapes, scores)) == "2020-12-05"


def test_transitions_can_overturn_a_narrow_lead():
    scores, place = favouring("UNDEF-last-week"), cir.SLOTS.index("SD2")
    scores[place, VOCABULARY.index("month")] = -1
    transitions = np.zeros((SIZE[0] - 1, SIZE[1], SIZE[1]), np.float32)
    transitions[place - 1, VOCABULARY.index("last"), VOCABULARY.index("month")] = 2
    assert spelled(shapes_of("DATE", VOCABULARY).viterbi(scores, transitions)) == "UNDEF-last-month"
