"""Labelled dates, times and durations in all of CLDR's patterns."""

import random
import re
from datetime import date, time
from functools import cache

from babel import Locale, UnknownLocaleError, dates, units

from heidelneural import cir
from heidelneural.cir.names import WEEKDAYS
from heidelneural.cir.short import expand
from heidelneural.document import Document, Timex
from heidelneural.training.labels.phrasebook import random_year

_SECONDS = {"year": 31536000, "month": 2592000, "week": 604800, "day": 86400}
_SECONDS |= {"hour": 3600, "minute": 60, "second": 1}
_LENGTHS = ("full", "long", "medium", "short")
_DAYS = ("yMd", "yMEd", "yMMMd", "yMMMEd", "yMMMMd", "MMMd", "MMMEd", "MMMMd", "MMMMEd", "GyMMMd")
_PERIODS = ("y", "yM", "yMMM", "yMMMM", "yQQQ", "yQQQQ", "yQQQ", "yQQQQ")
_CLOCKS = ("hm", "Hm", "hms", "Hms", "h", "Bh", "Bhm")
VARIANTS = {
    "en": ("en_GB", "en_AU", "en_IN", "en_CA"),
    "de": ("de_AT", "de_CH"),
    "es": ("es_MX", "es_AR"),
    "fr": ("fr_CA", "fr_BE"),
    "pt": ("pt_PT",),
    "nl": ("nl_BE",),
    "zh": ("zh_Hant",),
    "sr": ("sr_Latn",),
    "ar": ("ar_SY", "ar_DZ", "ar_MA"),
}
"""Other regions and scripts whose spellings a language's texts have too."""

Phrase = tuple[str, str]


@cache
def find_locale(language: str) -> Locale | None:
    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return None


def draw(locale: Locale, rng: random.Random) -> Document:
    """Draw one phrase, which is one timex."""
    kinds = [day, period, day_and_clock, clock, offset, _length, _name]
    kind = rng.choices(kinds, [6, 2, 2, 2, 3, 2, 2])[0]
    if locale.language in VARIANTS and rng.random() < 0.3:
        locale = find_locale(rng.choice(VARIANTS[locale.language])) or locale
    text, short = kind(locale, rng)
    full = expand(short)
    return Document(
        text, timexes=(Timex(0, len(text), text, cir.natural_type(full) or "", cir=full),)
    )


def _pattern(locale: Locale, name: str, rng: random.Random) -> str:
    """Give a date's pattern of a length, or a skeleton's, or else that of a long date."""
    if name in _LENGTHS:
        return str(locale.date_formats[name].pattern)
    found = locale.datetime_skeletons.get(name)
    return str(found.pattern) if found else _pattern(locale, rng.choice(_LENGTHS), rng)


def _dated(locale: Locale, pattern: str, rng: random.Random) -> Phrase:
    fields = re.sub(r"'[^']*'", "", pattern)
    short_year, in_digits = re.search(r"(?<!y)yy(?!y)", fields), not re.search("MMM|LLL", fields)
    # Digits in another region's order must tell that order by themselves.
    first = 13 if in_digits and locale.territory else 1
    when = date(random_year(rng), rng.randint(1, 12), 1)
    when = when.replace(day=rng.randint(first, 28 if when.month == 2 else 30))
    year = f"century{when:%y}" if short_year else str(when.year) if "y" in fields else "year"
    part = (
        f"-Q{(when.month + 2) // 3}" if "Q" in fields else f"-{when:%m}" * bool({*"ML"} & {*fields})
    )
    return dates.format_date(when, pattern, locale), year + part + f"-{when:%d}" * ("d" in fields)


def day(locale: Locale, rng: random.Random) -> Phrase:
    return _dated(locale, _pattern(locale, rng.choice((*_LENGTHS, *_LENGTHS, *_DAYS)), rng), rng)


def period(locale: Locale, rng: random.Random) -> Phrase:
    return _dated(locale, _pattern(locale, rng.choice(_PERIODS), rng), rng)


def clock(locale: Locale, rng: random.Random) -> Phrase:
    skeleton = locale.datetime_skeletons.get(rng.choice((*_CLOCKS, "", "", "", "")))
    pattern = (skeleton or locale.time_formats[rng.choice(("short", "short", "medium"))]).pattern
    fields = re.sub(r"'[^']*'", "", pattern)
    minute = rng.choice((0, 30, rng.randrange(60), rng.randrange(60))) * ("m" in fields)
    # Midnight as "12 at night" ends a day as often as it begins one.
    when = time(rng.randrange("B" in fields and not minute, 24), minute, rng.randrange(60))
    spelled = f"T{when:%H:%M:%S}" if "s" in fields else f"T{when:%H:%M}"
    return dates.format_time(when, pattern, locale=locale), spelled


def day_and_clock(locale: Locale, rng: random.Random) -> Phrase:
    length = rng.choice(_LENGTHS)
    (its_day, when), (its_clock, at) = (
        _dated(locale, _pattern(locale, length, rng), rng),
        clock(locale, rng),
    )
    glue = str(locale.datetime_formats[length]).replace("'", "")
    return glue.format(its_clock, its_day), when + at


def _count(rng: random.Random) -> tuple[int, str]:
    unit = rng.choices([*_SECONDS], [3, 3, 3, 3, 2, 2, 1])[0]
    return rng.randint(1, rng.choice((3, 12, 12, 99))), unit


def offset(locale: Locale, rng: random.Random) -> Phrase:
    (count, unit), word = _count(rng), rng.choice(("ago", "in"))
    seconds, length = (
        count * _SECONDS[unit] * (-1 if word == "ago" else 1),
        rng.choice(("long", "long", "short")),
    )
    text = dates.format_timedelta(seconds, unit, 10**9, True, length, locale)  # type: ignore[arg-type]
    # A locale that lacks the pattern falls back to "-3 d".
    return (text, f"{word} {count} {unit}") if text[0] not in "+-" else day(locale, rng)


def _length(locale: Locale, rng: random.Random) -> Phrase:
    count, unit = _count(rng)
    return units.format_unit(count, f"duration-{unit}", locale=locale), f"for {count} {unit}"


def _name(locale: Locale, rng: random.Random) -> Phrase:
    context = rng.choice(("format", "stand-alone"))
    if rng.random() < 0.5:
        month = rng.randint(1, 12)
        return locale.months[context]["wide"][month], f"year-{month:02}"
    weekday = rng.randrange(7)
    return locale.days[context]["wide"][weekday], f"day-{WEEKDAYS[weekday]}"
