"""Write a document's sentences and tokens into a cassis CAS, in HeidelTime's or DKPro's types."""

from bisect import bisect_right

from cassis import Cas

from heidelneural.document import Document
from heidelneural.formats.uima import names

# DKPro's subtypes of POS have the names of the first version of Universal Dependencies.
_DKPRO_NAMES = {"CCONJ": "CONJ"}


def write_heideltime_units(cas: Cas, document: Document) -> None:
    """A token without a tag gets X: HeidelTime fails on none, and reads an empty one as a verb."""
    sentence, token = (cas.typesystem.get_type(name) for name in (names.SENTENCE, names.TOKEN))
    name, starts = document.id or "", [start for start, _ in document.sentences]
    for number, (start, end) in enumerate(document.sentences, 1):
        cas.add(sentence(begin=start, end=end, filename=name, sentenceId=number))
    for number, word in enumerate(document.tokens, 1):
        place = {"filename": name, "tokenId": number, "sentId": bisect_right(starts, word.start)}
        cas.add(token(begin=word.start, end=word.end, pos=word.pos or "X", **place))


def write_dkpro_units(cas: Cas, document: Document) -> None:
    types = cas.typesystem
    sentence, token = (types.get_type(name) for name in (names.DKPRO_SENTENCE, names.DKPRO_TOKEN))
    for start, end in document.sentences:
        cas.add(sentence(begin=start, end=end))
    for word in document.tokens:
        pos = None
        if word.pos:
            universal = word.universal_pos or ""
            subtype = f"{names.DKPRO_POS}_{_DKPRO_NAMES.get(universal, universal)}"
            kind = types.get_type(
                subtype if types.contains_type(subtype, True) else names.DKPRO_POS
            )
            pos = kind(
                begin=word.start, end=word.end, PosValue=word.pos, coarseValue=word.universal_pos
            )
            cas.add(pos)
        cas.add(token(begin=word.start, end=word.end, pos=pos, order=0))
