"""Give a document the sentences, tokens and tags that HeidelTime's rules read, with spaCy."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from heidelneural.document import Document, Token
from heidelneural.errors import SetupError

if TYPE_CHECKING:
    from spacy.language import Language

# spaCy's own tokenizers for these need further packages.
_STAND_INS = {"ja": "zh", "th": "zh", "ko": "xx", "vi": "xx"}
_UNUSED = ("ner", "lemmatizer", "trainable_lemmatizer", "parser")
# The languages whose spaCy tags are those of HeidelTime's rules.
_TAGGED = ("en", "de")


@cache
def load_pipeline(code: str, model: str | None = None) -> Language:
    """Load the named pipeline, an installed one for the language, or else a blank tokenizer."""
    import spacy

    if model is None and code in _TAGGED:
        installed = sorted(spacy.util.get_installed_models(), reverse=True)
        model = next((name for name in installed if name.startswith(f"{code}_core_")), None)
    if model is not None:
        try:
            nlp = spacy.load(model, exclude=_UNUSED)
        except OSError:
            raise SetupError(
                f"the spaCy pipeline {model!r} was not found. Install it or leave out --spacy-model."
            ) from None
    else:
        try:
            nlp = spacy.blank(_STAND_INS.get(code, code))
        except ImportError:
            nlp = spacy.blank("xx")
    if "senter" in nlp.disabled:
        nlp.enable_pipe("senter")
    elif not {"senter", "sentencizer"} & set(nlp.pipe_names):
        nlp.add_pipe("sentencizer")
    nlp.max_length = 2**31
    return nlp


def tokenize(document: Document, code: str, model: str | None = None) -> Document:
    """Fill in the sentences and tokens that the document lacks."""
    if document.sentences and document.tokens:
        return document
    parsed = load_pipeline(code, model)(document.text)
    tokens = tuple(
        Token(word.idx, word.idx + len(word), word.tag_ or None)
        for word in parsed
        if not word.is_space
    )
    sentences = tuple((sentence.start_char, sentence.end_char) for sentence in parsed.sents)
    return replace(
        document, sentences=document.sentences or sentences, tokens=document.tokens or tokens
    )
