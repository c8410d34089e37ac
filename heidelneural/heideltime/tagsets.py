"""Map spaCy's parts of speech to the tags that HeidelTime's rules test in each language.

The rules were written for TreeTagger and others, and test only a few tags: verbs for the tense, and
nouns, names, adjectives and numbers to tell "2000 soldiers" from a year. Other words keep their
universal tag.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Token

_PENN = {
    **{"NOUN": "NN", "plural": "NNS", "PROPN": "NNP", "ADJ": "JJ", "NUM": "CD"},
    **{"past": "VBD", "imperfect": "VBD", "participle": "VBN", "present": "VBZ"},
}
_SPANISH = {
    **{"NOUN": "NC", "plural": "NC", "PROPN": "NP", "NUM": "CARD", "participle": "VLadj"},
    **dict.fromkeys(("past", "imperfect", "present", "future"), "VLfin"),
}
_TAGS: dict[str, dict[str, str]] = {
    "ar": _PENN | {"PART": "RP"},
    "en": _PENN,
    "es": _SPANISH,
    "fr": {
        **{"NOUN": "NOM", "plural": "NOM", "PROPN": "NAM", "participle": "VER:pper"},
        **{
            "past": "VER:simp",
            "imperfect": "VER:impf",
            "present": "VER:pres",
            "future": "VER:futu",
        },
    },
    "de": {"NOUN": "NN", "plural": "NN", "ADJ": "ADJA", "CCONJ": "KON", "participle": "VVPP"},
    "hr": _PENN,
    "it": {
        **{"NOUN": "NOM", "plural": "NOM", "PROPN": "NPR", "participle": "VER:pper"},
        **{
            "past": "VER:remo",
            "imperfect": "VER:impf",
            "present": "VER:pres",
            "future": "VER:futu",
        },
    },
    "nl": {
        **{"NOUN": "nounsg", "plural": "nounpl", "ADJ": "JJ"},
        **{"past": "verbpastsg", "participle": "verbpapa", "present": "verbpressg"},
    },
    "pt": _SPANISH,
    # NN would make these rules drop every year before "года" or "году".
    "ru": {"plural": "NNS", "ADJ": "JJ", "past": "VVPP", "participle": "VVPP"},
    "vi": {"NOUN": "N", "plural": "N"},
    # The Chinese rules throw on MD, which is why no table gives that tag.
    "zh": _PENN,
}
# These rules know the future by an auxiliary that is tagged as a modal.
_FUTURE_AUXILIARIES = {
    "en": ("will", "would"),
    "et": ("saan", "saad", "saab", "saame", "saate", "saavad"),
    "hr": ("ću", "ćeš", "će", "ćemo", "ćete"),
}
_TENSES = {"Past": "past", "Imp": "imperfect", "Pres": "present", "Fut": "future"}


def heideltime_tag(word: Token, code: str) -> str | None:
    """Give the tag for the rules of the language with this ISO code; None if the word has none."""
    # spaCy's English and German pipelines use the rules' own tagsets, Penn and STTS.
    if code in ("en", "de") and word.tag_ and word.tag_ != word.pos_:
        return word.tag_
    if word.pos_ in ("AUX", "VERB") and word.lower_ in _FUTURE_AUXILIARIES.get(code, ()):
        return "MD"
    return _TAGS.get(code, {}).get(_word_class(word), word.pos_ or None)


def _word_class(word: Token) -> str:
    """Refine the universal tag by number and tense."""
    features = word.morph.to_dict()
    if word.pos_ == "NOUN" and features.get("Number") == "Plur":
        return "plural"
    if word.pos_ not in ("VERB", "AUX"):
        return word.pos_
    tense = _TENSES.get(features.get("Tense", ""), word.pos_)
    if features.get("VerbForm") == "Part":
        return word.pos_ if tense == "present" else "participle"
    return tense
