"""Turn a CIR into the slots that say it, and slots into their CIR."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache
from itertools import product

from heidelneural.cir.grammar import EASTERS, FROM_DAY, OFFSETS, PAD, SCALES, SLOTS, shapes
from heidelneural.cir.names import CALENDARS, DAY_PARTS, ERAS, HOLIDAYS, WEEKDAYS
from heidelneural.cir.types import OPEN, Cir, Duration, Function, Holiday, Nth, On, Point, Step

Filling = dict[str, str]
"""Slot name to token. Empty slots are left out. The `zone` is read from the text by code."""

_FRAMES = {offset: frame for frame, offset in OFFSETS.items()}
_COPIED = {"hour": 3, "minute": 1, "count": 2, "hundreds": 1, "fraction": 1}


def fillings(cir: Cir, timex_type: str) -> list[Filling]:
    """List the ways to write a CIR of that type, the plainest first.

    19:45 is also 7:45 pm, and a quarter to eight.
    """
    return [dict(each) for each in _fillings(cir, timex_type)]


def fitting(cir: Cir, timex_type: str, numbers: Collection[int]) -> Filling | None:
    """Give the filling that copies most of the numbers that the span holds."""
    written = set(map(str, numbers))

    def fit(filling: Filling) -> int:
        return sum(worth for slot, worth in _COPIED.items() if filling.get(slot) in written)

    return max(_fillings(cir, timex_type), key=fit, default=None)


@lru_cache(maxsize=65536)
def _fillings(cir: Cir, timex_type: str) -> tuple[Filling, ...]:
    try:
        parts = _duration_parts(cir) if isinstance(cir, Duration) else _point_parts(cir)
        found = [{k: v for part in way for k, v in part.items() if v} for way in product(*parts)]
    except (KeyError, ValueError, IndexError):
        return ()
    return tuple(each for each in found if allows(each, timex_type) and assemble(each) == cir)


def allows(filling: Mapping[str, str], timex_type: str) -> bool:
    """Tell whether the grammar has this combination of tokens."""
    masks, live = _shape_masks(timex_type), -1
    for slot in SLOTS:
        live &= masks.get((slot, filling.get(slot, PAD)), 0)
    return live != 0


@cache
def _shape_masks(timex_type: str) -> dict[tuple[str, str], int]:
    """Give, for each token of a slot, a bit for each shape that allows it."""
    by_set: dict[tuple[str, frozenset[str]], int] = {}
    empty = frozenset([PAD])
    for number, shape in enumerate(shapes(timex_type)):
        for slot in SLOTS:
            key = slot, shape.get(slot, empty)
            by_set[key] = by_set.get(key, 0) | 1 << number
    masks: dict[tuple[str, str], int] = {}
    for (slot, tokens), bits in by_set.items():
        for token in tokens:
            masks[slot, token] = masks.get((slot, token), 0) | bits
    return masks


def _plain(digits: str) -> str:
    return str(int(digits)) if digits.isdigit() else digits


def _amounts(amount: str) -> Iterator[Filling]:
    if amount in ("", "X"):
        yield {"count": amount}
        return
    for scale, size in (("", 1), *SCALES.items()):
        whole, _, fraction = f"{(Decimal(amount) / size).normalize():f}".partition(".")
        if whole != "0" or not scale:
            hundreds, count = divmod(int(whole), 100)
            high = str(hundreds or "")
            yield {"hundreds": high, "count": str(count), "fraction": fraction, "scale": scale}


def _duration_parts(cir: Duration) -> list[list[Filling]]:
    (amount, unit), *more = cir.parts
    filling = {"frame": "P", "unit": unit}
    for number, (count, smaller) in enumerate(more, 2):
        filling |= {f"count{number}": count, f"unit{number}": smaller}
    return [[filling], list(_amounts(amount))]


def _point_parts(cir: Point) -> list[list[Filling]]:
    date = {"frame": cir.origin, "unit": cir.unit, "era": cir.era, "zone": cir.zone}
    date |= {"part": _plain(cir.part), "day": _plain(cir.day), "weekday": cir.weekday}
    if cir.sign:
        date["frame"] = _FRAMES[cir.origin, cir.sign]
    elif cir.origin == OPEN:
        date |= {"frame": f"open-{cir.unit}", "unit": ""}
    if cir.part[1:].isdigit() and not cir.part.isdigit():
        date |= {"part": cir.part[0], "index": _plain(cir.part[1:])}
    date |= _year(cir) | _step(cir.step)
    return [[date], list(_amounts(cir.count)), list(_clocks(cir.time))]


def _year(cir: Point) -> Filling:
    if not cir.year.isdigit():
        return {"frame": "X"} if cir.year else {}
    whole = 2 if cir.origin else len(cir.year) if cir.era in (*ERAS, *CALENDARS) else 4
    if whole - len(cir.year) == 2:
        # The slot holds the ordinal, as the text does: "the 19th century" is 18.
        return {"unit": "century", "index": str((int(cir.year) + 1) % 100)}
    hundreds, year = divmod(int(cir.year.ljust(whole, "0")), 100)
    grain = {"unit": "decade"} if len(cir.year) < whole else {}
    return {"hundreds_of_year": str(hundreds or ""), "year": str(year)} | grain


def _step(step: Step | None) -> Filling:
    match step:
        case On(weekday):
            return {"weekday": weekday}
        case Nth(index, unit) if unit in WEEKDAYS:
            return {"step": "nth-weekday", "shift": str(index), "weekday": unit}
        case Nth(index, unit):
            return {"step": f"nth-{unit}", "shift": str(index)}
        case Holiday(name, shift):
            return {"step": name, "shift": str(shift)}
        case Function("WeekdayRelativeTo", (start, weekday, shift, counts), hint):
            _, month, day = start.split("-")
            return {
                **{"step": {b: a for a, b in FROM_DAY.items()}[counts], "shift": shift},
                **{"part": _plain(month), "day": _plain(day), "index": hint.lstrip("0")},
                "weekday": WEEKDAYS[int(weekday) - 2],  # HeidelTime's weeks begin on Sunday.
            }
        case Function(name, arguments, hint):
            return {"step": name, "shift": "".join(arguments[1:]), "index": hint.lstrip("0")}
    return {}


def _clocks(time: str) -> Iterator[Filling]:
    if time in ("", *DAY_PARTS):
        yield {"half": time}
        return
    hour, minute, *second = map(int, time.split(":"))
    ways = [(hour, {"minute": str(minute), "second": "".join(map(str, second))})]
    if not second:
        ways.append((hour + 1, {"minute": str(60 - minute), "clock": "to"}))
    for named, rest in ways:
        if not 0 < named <= 12:
            yield {"hour": str(named)} | rest
        yield {"hour": str(named % 12 or 12), "half": "pm" if 12 <= named < 24 else "am"} | rest


def assemble(filling: Mapping[str, str]) -> Cir:
    """Give the CIR of a filling that the grammar allows."""
    got = dict.fromkeys((*SLOTS, "zone"), "") | {k: v for k, v in filling.items() if v != PAD}
    frame, amount = got["frame"], _amount(got)
    if frame == "P":
        more = ((got[f"count{n}"], got[f"unit{n}"]) for n in (2, 3) if got[f"unit{n}"])
        return Duration(((amount, got["unit"]), *more))
    origin, sign = OFFSETS.get(frame, ("" if frame == "X" else frame, ""))
    unit = got["unit"] if origin else ""
    if frame.startswith("open-"):
        origin, unit = frame.split("-")
    part = got["part"].zfill(2) if got["part"].isdigit() else got["part"]
    if part in ("Q", "H", "W"):
        part += got["index"].zfill(2 if part == "W" else 1)
    point = Point(
        *(origin, unit, sign, amount, got["era"], _digits(got), part),
        day=got["day"].zfill(2) if got["day"] else "",
        time=_time(got),
        zone=got["zone"],
    )
    return _with_step(point, got)


def _amount(got: Filling) -> str:
    if got["count"] in ("", "X"):
        return got["count"]
    whole = 100 * int(got["hundreds"] or 0) + int(got["count"])
    number = Decimal(f"{whole}.{got['fraction']}0") * SCALES.get(got["scale"], 1)
    return f"{number.normalize():f}"


def _digits(got: Filling) -> str:
    if got["frame"] == "X":
        return "XXXX"
    if got["unit"] == "century" and not got["frame"]:
        return f"{(int(got['index']) - 1) % 100:02}"
    if not got["year"]:
        return ""
    width = 2 if got["frame"] else 1 if got["era"] not in ("", "BC") else 4
    digits = f"{100 * int(got['hundreds_of_year'] or 0) + int(got['year']):0{width}}"
    return digits[:-1] if got["unit"] == "decade" else digits


def _time(got: Filling) -> str:
    if not got["hour"]:
        return got["half"]
    hour, minute = int(got["hour"]), int(got["minute"])
    if got["half"]:
        hour = hour % 12 + 12 * (got["half"] == "pm")
    if got["clock"]:
        hour, minute = (hour - 1) % 24, 60 - minute
    return f"{hour:02}:{minute:02}" + (f":{int(got['second']):02}" if got["second"] else "")


def _with_step(point: Point, got: Filling) -> Point:
    name, weekday, hint = got["step"], got["weekday"], got["index"].zfill(2)
    if name in FROM_DAY:
        number = str((WEEKDAYS.index(weekday) + 1) % 7 + 1)
        arguments = (f"YEAR-{point.part}-{point.day}", number, got["shift"], FROM_DAY[name])
        return replace(point, part="", day="", step=Function("WeekdayRelativeTo", arguments, hint))
    if name in HOLIDAYS:
        return replace(point, step=Holiday(name, int(got["shift"])))
    if name.startswith("nth-"):
        return replace(point, step=Nth(int(got["shift"]), weekday or name.removeprefix("nth-")))
    if name:
        shift = (got["shift"],) if name in EASTERS else ()
        return replace(point, step=Function(name, ("YEAR", *shift), hint))
    if weekday and (point.day or point.part[1:].isdigit() or got["unit"]):
        return replace(point, step=On(weekday))
    return replace(point, weekday=weekday)
