"""A set's value as an iCalendar recurrence rule (RFC 5545)."""

import re

from heidelneural.values import DAY, Length, Moment, parse_value

_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_IN_MONTHS = {"YEARLY": 12, "MONTHLY": 1}
_IN_SECONDS = {"WEEKLY": 7 * DAY, "DAILY": DAY, "HOURLY": 3600, "MINUTELY": 60, "SECONDLY": 1}
_ONCE = re.compile(r"(1[A-Za-z]*)?")
# TIMEX3 gives these the value of "every day".
_WORKING_DAYS = re.compile(r"weekday|work(ing )?day|business day|werktag|wochentag", re.IGNORECASE)


def rrule(value: str, freq: str | None, text: str) -> str | None:
    """Give the rule, unless it would have to guess, as when "twice a day" is."""
    if not _ONCE.fullmatch(freq or ""):
        return None
    typed = parse_value(value)
    if isinstance(typed, Length):
        rule = _every(typed)
    else:
        rule = _on(typed) if isinstance(typed, Moment) and typed.year == "XXXX" else None
    if rule and rule.startswith("DAILY") and "INTERVAL" not in rule and _WORKING_DAYS.search(text):
        rule = rule.replace("DAILY", f"WEEKLY;BYDAY={','.join(_WEEKDAYS[:5])}")
    return rule and f"FREQ={rule}"


def _every(length: Length) -> str | None:
    amount, units = (length.months, _IN_MONTHS) if length.months else (length.seconds, _IN_SECONDS)
    if not amount or (length.months and length.seconds):
        return None
    for name, size in units.items():
        if amount % size == 0:
            return name if amount == size else f"{name};INTERVAL={int(amount // size)}"
    return None


def _on(found: Moment) -> str | None:
    days = _days(found.part, found.day)
    clock = [int(field) for field in found.time.split(":") if field.isdigit()]
    if days is None or found.time.startswith("XX") or (found.time and not found.day):
        return None
    if clock[:1] == [24]:
        # Midnight at a day's end lies on the next day.
        if days != "DAILY":
            return None
        clock[0] = 0
    parts = zip(("HOUR", "MINUTE", "SECOND"), [*clock, 0, 0] if clock else [], strict=False)
    return days + "".join(f";BY{name}={number}" for name, number in parts)


def _days(part: str, day: str) -> str | None:
    if part == "WXX":
        named = {"WE": "SA,SU"} | {str(n): name for n, name in enumerate(_WEEKDAYS, 1)}
        return f"WEEKLY;BYDAY={named[day]}" if day in named else "WEEKLY"
    on_day = f";BYMONTHDAY={int(day)}" if day.isdigit() else ""
    if part.isdigit():
        return None if day == "XX" else f"YEARLY;BYMONTH={int(part)}{on_day}"
    if part == "XX":
        return "DAILY" if day == "XX" else f"MONTHLY{on_day}"
    return {"": "YEARLY", "QX": "MONTHLY;INTERVAL=3", "HX": "MONTHLY;INTERVAL=6"}.get(part)
