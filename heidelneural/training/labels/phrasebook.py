"""Read a phrasebook and draw labelled phrases from it. docs/phrasebooks.md has the format."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, product
from pathlib import Path

from heidelneural import cir
from heidelneural.cir.names import MODS, MONTHS, SEASONS, WEEKDAYS
from heidelneural.cir.short import expand
from heidelneural.document import Document, Timex
from heidelneural.errors import DocumentError
from heidelneural.training.corpus import read_text
from heidelneural.training.labels.spelling import spell

BUNDLED = Path(__file__).parents[1] / "phrasebooks"
SECTIONS = ("phrases", "past", "future", "sentences", "negatives")
_CHOICE = re.compile(r"<([^<>]*)>")
_PLACEHOLDER = re.compile(
    r"\{(?P<key>(?P<name>\d+\.\.\d+|[^\W\d]\w*)(?:#\d+)?)"
    r"(?:\.(?P<form>n|name))?(?P<add>[+-]\d+)?(?::(?P<width>\d))?\}"
)
_SPAN = re.compile(r"\[([^\[\]|]*)\|([^\[\]|]*)(?:\|([^\[\]|]*))?\]")
_SPELLED = re.compile(r"@([\w-]+) (\d+)\.\.(\d+)")

Entry = tuple[str, str]


def roman(number: int) -> str:
    ones = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    return "X" * (number // 10) + ones[number % 10]


def random_year(rng: random.Random) -> int:
    return rng.randint(*rng.choices([(1900, 2039), (1500, 1899), (1000, 1499)], [7, 2, 1])[0])


def _count(rng: random.Random) -> int:
    if rng.random() < 0.15:
        return rng.choice((15, 20, 24, 30, 36, 45, 48, 72, 90, 100))
    return rng.randint(*rng.choices([(2, 12), (13, 99), (100, 999)], [13, 6, 1])[0])


def _big(rng: random.Random) -> int:
    return rng.choice((rng.randint(1, 40) * 100, rng.randint(100, 2100), rng.randint(100, 99999)))


def _between(low: int, high: int) -> Callable[[random.Random], int]:
    return lambda rng: rng.randint(low, high)


def _minute(rng: random.Random) -> int:
    return rng.choice((0, 30, rng.randrange(0, 60, 5), rng.randrange(60)))


_NUMBERS: dict[str, tuple[Callable[[random.Random], int], Callable[[int], Entry]]] = {
    "year": (random_year, lambda n: (f"{n}", f"{n}")),
    "oldyear": (_between(1, 999), lambda n: (f"{n}", f"{n:04}")),
    "yy": (_between(0, 99), lambda n: (f"{n:02}", f"{n:02}")),
    "d": (_between(1, 31), lambda n: (f"{n}", f"{n:02}")),
    "dd": (_between(1, 31), lambda n: (f"{n:02}", f"{n:02}")),
    "m": (_between(1, 12), lambda n: (f"{n}", f"{n:02}")),
    "mm": (_between(1, 12), lambda n: (f"{n:02}", f"{n:02}")),
    "h": (_between(0, 47), lambda n: (f"{n}" if n < 24 else f"{n - 24:02}", f"{n % 24:02}")),
    "h12": (_between(1, 11), lambda n: (f"{n}", f"{n:02}")),
    "h12m": (_between(1, 14), lambda n: (f"{min(n, 12)}", f"{min(n, 12) % 12:02}")),
    "min": (_minute, lambda n: (f"{n:02}", f"{n:02}")),
    "sec": (_between(0, 59), lambda n: (f"{n:02}", f"{n:02}")),
    "n": (_count, lambda n: (f"{n}", f"{n}")),
    "big": (_big, lambda n: (f"{n}", f"{n}")),
    "decade": (_between(170, 203), lambda n: (f"{n}0", f"{n}")),
    "dec": (_between(2, 9), lambda n: (f"{n}0", f"{n}")),
    "century": (_between(1, 21), lambda n: (f"{n}", f"{n - 1:02}")),
    "roman": (_between(1, 21), lambda n: (roman(n), f"{n - 1:02}")),
}


def _implied_value(name: str, position: int) -> str:
    if name.startswith(("num", "ord")):
        return str(position + 1)
    months = tuple(f"{n:02}" for n in range(1, 13))
    for prefix, values in (("month", months), ("weekday", WEEKDAYS), ("season", SEASONS)):
        if name.startswith(prefix) and position < len(values):
            return values[position]
    return ""


def read_label(start: int, text: str, short: str, flags: list[str], tense: str | None) -> Timex:
    """Make a timex of a CIR's short form and its flags. Raises `ValueError` for a bad one."""
    full = expand(short.strip())
    kind = "SET" if "SET" in flags else cir.natural_type(full)
    if kind is None or not cir.is_valid(full, kind):
        raise ValueError(f"{text!r} gets {full!r}, which is no {kind or 'valid'} CIR")
    named = dict(flag.split("=", 1) for flag in flags if flag.startswith(("quant=", "freq=")))
    for flag in flags:
        if flag != "SET" and flag not in MODS and flag.split("=")[0] not in named:
            raise ValueError(f"unknown flag {flag!r}")
    return Timex(
        start,
        start + len(text),
        text,
        kind,
        cir=full,
        mod=next((flag for flag in flags if flag in MODS), None),
        quant=named.get("quant"),
        freq=named.get("freq"),
        tense=tense,
    )


