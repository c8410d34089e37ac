"""Decide whether "in April" or "on Sunday" lies before or after the creation time.

The model reads the sentence, but not the calendar. News speaks of near dates more than of far
ones, and leaves out the year most readily if it is the current one.
"""

import math
import re
from datetime import date

from heidelneural.cir.names import WEEKDAYS
from heidelneural.document import Timex

_PERIOD = re.compile(r"UNDEF-year-(0[1-9]|1[0-2]|Q[1-4]|H[12]|SP|SU|FA)(?:[-T].*)?")
_WEEKDAY = re.compile(rf"UNDEF-day-({'|'.join(WEEKDAYS)}).*")
_MONTHS = {
    **{f"{month:02}": (month, month) for month in range(1, 13)},
    **{f"Q{quarter}": (3 * quarter - 2, 3 * quarter) for quarter in range(1, 5)},
    **{"H1": (1, 6), "H2": (7, 12), "SP": (3, 5), "SU": (6, 8), "FA": (9, 11)},
}
_THIS_YEAR_ODDS = math.e


def choose_tense(timex: Timex, dct: str) -> str | None:
    """Weigh the model's chance against how near each reading is.

    In a text of March, "in April" is next month unless the model is very sure of the past.
    """
    odds = _odds_of_future(timex.cir or "", date.fromisoformat(dct[:10]))
    if timex.future is None or odds is None:
        return timex.tense
    return "FUTURE" if timex.future * odds > 1 - timex.future else "PAST"


def _odds_of_future(cir: str, today: date) -> float | None:
    """Give the odds from the calendar alone, or None if it has no two readings to choose from."""
    if weekday := _WEEKDAY.fullmatch(cir):
        ahead = (WEEKDAYS.index(weekday[1]) - today.weekday()) % 7
        return (7 - ahead) / ahead if ahead else None
    if period := _PERIOD.fullmatch(cir):
        first, last = _MONTHS[period[1]]
        if not first <= today.month <= last:
            nearness = ((today.month - last) % 12) / ((first - today.month) % 12)
            return nearness * _THIS_YEAR_ODDS ** (1 if first > today.month else -1)
    return None
