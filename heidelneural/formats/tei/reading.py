"""The text of a TEI file as one reads it, and where each of its characters stands in the XML."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from heidelneural.formats.inline import Edge
from heidelneural.formats.safexml import Element
from heidelneural.formats.tei.elements import INLINE, UNREAD, name_of

_WORDS = re.compile(r"[^ \t\r\n]+(?: [^ \t\r\n]+)*")
_BREAKS = ("lb", "pb", "cb", "gb")
_HYPHENS, _ONLY_HYPHENS = "-‐=", "¬⸗\xad"
_CHOOSING = ("choice", "app", "rdgGrp")
_PREFERRED = ("corr", "reg", "expan", "lem")
BLOCK = "\n\n"


class Run(NamedTuple):
    """Characters that follow each other here from `start`, and in the XML's text from `raw`.

    `edge` is the index of the next edge of markup.
    """

    start: int
    raw: int
    length: int
    edge: int


class Reading:
    """White space is collapsed, and a blank line parts blocks. Of alternatives, one is read.

    Notes follow the text, so that none interrupts a date. `extents` has the span of each element
    with text, less its notes. `opening` and `closing` have the indices of its edges.
    """

    def __init__(self, raw: str, edges: Sequence[Edge]) -> None:
        self._raw, self._edges = raw, edges
        self.runs: list[Run] = []
        self.extents: dict[Element, tuple[int, int]] = {}
        self.opening = {edge.node: n for n, edge in enumerate(edges) if edge.opens}
        self.closing = {edge.node: n for n, edge in enumerate(edges) if not edge.opens}
        self.notes: list[Element] = []
        self._pieces: list[str] = []
        self._length, self._gap, self._joined = 0, "", False
        self._unbegun: list[Element] = []
        self._chosen: dict[Element, Element] = {}
        self._read(0, len(edges))
        for note in self.notes:  # It grows by the notes in notes.
            self._gap, self._joined = BLOCK, False
            self._read(self.opening[note], self.closing[note] + 1)
        self.text = "".join(self._pieces)

    def run_at(self, offset: int) -> int:
        """Give the index of the run that holds a character, or of the last one before it."""
        return bisect_right(self.runs, offset, key=lambda run: run.start) - 1

    def parent_at(self, edge: int) -> Element:
        """Give the element whose text lies before an edge."""
        _, opens, node = self._edges[edge]
        return node.getparent() if opens else node

    def _read(self, first: int, stop: int) -> None:
        index, inside = first, list[Element]()
        while index < stop:
            _, opens, node = self._edges[index]
            name = name_of(node)
            if name:
                self._cross(name, node, index)
            if not opens:
                self._close(inside.pop())
            elif name == "note" and index > first:
                self.notes.append(node)
                index = self.closing[node]
            elif self._is_unread(name, node):
                index = self.closing[node]
            else:
                inside.append(node)
                self._unbegun.append(node)
            index += 1
            if inside and name_of(inside[-1]) not in (*_CHOOSING, "subst"):
                self._take(index)

    def _is_unread(self, name: str, node: Element) -> bool:
        parent = node.getparent()
        if name and name_of(parent) in _CHOOSING:
            if parent not in self._chosen:
                options = [each for each in parent if name_of(each) not in ("", "note")]
                self._chosen[parent] = min(options, key=lambda e: name_of(e) not in _PREFERRED)
            return node is not self._chosen[parent]
        return not name or name in UNREAD or name == "gap" or name.startswith("{")

    def _cross(self, name: str, node: Element, index: int) -> None:
        """Note what an element's edge puts between the words on its two sides."""
        last, opens = self._pieces[-1][-1:] if self._pieces else "", self._edges[index].opens
        if name in _BREAKS and opens:
            if node.get("break") == "no" or (last and last in _ONLY_HYPHENS):
                self._join(last)
            elif not self._joined and self._gap != BLOCK:
                # The model joins a word that is hyphenated at the end of a line.
                self._gap = "\n" if last == "-" else " "
        elif name == "gap" and not self._gap:
            self._gap = " … "
        elif name == "space" or (name == "w" and opens and self._follows_word(index)):
            self._gap = self._gap or " "
        elif name not in INLINE and name not in UNREAD and not name.startswith("{"):
            self._gap, self._joined = BLOCK, False

    def _follows_word(self, index: int) -> bool:
        before, node = self._edges[index - 1], self._edges[index].node
        is_joined = node.get("join") in ("left", "both") or before.node.get("join") == "right"
        return not before.opens and name_of(before.node) == "w" and not is_joined

    def _join(self, last: str) -> None:
        if self._gap == BLOCK:
            return
        self._gap, self._joined = "", True
        is_hyphen = last and last in _HYPHENS + _ONLY_HYPHENS
        if is_hyphen and not self._pieces[-1][-2:-1].isdigit():
            self._pieces[-1], self._length = self._pieces[-1][:-1], self._length - 1
            self.runs[-1] = self.runs[-1]._replace(length=self.runs[-1].length - 1)

    def _take(self, edge: int) -> None:
        """Add the text that lies before an edge."""
        at, stop = self._edges[edge - 1].offset, self._edges[edge].offset
        for words in _WORDS.finditer(self._raw, at, stop):
            gap = self._gap or " " * (words.start() > at and not self._joined)
            if gap and self._length:
                self._pieces.append(gap)
                self._length += len(gap)
            self.extents.update(dict.fromkeys(self._unbegun, (self._length, self._length)))
            self._unbegun.clear()
            self.runs.append(Run(self._length, words.start(), len(words[0]), edge))
            self._pieces.append(words[0])
            self._length += len(words[0])
            at, self._gap, self._joined = words.end(), "", False
        if at < stop and not self._joined:
            self._gap = self._gap or " "

    def _close(self, node: Element) -> None:
        if self._unbegun:
            self._unbegun.pop()
        else:
            self.extents[node] = (self.extents[node][0], self._length)
