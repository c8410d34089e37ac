"""Read HeidelTime's regular expressions, list the strings they match, and write new ones."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby

from heidelneural.training.rules.text import LETTER, lower

REFERENCE = re.compile(r"%(re[a-zA-Z0-9]*)")
_ESCAPE = r"\\(?:u[0-9a-fA-F]{4}|[pP]\{\w+\}|.)"
_CLASS = rf"\[(?:{_ESCAPE}|\[[^\]]*\]|[^\]\\])+\]"
_OPENING = r"\((?:\?(?:<?[=!]|<\w+>|[a-zA-Z-]*:|>))?"
_TOKEN = re.compile(rf"{REFERENCE.pattern}|\(\?[a-zA-Z-]+\)|{_OPENING}|{_CLASS}|{_ESCAPE}|.", re.S)
_QUANTIFIER = re.compile(r"(?:([?*+])|\{(\d+)(,(\d*))?\})[?+]?")
_ASSERTION = re.compile(r"\\[bBAZz]|[$^]|\(\?(?:<?[=!]|[a-zA-Z-]+\))")
_MOST_STRINGS = 400

Branch = tuple["Node", ...]


@dataclass(frozen=True)
class Node:
    """A character, a class, a `%re` reference to a list, or a group of branches.

    `text` is as written, less the quantifier `times`. `chars` are the characters that it matches,
    if they are few. `number` is that of its capturing group: a reference is one too.
    """

    text: str
    chars: frozenset[str] | None = None
    branches: tuple[Branch, ...] = ()
    reference: str | None = None
    number: int | None = None
    times: str = ""
    least: int = 1
    most: int | None = 1

    @property
    def is_assertion(self) -> bool:
        return bool(_ASSERTION.match(self.text))

    def walk(self) -> Iterator[Node]:
        """Yield it and all that is in it, except in assertions."""
        if not self.is_assertion:
            yield self
            for branch in self.branches:
                for node in branch:
                    yield from node.walk()


def parse(pattern: str) -> Node:
    """Give the pattern as one group."""
    numbers = count(1)

    def group(position: int) -> tuple[tuple[Branch, ...], int]:
        branches: list[list[Node]] = [[]]
        while (token := _TOKEN.match(pattern, position)) and token[0] != ")":
            position = token.end()
            if token[0] == "|":
                branches.append([])
                continue
            node = Node(token[0], reference=token[1], number=_number(token[0], numbers))
            if re.fullmatch(_OPENING, token[0]):
                inside, position = group(position)
                node = replace(node, text=pattern[token.start() : position], branches=inside)
            elif not node.reference:
                node = replace(node, chars=_chars(token[0]))
            if times := _QUANTIFIER.match(pattern, position):
                node, position = _repeated(node, times), times.end()
            branches[-1].append(node)
        return tuple(map(tuple, branches)), position + 1

    return Node(f"(?:{pattern})", branches=group(0)[0])


def _number(token: str, numbers: Iterator[int]) -> int | None:
    return next(numbers) if re.fullmatch(r"%re\w*|\((\?<\w+>)?", token) else None


def _repeated(node: Node, times: re.Match[str]) -> Node:
    if times[1]:
        least, most = int(times[1] == "+"), 1 if times[1] == "?" else None
    else:
        least = int(times[2])
        most = (int(times[4]) if times[4] else None) if times[3] else least
    return replace(node, times=times[0], least=least, most=most)


def _chars(token: str) -> frozenset[str] | None:
    if token == "." or token.startswith("[^"):
        return None
    chars = ""
    inside = token[1:-1] if len(token) > 1 and token[0] == "[" else token
    for item in re.findall(rf"{_ESCAPE}|[^\\]-[^\\]|.", inside, re.S):
        if item in (r"\d", r"\s"):
            chars += "0123456789" if item == r"\d" else " "
        elif re.fullmatch(r"\d-\d", item):
            chars += "".join(map(chr, range(ord(item[0]), ord(item[2]) + 1)))
        elif re.fullmatch(r"\\u....", item):
            chars += chr(int(item[2:], 16))
        elif re.fullmatch(r"\\?[^a-zA-Z]|.", item, re.S):
            chars += item[-1]
        else:
            return None
    return frozenset(map(lower, chars))


def count_groups(pattern: str) -> int:
    numbers = count()
    for token in _TOKEN.finditer(pattern):
        _number(token[0], numbers)
    return next(numbers)


def written(branch: Iterable[Node]) -> str:
    return "".join(node.text + node.times for node in branch)


def has_letters(node: Node) -> bool:
    return any(LETTER.match(char) for inner in node.walk() for char in inner.chars or ())


def joined(firsts: Collection[str], seconds: Collection[str]) -> frozenset[str]:
    """Give each first with each second, or the shortest of them if there are very many."""
    both = {first + second for first in firsts for second in seconds}
    return frozenset(sorted(both, key=lambda text: (len(text), text))[:_MOST_STRINGS])


def strings(branch: Iterable[Node], lists: Mapping[str, Sequence[str]]) -> frozenset[str]:
    r"""List what the nodes match, in lower case. An open ending such as `\S*` is left off."""
    found = frozenset([""])
    for node in branch:
        if node.is_assertion:
            continue
        once = node.chars or frozenset()
        lines = lists.get(node.reference or "", ())
        for inner in (*node.branches, *((parse(line),) for line in lines)):
            once |= strings(inner, {} if lines else lists)
        repeated, every = frozenset([""]), set[str]()
        for times in range((node.most or max(node.least, 1)) + 1):
            if times >= node.least:
                every |= repeated
            repeated = joined(repeated, once)
        found = joined(found, every)
    return found


def inline(lines: Iterable[str]) -> str:
    """Write the lines of a list as branches that capture nothing."""
    return _TOKEN.sub(lambda token: "(?:" if token[0] == "(" else token[0], "|".join(lines))


def spell(phrases: Iterable[str], *, capitals: bool = True) -> str:
    """Write a pattern for the phrases: `maj` and `maja` give `[Mm]aja?`."""
    return _tree(sorted({tuple(_pieces(phrase, capitals)) for phrase in phrases}))


def _pieces(phrase: str, capitals: bool) -> Iterator[str]:
    for before, char in zip(f" {phrase}", phrase, strict=False):
        if capitals and before in " .-" and char.islower() and len(char.upper()) == 1:
            yield f"[{char.upper()}{char}]"
        else:
            yield f"\\{char}" if char in r".^$*+?()[]{}|\"" else char


def _tree(phrases: Sequence[tuple[str, ...]]) -> str:
    branches = [
        first + _tree([phrase[1:] for phrase in alike])
        for first, alike in groupby(filter(None, phrases), key=lambda phrase: phrase[0])
    ]
    optional = "?" if branches and () in phrases else ""
    body = "|".join(branches)
    # HeidelTime turns a space into a class and a plus, so a space needs brackets to be optional.
    is_bare = len(branches) < 2 and (not optional or (body != " " and _TOKEN.fullmatch(body)))
    return (body if is_bare else f"(?:{body})") + optional