def _read_spans(marked: str, tense: str | None) -> Document:
    marked = re.sub(r" +", " ", re.sub(r" +\|", "|", re.sub(r"\[ +", "[", marked))).strip()
    text, timexes, done = "", [], 0
    for span in _SPAN.finditer(marked):
        text += marked[done : span.start()]
        timexes.append(read_label(len(text), span[1], span[2], (span[3] or "").split(), tense))
        text, done = text + span[1], span.end()
    text += marked[done:]
    if re.search(r"[\[\]{}<>|]", text) or not all(timex.text for timex in timexes):
        raise ValueError(f"stray or empty markup in {marked!r}")
    return Document(text, timexes=tuple(timexes))


def _spellings(text: str) -> list[str]:
    parts = [part.split("/") if n % 2 else [part] for n, part in enumerate(_CHOICE.split(text))]
    return ["".join(chosen) for chosen in product(*parts)]


@dataclass(frozen=True)
class Line:
    number: int
    weight: int
    template: str


class Phrasebook:
    """The word lists and templates of one language."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines: dict[str, list[Line]] = {section: [] for section in SECTIONS}
        self._words: dict[str, list[Entry]] = {}
        self._totals: dict[str, list[int]] = {}
        section, name = "", ""
        for number, line in enumerate(read_text(path).splitlines(), 1):
            if not line.strip() or line.startswith("#"):
                continue
            if line.startswith("=="):
                section = line[2:].strip()
            elif section == "words":
                if not line[0].isspace():
                    name, _, line = line.partition(":")
                self._add_words(name.strip(), line)
            elif section in SECTIONS:
                weight = re.match(r"(\d+)\* ", line)
                template = line[weight.end() :] if weight else line
                self.lines[section].append(Line(number, int(weight[1]) if weight else 1, template))
            else:
                raise DocumentError(
                    f"{path}:{number}: this line is in no known section. "
                    f"Use words, {', '.join(SECTIONS)}."
                )

    def _add_words(self, name: str, line: str) -> None:
        entries = self._words.setdefault(name, [])
        for entry in filter(str.strip, line.split(";")):
            if spelled := _SPELLED.fullmatch(entry.strip()):
                numbers = range(int(spelled[2]), int(spelled[3]) + 1)
                entries += [(spell(self.path.stem, spelled[1], n), str(n)) for n in numbers]
                continue
            text, _, value = entry.partition(" = ")
            entries.append((text.strip(), value.strip() or _implied_value(name, len(entries))))

    def has_list(self, name: str) -> bool:
        return name in self._words

    def numbers(self) -> list[tuple[str, int]]:
        """List each spelling of the number words in the lists named `num...` and `ord...`."""
        lists = (its for name, its in self._words.items() if name.startswith(("num", "ord")))
        return [
            (spelling.strip(), int(value))
            for entries in lists
            for text, value in entries
            if value.isdigit() and "{" not in text
            for spelling in _spellings(text)
        ]

    def plain_words(self, prefix: str) -> list[str]:
        """List the texts without placeholders in the lists whose name starts with `prefix`."""
        lists = (entries for name, entries in self._words.items() if name.startswith(prefix))
        return [
            text for entries in lists for text, _ in entries if not re.search(r"[<{\[]|^$", text)
        ]

    def draw(self, section: str, rng: random.Random) -> Document:
        """Draw one phrase or sentence of a section."""
        lines = self.lines[section]
        if section not in self._totals:
            self._totals[section] = list(accumulate(line.weight for line in lines))
        return self.fill(section, rng.choices(lines, cum_weights=self._totals[section])[0], rng)

    def fill(self, section: str, line: Line, rng: random.Random, tries: int = 20) -> Document:
        """Fill in one line. A draw such as 30 February is drawn again."""
        tense = section.upper() if section in ("past", "future") else None
        try:
            return _read_spans(self._expand(line.template, {}, rng), tense)
        except (ValueError, RecursionError) as error:
            if tries > 1:
                return self.fill(section, line, rng, tries - 1)
            raise DocumentError(f"{self.path}:{line.number}: {error}") from None

    def faults(self, rng: random.Random) -> list[str]:
        """Name the lines that often or always fail, apart from days that a month lacks."""
        found = {}
        for section, lines in self.lines.items():
            for line in lines * 40:
                try:
                    self.fill(section, line, rng, tries=1)
                except DocumentError as error:
                    if not re.search(r"-(02-3[01]|(0[469]|11)-31)", str(error)):
                        found[line.number] = str(error)
        return [found[number] for number in sorted(found)]

    def _expand(
        self, template: str, drawn: dict[str, Entry], rng: random.Random, as_value: bool = False
    ) -> str:
        template = _CHOICE.sub(lambda match: rng.choice(match[1].split("/")), template)

        def replace(match: re.Match[str]) -> str:
            if match["key"] not in drawn:
                drawn[match["key"]] = self._entry(match["name"], rng)
            text, value = drawn[match["key"]]
            before = template[: match.start()]
            if not as_value and before.rfind("|") <= before.rfind("]"):
                return text
            if match["form"] == "n":
                return str(WEEKDAYS.index(value) + 1)
            if match["form"] == "name":
                return MONTHS[int(value) - 1]
            if match["add"] or match["width"]:
                return str(int(value) + int(match["add"] or 0)).zfill(int(match["width"] or 0))
            return value

        return _PLACEHOLDER.sub(replace, template)

    def _entry(self, name: str, rng: random.Random) -> Entry:
        if name in self._words:
            text, value = rng.choice(self._words[name])
            drawn: dict[str, Entry] = {}
            return self._expand(text, drawn, rng), self._expand(value, drawn, rng, as_value=True)
        if name in _NUMBERS:
            draw, write = _NUMBERS[name]
            return write(draw(rng))
        if ".." in name:
            number = str(rng.randint(*map(int, name.split(".."))))
            return number, number
        raise ValueError(f"no list is named {name!r}")
