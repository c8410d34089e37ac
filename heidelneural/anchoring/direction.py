"""Decide whether "in April" or "on Sunday" lies before or after the creation time.

The model reads the sentence, but not the calendar. News speaks of near dates more than of far
ones, and leaves out the year most readily if it is the current one. A logistic regression, whose
weights are the model folder's, weighs the two.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

from heidelneural import cir
from heidelneural.anchoring import steps
from heidelneural.cir.names import WEEKDAYS
from heidelneural.cir.types import OPEN, Function
from heidelneural.document import Timex
from heidelneural.values import MONTHS_OF

UNFITTED = {"words": 1.0, "near weekday": 1.0, "near month": 1.0, "near day": 1.0, "this year": 1.0}
_THIS_WEEKEND = cir.Point("this", "week-WE")


def features(timex: Timex, setting: steps.Setting) -> dict[str, float] | None:
    """Describe an open date, or give None if the calendar has no two readings to choose from."""
    point = cir.point(timex.cir)
    if point is None or timex.future is None or not point.needs_direction:
        return None
    calendar = _calendar_features(point, setting)
    future = min(max(timex.future, 1e-12), 1 - 1e-12)
    return calendar and calendar | {
        "words": math.log(future / (1 - future)),
        "colloquial": float(setting.colloquial),
    }


def chance_of_future(
    timex: Timex, setting: steps.Setting, weights: Mapping[str, float]
) -> float | None:
    described = features(timex, setting)
    if described is None:
        return None
    total = sum(weights.get(name, 0.0) * value for name, value in described.items())
    return (1 + math.tanh(total / 2)) / 2


def choose_tense(timex: Timex, setting: steps.Setting, weights: Mapping[str, float]) -> str | None:
    """In a text of March, "in April" is next month unless the model is very sure of the past."""
    chance = chance_of_future(timex, setting, weights)
    if chance is None:
        return timex.tense
    return "FUTURE" if chance > 0.5 else "PAST"


def face(timex: Timex, setting: steps.Setting, weights: Mapping[str, float]) -> Timex:
    """Give a timex its tense. On a working day, a past "at the weekend" is the last one."""
    tense = choose_tense(timex, setting, weights)
    working_day = setting.today is not None and setting.today.weekday() < 5
    if tense == "PAST" and working_day and cir.point(timex.cir) == _THIS_WEEKEND:
        return replace(timex, cir=str(replace(_THIS_WEEKEND, origin="last")))
    return timex if tense == timex.tense else replace(timex, tense=tense)


def _calendar_features(point: cir.Point, setting: steps.Setting) -> dict[str, float] | None:
    today = setting.today
    if today is None or isinstance(point.step, Function):
        return None
    if point.sign:
        return {"either": 1.0}
    if point.origin == OPEN and point.weekday:
        ahead = (WEEKDAYS.index(point.weekday) - today.weekday()) % 7
        return {"weekday": 1.0, "near weekday": math.log((7 - ahead) / ahead)} if ahead else None
    if steps.base_of(replace(point, time=""), setting):
        away = [steps.distance(each, today) for each in steps.readings(point, setting)]
        back, on = [-n for n in away if n <= 0], [n for n in away if n >= 0]
        if not (back and on) or 0 in away:
            return None
        kind = "day" if point.unit == "month" else "month"
        found = {kind: 1.0, f"near {kind}": math.log(min(back) / min(on))}
        this_year = (today + timedelta(min(on))).year == today.year
        return found | {"this year": 1.0 if this_year else -1.0} if kind == "month" else found
    if point.part in MONTHS_OF and point.part != "WI":
        first, months = MONTHS_OF[point.part]
        last = first + months - 1
        if not first <= today.month <= last:
            nearness = ((today.month - last) % 12) / ((first - today.month) % 12)
            side = 1.0 if first > today.month else -1.0
            return {"month": 1.0, "near month": math.log(nearness), "this year": side}
    return None
