"""Patterns that spell a string from slots: the notation that the CIR grammar is written in.

One pattern gives a parser, a printer and the list of slot combinations that it allows, so the
three cannot drift apart. A reading that fills a slot twice is no reading.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

Filling = dict[str, str]
"""Slot name to token. Empty slots are left out."""

Shape = dict[str, frozenset[str]]
"""Slot name to the tokens allowed there, in any combination. Other slots are empty."""


@dataclass(frozen=True)
class Field:
    """One slot, with the token that each spelling stands for."""

    slot: str
    tokens: Mapping[str, str]


@dataclass(frozen=True)
class Either:
    """Any one of several patterns."""

    options: tuple[Pattern, ...]


Pattern = str | Field | Either | tuple["Pattern", ...]
"""A string is a literal and a tuple is a sequence."""


def either(*options: Pattern) -> Either:
    return Either(options)


def optional(*sequence: Pattern) -> Either:
    return Either(("", sequence))


def parse(pattern: Pattern, text: str, filled: Filling) -> Iterator[tuple[str, Filling]]:
    """Yield the rest of `text` and the filled slots for each way that `pattern` starts it."""
    if isinstance(pattern, str):
        if text.startswith(pattern):
            yield text[len(pattern) :], filled
    elif isinstance(pattern, Field):
        if pattern.slot not in filled:
            for spelling, token in pattern.tokens.items():
                if text.startswith(spelling):
                    yield text[len(spelling) :], {**filled, pattern.slot: token}
    elif isinstance(pattern, Either):
        for option in pattern.options:
            yield from parse(option, text, filled)
    elif not pattern:
        yield text, filled
    else:
        for rest, more in parse(pattern[0], text, filled):
            yield from parse(pattern[1:], rest, more)


def spell(pattern: Pattern, unused: Filling) -> Iterator[tuple[str, Filling]]:
    """Yield each text that `pattern` spells from some of the slots, with the slots left over."""
    if isinstance(pattern, str):
        yield pattern, unused
    elif isinstance(pattern, Field):
        if pattern.slot in unused:
            for spelling, token in pattern.tokens.items():
                if token == unused[pattern.slot]:
                    yield spelling, {s: t for s, t in unused.items() if s != pattern.slot}
    elif isinstance(pattern, Either):
        for option in pattern.options:
            yield from spell(option, unused)
    elif not pattern:
        yield "", unused
    else:
        for head, rest in spell(pattern[0], unused):
            for tail, left in spell(pattern[1:], rest):
                yield head + tail, left


def shapes(pattern: Pattern) -> list[Shape]:
    """List the slot combinations that `pattern` allows."""
    if isinstance(pattern, str):
        return [{}]
    if isinstance(pattern, Field):
        return [{pattern.slot: frozenset(pattern.tokens.values())}]
    if isinstance(pattern, Either):
        return [shape for option in pattern.options for shape in shapes(option)]
    found: list[Shape] = [{}]
    for part in pattern:
        tails = shapes(part)
        found = [head | tail for head in found for tail in tails if head.keys().isdisjoint(tail)]
    return found
