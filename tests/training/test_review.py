import json

import pytest

from heidelneural import Document, DocumentError, Timex
from heidelneural.cir.values import is_value
from heidelneural.training.labels import review, reviewed

TEXT = "Mars rose on Friday, 3 or 4 days after the third quarter."


def proposal(words, cir, confidence=0.5, **more):
    start = TEXT.index(words)
    return Timex(start, start + len(words), words, "DATE", cir=cir, confidence=confidence, **more)


@pytest.fixture
def passage():
    model = [
        proposal("Friday", "UNDEF-day-friday", 0.99, tense="FUTURE"),
        proposal("quarter", "2020"),
    ]
    timexes = review.propose(model, [proposal("Mars", "UNDEF-year-03")])
    document = Document(TEXT, "raw/en.jsonl:1", "en", "news", "2022-03-15", tuple(timexes))
    [chosen] = review.choose([document], 10, 0, 0)
    return chosen


def test_a_reader_writes_only_corrections_and_misses(passage):
    assert review.show(7, passage).startswith(
        "7 (2022-03-15) ⟦a:Mars=year-03⟧ rose on ⟦b:Friday=day-friday future⟧"
    )
    passages = {7: passage}
    lines = ["7a x", "7b past", "7 the third quarter = year-Q3 past END", "7 [3] or = for 3 day"]
    faults = review.correct(passages, [*lines, "7 Sunday = day-sunday", "7 4 days = P4", "8a x"])
    assert [fault.split(":")[0] for fault in faults] == [
        "7 Sunday = day-sunday",
        "7 4 days = P4",
        "8a x",
    ]
    assert [(t.text, review.written(t)) for t in passages[7].timexes] == [
        *(("Friday", "day-friday past"), ("3", "P3D"), ("the third quarter", "year-Q3 END past"))
    ]


def test_offsets_hold_no_text_and_come_back_with_the_right_text_alone(passage, files, tmp_path):
    row = reviewed.as_offsets(passage)
    assert "Friday" not in json.dumps(row)
    files({"raw/en.jsonl": f'{{"text": "other"}}\n{json.dumps({"text": TEXT})}\n'})
    [document] = reviewed.restore([("en", row)], tmp_path, values=False)
    assert [(t.text, t.cir) for t in document.timexes] == [(t.text, t.cir) for t in passage.timexes]
    with pytest.raises(DocumentError, match="not the text"):
        list(reviewed.restore([("en", row | {"row": 0})], tmp_path, values=False))


def test_a_near_copy_of_a_test_document_is_left_out(monkeypatch, tmp_path):
    shared = "The council met " + "again and " * 8 + "again"
    test = [Document(f"Short one. {shared}. The end")]
    monkeypatch.setattr(reviewed, "restore", lambda *_, **__: test)
    copy, other = Document(f"News\n{shared}. More"), Document("Short one. The council met.")
    assert list(reviewed.without_test_text(tmp_path, [copy, other])) == [other]


def test_no_document_of_the_test_set_is_trained_on_and_all_labels_are_well_formed():
    train, test = (
        [row for _, row in reviewed.read_offsets(reviewed.OFFSETS / n)] for n in ("train", "test")
    )
    assert not {(r["file"], r["row"]) for r in train} & {(r["file"], r["row"]) for r in test}
    assert all(is_value(label.split()[1]) for row in test for *_, label in row["timexes"])
    labels = {label for row in train for *_, label in row["timexes"]}
    assert all(review.read_written(0, "x", label).cir for label in labels)


def test_labels_are_read_again_only_where_a_model_disputes_them():
    friday, mars = proposal("Friday", "UNDEF-day-friday", 0.99), proposal("Mars", "2020", 0.95)
    unsure = proposal("Mars", "2020", 0.4)
    assert review.dispute([friday], [unsure, friday]) == ()
    assert review.dispute([friday], [mars, friday]) == (mars, friday)
    assert review.dispute([friday], []) == (friday,)
    assert review.dispute([friday], [proposal("Friday", "2020", 0.95)]) == (friday,)
