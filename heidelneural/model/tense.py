"""Find the sentence whose words tell a timex's direction."""

import re

# A dot after a digit or a lone letter is mostly an ordinal's or an initial's.
_BREAK = re.compile(r"[.!?](?:(?<=[^\W\d]{2}.)|(?<=\W.))(?=\s)|。|！|？|।|۔|\n\s*\n")
_REACH = 300


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    low, high = max(0, start - _REACH), min(len(text), end + _REACH)
    low = max((match.end() for match in _BREAK.finditer(text, low, start)), default=low)
    high = next((match.start() for match in _BREAK.finditer(text, end, high)), high)
    return low, high
