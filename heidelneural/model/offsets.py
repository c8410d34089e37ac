"""Read "in three hours" as a time to come, where the sentence looks ahead.

The same words are a duration in "she won in three hours", and the rules that labelled most real
text know only that reading.
"""

import re
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache

from heidelneural.document import Timex
from heidelneural.errors import DocumentError
from heidelneural.settings import language_code

_UNITS = {"Y": "year", "M": "month", "W": "week", "D": "day", "TH": "hour", "TM": "minute"}
_DURATION = re.compile(r"P(T?)(\d{1,3})([YMWDH])")
# The present tense will do for hours, but not for "it is the worst storm in ten years".
_PRESENT, _FUTURE = 0.6, 0.9


def count_ahead(text: str, timex: Timex, language: str | None, future: float) -> Timex:
    """Turn a duration that follows the language's word for "in" into an offset from now."""
    read = _DURATION.fullmatch(timex.cir or "")
    if not read or read[1] + read[3] not in _UNITS or future < (_PRESENT if read[1] else _FUTURE):
        return timex
    if not (word := _word_for_in(language)):
        return timex
    before = re.compile(rf"\b{re.escape(word)}\s\Z", re.IGNORECASE)
    # "In the next two years" has a longer span, and stays a duration.
    bare = len(timex.text.split()) == 2
    if not (bare and (found := before.search(text, max(0, timex.start - 20), timex.start))):
        return timex
    return replace(
        timex,
        start=found.start(),
        text=text[found.start() : timex.end],
        type="TIME" if read[1] else "DATE",
        cir=f"UNDEF-this-{_UNITS[read[1] + read[3]]}-PLUS-{read[2]}",
    )


@lru_cache(maxsize=1024)
def _word_for_in(language: str | None) -> str | None:
    """Give what CLDR puts before the number of "in 5 hours", if "5 hours" alone lacks it."""
    from babel import UnknownLocaleError
    from babel.dates import format_timedelta

    try:
        ahead, plain = (
            format_timedelta(
                timedelta(hours=5), add_direction=each, locale=language_code(language or "")
            ).partition("5")
            for each in (True, False)
        )
    except (DocumentError, UnknownLocaleError, ValueError):
        return None
    word = ahead[0].strip()
    return word if ahead[1] and word[:1].isalpha() and word != plain[0].strip() else None
