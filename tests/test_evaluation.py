import pytest

from heidelneural.document import Timex
from heidelneural.evaluation import errors, score


def date(start, end, value="2022", type="DATE"):
    return Timex(start, end, type=type, value=value)


def test_each_measure_counts_its_own_hits_over_all_documents():
    first = [date(0, 4), date(10, 14), date(20, 24)], [date(0, 4), date(9, 14, "1999")]
    second = [date(0, 4)], [date(1, 3, "P1Y", "DURATION"), date(8, 9), date(30, 31)]
    scores = score([first, second])
    assert (scores.gold, scores.system) == (4, 5)
    assert (scores.relaxed.precision, scores.relaxed.recall) == (60, 75)
    f1 = [measure.f1 for measure in (scores.strict, scores.relaxed, scores.type, scores.value)]
    assert f1 == pytest.approx([200 / 9, 600 / 9, 400 / 9, 200 / 9])


def test_nothing_to_score_gives_zeros():
    value = score([([], [])]).value
    assert (value.precision, value.recall, value.f1) == (0, 0, 0)


@pytest.mark.parametrize(
    ("gold", "system", "kinds"),
    [
        ([date(0, 4)], [date(0, 4)], []),
        ([date(0, 4)], [date(4, 8)], ["missed", "false"]),
        ([date(0, 9)], [date(5, 9), date(0, 4)], ["span", "false"]),
        ([date(5, 9), date(0, 4)], [date(0, 9)], ["span", "missed"]),
        ([date(0, 4)], [date(0, 4, "P1D", "DURATION")], ["type", "value"]),
    ],
)
def test_spans_pair_one_to_one_from_the_left(gold, system, kinds):
    assert [mistake.kind for mistake in errors(gold, system)] == kinds
