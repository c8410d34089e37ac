"""The typed CIR. `str` gives its spelling, which `cir.parse` reads back.

A point is a base that HeidelTime can anchor, and at most one step on the result: "Wednesday last
week" is `UNDEF-last-week on(wednesday)`.
"""

from dataclasses import dataclass

from heidelneural.cir.names import DATE_UNITS, MONTHS, TIME_UNITS, WEEKDAYS

DEICTIC = ("this", "last", "next")
CHAINED = ("REF", "REFUNIT")
VAGUE = ("PAST", "PRESENT", "FUTURE")
OPEN = "open"

_LETTERS = {name: letter for units in (DATE_UNITS, TIME_UNITS) for letter, name in units.items()}


@dataclass(frozen=True, slots=True)
class On:
    """The weekday of a week, or the weekday that a day without a month must fall on."""

    weekday: str

    def __str__(self) -> str:
        return f" on({self.weekday})"


@dataclass(frozen=True, slots=True)
class Nth:
    """The nth day, week, weekend, month or weekday of a period. The last is -1."""

    index: int
    unit: str

    def __str__(self) -> str:
        return f" nth({self.index}, {self.unit})"


@dataclass(frozen=True, slots=True)
class Holiday:
    """A day of a year by its name, or so many days from it."""

    name: str
    shift: int = 0

    def __str__(self) -> str:
        return f" holiday({self.name}, {self.shift})" if self.shift else f" holiday({self.name})"


@dataclass(frozen=True, slots=True)
class Function:
    """One of HeidelTime's own holiday functions. `hint` is a month that steers its stock year."""

    name: str
    arguments: tuple[str, ...]
    hint: str = "00"

    def __str__(self) -> str:
        return f"-{self.hint}-00 funcDateCalc({self.name}({', '.join(self.arguments)}))"


Step = On | Nth | Holiday | Function


@dataclass(frozen=True, slots=True)
class Point:
    """A date or time. Fields hold their spelling, and are empty where the CIR says nothing.

    `origin` tells where it is counted from:

        ""                     `era` and `year` name it: 1987, 198, 19, XXXX, or none of a calendar
        open                   the `unit` is left out: the year, month, century or a weekday's week
        this, last, next       the creation time, in `unit`s, or to the `part` or `weekday` named
        REF, REFUNIT           the date last spoken of
        PAST, PRESENT, FUTURE  nowhere in particular

    `part` is a month, season, quarter, half or week of the year, or FY.
    """

    origin: str = ""
    unit: str = ""
    sign: str = ""
    count: str = ""
    era: str = ""
    year: str = ""
    part: str = ""
    day: str = ""
    weekday: str = ""
    step: Step | None = None
    time: str = ""
    zone: str = ""

    @property
    def is_relative(self) -> bool:
        """Whether its value depends on the creation time or on earlier dates."""
        return self.origin not in VAGUE if self.origin else not self.year

    @property
    def needs_direction(self) -> bool:
        """Whether it may mean the last such date or the next."""
        if self.origin == OPEN:
            return self.unit != "century"
        return self.sign == "EITHER" or not (self.origin or self.year)

    @property
    def month(self) -> int | None:
        return int(self.part) if self.part.isdigit() else None

    @property
    def steps(self) -> float:
        """How many units it lies from its origin. Both ways count as ahead."""
        count = float(self.count or 0) * (-1 if self.sign == "MINUS" else 1)
        return {"last": -1.0, "next": 1.0}.get(self.origin, count)

    def __str__(self) -> str:
        named = self.origin in DEICTIC and not self.unit
        fields = (self.day,) if named else (self.part, self.day)
        if self.weekday and not self.origin:
            fields = (self.part, str(WEEKDAYS.index(self.weekday) + 1))
        # HeidelTime writes Z and whole hours into the value, and knows no other zone.
        plain = self.zone in ("", "Z") or (len(self.zone) == 3 and self.zone[0] in "+-")
        return (
            self._head()
            + "".join(f"-{field}" for field in fields if field)
            + str(self.step or "")
            + (f"T{self.time}" if self.time else "")
            + (self.zone if plain else f" zone({self.zone})")
        )

    def _head(self) -> str:
        if not self.origin:
            return self.era + self.year
        if self.origin in VAGUE:
            return f"{self.origin}_REF"
        if self.origin == OPEN:
            return f"UNDEF-day-{self.weekday}" if self.weekday else f"UNDEF-{self.unit}{self.year}"
        name = self.unit or self.weekday or (MONTHS[self.month - 1] if self.month else self.part)
        offset = f"-{self.sign}-{self.count}" if self.sign else ""
        return f"UNDEF-{self.origin}-{name}{offset}"


@dataclass(frozen=True, slots=True)
class Duration:
    """Amounts, each a number or X, with their units from the largest down."""

    parts: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        days, clock = (
            "".join(n + _LETTERS[unit] for n, unit in self.parts if unit in units.values())
            for units in (DATE_UNITS, TIME_UNITS)
        )
        return f"P{days}T{clock}" if clock else f"P{days}"


Cir = Point | Duration
