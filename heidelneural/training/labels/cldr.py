"""Labelled dates, times and durations from CLDR, for languages without a phrasebook."""

import random
from datetime import date, time

from babel import Locale, UnknownLocaleError, dates, units

from heidelneural import cir
from heidelneural.cir.names import WEEKDAYS
from heidelneural.cir.short import expand
from heidelneural.document import Document, Timex
from heidelneural.training.labels.phrasebook import random_year

_SECONDS = {"year": 31536000, "month": 2592000, "week": 604800, "day": 86400, "hour": 3600}
_SKELETONS = {"yMMMM": "%Y-%m", "yMMM": "%Y-%m", "y": "%Y", "MMMMd": "UNDEF-year-%m-%d"}


def find_locale(language: str) -> Locale | None:
    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return None


def draw(locale: Locale, rng: random.Random) -> Document:
    """Draw one phrase, which is one timex."""
    text, short = rng.choices([_date, _amount, _name, _clock], [4, 4, 2, 1])[0](locale, rng)
    full = expand(short)
    return Document(
        text, timexes=(Timex(0, len(text), text, cir.natural_type(full) or "", cir=full),)
    )


def _date(locale: Locale, rng: random.Random) -> tuple[str, str]:
    day = date(random_year(rng), rng.randint(1, 12), rng.randint(1, 28))
    form = rng.choice([*_SKELETONS, "MMMMd", "medium", "long", "long", "full"])
    if form in _SKELETONS:
        return dates.format_skeleton(form, day, locale=locale), day.strftime(_SKELETONS[form])
    return dates.format_date(day, form, locale), day.isoformat()


def _amount(locale: Locale, rng: random.Random) -> tuple[str, str]:
    count, unit = rng.randint(1, rng.choice((12, 60))), rng.choice([*_SECONDS])
    word = rng.choice(("for", "for", "ago", "in"))
    if word == "for":
        unit = rng.choice((unit, unit, unit, "minute"))
        text = units.format_unit(count, f"duration-{unit}", locale=locale)
    else:
        seconds = count * _SECONDS[unit] * (-1 if word == "ago" else 1)
        text = dates.format_timedelta(seconds, unit, 10**6, add_direction=True, locale=locale)  # type: ignore[arg-type]
    return text, f"{word} {count} {unit}"


def _name(locale: Locale, rng: random.Random) -> tuple[str, str]:
    context = rng.choice(("format", "stand-alone"))
    if rng.random() < 0.5:
        month = rng.randint(1, 12)
        return locale.months[context]["wide"][month], f"UNDEF-year-{month:02}"
    day = rng.randrange(7)
    return locale.days[context]["wide"][day], f"UNDEF-day-{WEEKDAYS[day]}"


def _clock(locale: Locale, rng: random.Random) -> tuple[str, str]:
    clock = time(rng.randrange(24), rng.randrange(0, 60, 5))
    return dates.format_time(clock, "short", locale=locale), f"T{clock:%H:%M}"
