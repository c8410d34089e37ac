"""Map the tags that the source's rules test to those that the target's tokens will have."""

import re

from spacy.tokens import Doc
from spacy.vocab import Vocab

from heidelneural.heideltime.tagsets import heideltime_tag

_CLASSES = (
    *(("NOUN", f"Number={number}") for number in ("Sing", "Plur")),
    *(("VERB", f"Tense={tense}") for tense in ("Past", "Imp", "Pres", "Fut")),
    ("VERB", "Tense=Past|VerbForm=Part"),
    *((pos, "") for pos in ("PROPN", "ADJ", "ADV", "NUM", "CCONJ", "ADP", "DET", "PRON")),
)
UNTAGGED = "X"


class TagMap:
    """Pairs the two languages' tags for the same class of words."""

    def __init__(self, source: str, target: str) -> None:
        pos, morphs = map(list, zip(*_CLASSES, strict=True))
        words = Doc(Vocab(), words=["word"] * len(pos), pos=pos, morphs=morphs)
        self._tags = [
            (heideltime_tag(word, source) or "", heideltime_tag(word, target) or "")
            for word in words
        ]

    def translate(self, pattern: str, *, exact: bool) -> list[str]:
        """Give the target's tags. If `exact`, give none that other classes of words have too."""
        try:
            tags = {new for old, new in self._tags if re.fullmatch(pattern, old)}
        except re.error:
            return []
        wider = {new for old, new in self._tags if not re.fullmatch(pattern, old)}
        return sorted(tags - wider if exact else tags)
