from dataclasses import replace

import pytest
import spacy
from spacy.tokens import Doc

from heidelneural.document import Document, Token
from heidelneural.errors import SetupError
from heidelneural.heideltime.preprocess import BLANK, tokenize
from heidelneural.heideltime.tagsets import heideltime_tag

NOUNS, PAST, FUTURE = "NOUN Number=Plur", "VERB Tense=Past", "VERB Tense=Fut"


def test_sentences_and_tokens_leave_out_white_space():
    document = tokenize(Document("  It rained.\n\nWe left. \n"), "en", BLANK)
    assert document.sentences == ((2, 12), (14, 22))
    words = [document.text[token.start : token.end] for token in document.tokens]
    assert words == ["It", "rained", ".", "We", "left", "."]


def test_a_documents_own_sentences_and_tokens_stay():
    given = Document("A. B.", sentences=((0, 5),))
    assert tokenize(given, "en", BLANK).sentences == ((0, 5),)
    assert tokenize(replace(given, tokens=(Token(0, 2),)), "en", BLANK).tokens == (Token(0, 2),)


@pytest.mark.parametrize("code", ["ja", "ko", "th", "vi", "zh", "kln"])
def test_every_language_has_a_tokenizer(code):
    assert tokenize(Document("昨日 12。"), code, BLANK).tokens[-1].end == 6


def test_a_missing_pipeline():
    with pytest.raises(SetupError, match="pipeline 'en_none' cannot be loaded"):
        tokenize(Document("A."), "en", "en_none")


@pytest.mark.parametrize(
    ("model", "text", "values"),
    [
        ("en_core_web_sm", "In August they sent 2000 soldiers.", ["2021-08"]),
        ("de_core_news_sm", "Im August wurden 2000 Soldaten geschickt.", ["2021-08"]),
    ],
)
def test_an_installed_pipeline_gives_tense_and_rules_out_counts(tag, model, text, values):
    pytest.importorskip(model)
    assert [timex.value for timex in tag(text, model[:2], model=None).timexes] == values


# A sentence, its one telling word with a universal tag, and the values with and without that tag.
@pytest.mark.parametrize(
    ("code", "text", "word", "analysis", "tagged", "untagged"),
    [
        ("en", "It rained in August .", 1, PAST, ["2021-08"], ["2022-08"]),
        ("en", "It will rain in January .", 1, "AUX VerbForm=Fin", ["2023-01"], ["2022-01"]),
        ("de", "Es sind 2000 Soldaten .", 3, NOUNS, [], ["2000"]),
        ("fr", "Il pleuvait en août .", 1, "VERB Tense=Imp", ["2021-08"], ["2022-08"]),
        ("fr", "Il viendra en janvier .", 1, FUTURE, ["2023-01"], ["2022-01"]),
        ("fr", "Voici 2000 soldats .", 2, NOUNS, [], ["2000"]),
        ("it", "Lei venne in agosto .", 1, PAST, ["2021-08"], ["2022-08"]),
        ("es", "Ella llegará en enero .", 1, FUTURE, ["2023-01"], ["2022-01"]),
        ("es", "Hay 2000 soldados .", 2, NOUNS, [], ["2000"]),
        ("pt", "Ela chegará em janeiro .", 1, FUTURE, ["2023-01"], ["2022-01"]),
        ("nl", "Zij kwam in augustus .", 1, PAST, ["2021-08"], ["2022-08"]),
        ("ru", "Она приехала в августе .", 1, PAST, ["2021-08"], ["2022-08"]),
        ("ru", "Она приехала в 2010 году .", 4, "NOUN Number=Sing", ["2010"], ["2010"]),
        ("hr", "Ona će doći u siječnju .", 1, "AUX Tense=Pres", ["2023-01"], ["2022-01"]),
    ],
)
def test_the_rules_understand_mapped_tags(gateway, code, text, word, analysis, tagged, untagged):
    words = Doc(spacy.vocab.Vocab(lex_attr_getters={spacy.attrs.LOWER: str.lower}), text.split())

    def values():
        tokens = tuple(Token(w.idx, w.idx + len(w), heideltime_tag(w, code)) for w in words)
        document = Document(text, sentences=((0, len(text)),), tokens=tokens)
        return [
            t.value for t in gateway.tag(document, gateway.rules_for(code), "news", "2022-03-15")
        ]

    assert values() == untagged
    words[word].pos_, features = analysis.split()
    words[word].set_morph(features)
    assert values() == tagged
