"""Give a document the sentences, tokens and tags that HeidelTime's rules read, with spaCy."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from heidelneural.document import Document, Token
from heidelneural.errors import SetupError
from heidelneural.heideltime.tagsets import heideltime_tag

if TYPE_CHECKING:
    from spacy.language import Language

BLANK = "blank"
"""In place of a pipeline's name: use the plain tokenizer, even if a pipeline is installed."""

# spaCy's own tokenizers for these need further packages.
_STAND_INS = {"ja": "zh", "th": "zh", "ko": "xx", "vi": "xx"}
_UNUSED = ("ner", "lemmatizer", "trainable_lemmatizer", "parser")
_SIZES = ("sm", "md", "lg", "trf")
_SURROGATE = re.compile("[\ud800-\udfff]")


@cache
def load_pipeline(code: str, model: str | None = None) -> Language:
    """Load the named pipeline, the smallest installed for the language, or a blank tokenizer."""
    import spacy

    if model is None:
        names = (f"{code}_core_{genre}_{size}" for size in _SIZES for genre in ("web", "news"))
        model = next(filter(spacy.util.is_package, names), BLANK)
    if model != BLANK:
        try:
            nlp = spacy.load(model, exclude=_UNUSED)
        except (OSError, ValueError, ImportError):
            raise SetupError(
                f"the spaCy pipeline {model!r} cannot be loaded. "
                f"Install it, or give --spacy-model {BLANK}."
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
    parsed = load_pipeline(code, model)(_SURROGATE.sub("\ufffd", document.text))
    sentences, tokens = [], []
    for sentence in parsed.sents:
        words = [
            Token(word.idx, word.idx + len(word), heideltime_tag(word, code), word.pos_ or None)
            for word in sentence
            if not word.is_space
        ]
        if words:
            sentences.append((words[0].start, words[-1].end))
            tokens += words
    return replace(
        document,
        sentences=document.sentences or tuple(sentences),
        tokens=document.tokens or tuple(tokens),
    )
