import doctest
import pickle
import subprocess
import sys
from datetime import date, datetime
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from heidelneural import Document, DocumentError, SettingError, Timex

DCT = "2022-03-15"
TEXT = "😀 She arrived yesterday and will stay for 12 days."
RULES = {"spans": "heideltime", "normalizer": "heideltime"}


def pipeline(language="en", **config):
    nlp = spacy.blank(language)
    nlp.add_pipe("heidelneural", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline(dct=DCT)


def dated(nlp, dct, text="It rained yesterday."):
    doc = nlp.make_doc(text)
    doc._.dct = dct
    return doc


def timexes(doc, key="timexes"):
    return [span._.timex for span in doc.spans[key]]


def values(docs):
    return [timex.value for doc in docs for timex in timexes(doc)]


def test_the_manual():
    page = Path(__file__).parents[1] / "docs/spacy.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_spacy_finds_the_pipe_and_other_pipelines_pay_nothing():
    code = (
        "import sys, spacy\n"
        "assert spacy.blank('xx').has_factory('heidelneural')\n"
        "assert not spacy.tokens.Doc.has_extension('dct')\n"
        "print(*{'onnxruntime', 'py4j', 'cassis', 'babel', 'tokenizers'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (run.returncode, run.stdout.strip()) == (0, ""), run.stderr


def test_gives_the_taggers_timexes(nlp, tagger):
    doc = nlp(TEXT)
    assert timexes(doc) == tagger.tag(TEXT, DCT, language="en")
    assert [(span.text, span.label_, span.kb_id_) for span in doc.spans["timexes"]] == [
        ("yesterday", "DATE", "2022-03-14"),
        ("12 days", "DURATION", "P12D"),
    ]
    assert all(0 < timex.confidence <= 1 for timex in timexes(doc))
    assert doc[:2]._.timex is None


@pytest.mark.parametrize("text", ["", " \n", "The cat sat on the mat."])
def test_a_text_without_timexes_gets_an_empty_group(nlp, text):
    assert timexes(nlp(text)) == []


def test_each_doc_has_its_own_dct(nlp):
    dcts = ["2020-03-01", date(2021, 3, 1), datetime(2019, 1, 1, 12), None]
    docs = nlp.pipe((dated(nlp, dct) for dct in dcts), batch_size=3)
    assert values(docs) == ["2020-02-29", "2021-02-28", "2018-12-31", "2022-03-14"]


def test_each_doc_has_its_own_language_and_domain():
    nlp = pipeline("xx", **RULES)
    doc = dated(nlp, DCT, "Sie kam am 3. Mai 2019. Am 5. Mai ging sie.")
    doc._.timex_language, doc._.timex_domain = "de", "narrative"
    assert values([nlp(doc)]) == ["2019-05-03", "2019-05-05"]


def test_a_bad_doc_costs_only_itself(nlp):
    docs = [dated(nlp, dct) for dct in ("2020-03-01", "2020-02-30", "2021-03-01")]
    with pytest.raises(DocumentError, match="2020-02-30 is impossible"):
        list(nlp.pipe(docs))
    lenient, failed = pipeline(), []
    lenient.set_error_handler(lambda name, pipe, bad, error: failed.extend(bad))
    assert values(lenient.pipe(docs)) == ["2020-02-29", "2021-02-28"]
    assert failed == [docs[1]]


def test_a_wrong_setting_fails_when_the_pipe_is_added():
    with pytest.raises(SettingError, match="unknown domain 'poems'"):
        pipeline(domain="poems")


def test_two_timexes_in_one_token_keep_their_own_values(nlp):
    doc = Doc(nlp.vocab, ["In", "1990/1991"], [True, False])
    years = (Timex(3, 7, "1990", "DATE", "1990"), Timex(8, 12, "1991", "DATE", "1991"))
    nlp.get_pipe("heidelneural").set_annotations([doc], [Document(doc.text, timexes=years)])
    assert [span.text for span in doc.spans["timexes"]] == ["1990/1991"] * 2
    assert timexes(doc) == list(years)
    assert [(each.text, each.value) for each in timexes(nlp(doc))] == [("1990",) * 2, ("1991",) * 2]


def test_running_twice_adds_nothing_and_spans_can_be_moved(nlp):
    doc = nlp(nlp(TEXT))
    assert values([doc]) == ["2022-03-14", "P12D"]
    doc.ents = doc.spans["timexes"] = [doc.spans["timexes"][1]]
    assert values([doc]) == [ent._.timex.value for ent in doc.ents] == ["P12D"]


def test_rules_read_the_docs_own_tags_and_two_pipes_keep_apart():
    nlp = pipeline(dct=DCT, **RULES)
    nlp.add_pipe("heidelneural", "earlier", config=RULES | {"spans_key": "b", "dct": "2021-03-16"})

    def tagged(tag):
        words, tags = ["They", "put", "it", "in", "January"], ["PRP", tag, "PRP", "IN", "NNP"]
        return nlp(Doc(nlp.vocab, words, tags=tags, sent_starts=[True] + [False] * 4))

    assert values([tagged("VBD"), tagged("VBP")]) == ["2022-01", "2023-01"]
    assert timexes(tagged("VBD"), "b")[0].value == "2021-01"


def test_a_saved_pipeline_keeps_its_settings(tmp_path):
    pipeline(dct="2020-03-01", spans_key="when").to_disk(tmp_path / "nlp")
    doc = spacy.load(tmp_path / "nlp")("It rained yesterday.")
    assert timexes(doc, "when")[0].value == "2020-02-29"


def test_saved_docs_keep_their_timexes(nlp):
    doc = nlp(TEXT)

    def reloaded(**options):
        data = DocBin(docs=[doc], **options).to_bytes()
        return next(DocBin(**options).from_bytes(data).get_docs(spacy.blank("en").vocab))

    assert timexes(reloaded(store_user_data=True)) == timexes(doc)
    bare = reloaded()
    assert [span.kb_id_ for span in bare.spans["timexes"]] == ["2022-03-14", "P12D"]


def test_other_processes_give_the_same(nlp):
    expected = timexes(nlp(TEXT))
    assert [timexes(doc) for doc in nlp.pipe([TEXT] * 2, n_process=2, batch_size=1)] == [
        expected
    ] * 2
    assert timexes(pickle.loads(pickle.dumps(nlp))(TEXT)) == timexes(nlp(TEXT)) == expected
