"""What an English sentence tells of its translations: whether they speak of time, and the tense."""

import re

from heidelneural.cir.names import MONTHS, WEEKDAYS
from heidelneural.document import Document

_AGE = re.compile(r"\w+[- ](years?|months?)[- ]olds?\b|\w+ years of age", re.I)
_WORDS = (
    *MONTHS[:2], *MONTHS[5:], "april", *WEEKDAYS, "jan", "feb", "aug", "sept?", "oct", "nov", "dec",
    "seconds", "minute", "hour", "day", "night", "week", "weekend", "fortnight", "month", "quarter",
    "year", "decade", "century", "centuries", "millenni(um|a)", "season", "spring", "summer",
    "autumn", "winter", "morning", "afternoon", "evening", "noon", "mid(day|night)", "overnight",
    "dawn", "dusk", "today", "tonight", "tomorrow", "yesterday", "now", "nowadays", "ago", "later",
    "earlier", "soon", "shortly", "recent(ly)?", "current(ly)?", "present(ly)?", "past", "future",
    "former(ly)?", "previously", "lately", "moment", "time", "o'clock", r"[ap]\.m", "pm", "bce?",
    "(hour|dai|night|week|month|quarter|year)ly", "annual(ly)?", "christmas", "easter", "halloween",
    "thanksgiving",
)  # fmt: skip
TIME_WORD = re.compile(
    rf"\b(?i:{'|'.join(_WORDS)})s?\b|\b(March|May|AD|[Ll]ast fall|[Tt]he fall|a second)\b"
    r"|\b(1\d|20)\d\d|\d0'?s\b|\d:\d\d|\d/\d|\d ?[ap]m\b|\b(at|At) \d"
)
FUTURE = re.compile(
    r"\b(will|won't|shall|going to|plans? to|(is|are) (expected|scheduled|due|set) to)\b|['’]ll\b"
)


def time_words(text: str) -> list[re.Match[str]]:
    """Find what may be part of a timex. A person's age is none."""
    return list(TIME_WORD.finditer(_AGE.sub(lambda age: " " * len(age[0]), text)))


def tense_of(sentence: Document) -> str | None:
    """Give PAST or FUTURE for a tagged English sentence with verbs of just one of them."""
    tags = {token.pos for token in sentence.tokens}
    if FUTURE.search(sentence.text):
        return None if "VBD" in tags else "FUTURE"
    return "PAST" if "VBD" in tags and not re.search(r"\bwould\b", sentence.text) else None


def is_present(sentence: Document) -> bool:
    """Tell whether all the verbs of a tagged English sentence speak of the present."""
    tags = {token.pos for token in sentence.tokens}
    perfect = "VBN" in tags and re.search(r"\b(has|have|had)\b|['’]ve\b", sentence.text)
    return bool(tags & {"VBZ", "VBP"}) and "VBD" not in tags and not perfect
