"""The columns that JSONL and tables compute from a timex's value."""

from heidelneural.document import Timex

COLUMNS = ("period_start", "period_end", "grain", "rrule")


def cells(timex: Timex) -> dict[str, str | None]:
    """Give them in the order of `COLUMNS`, with None for what is unknown or open."""
    start, end, grain = timex.period or (None, None, None)
    times = (each.isoformat() if each else None for each in (start, end))
    return dict(zip(COLUMNS, (*times, grain, timex.rrule), strict=True))
