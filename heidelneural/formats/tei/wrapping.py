"""Find where the tags of a date go, around and between the markup of an edition."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from heidelneural.formats.inline import Edge
from heidelneural.formats.safexml import Element
from heidelneural.formats.tei.elements import FIT_IN_A_DATE, HOLD_A_DATE, name_of
from heidelneural.formats.tei.reading import BLOCK, Reading


class Place(NamedTuple):
    """Before the edge with this index, at this offset in the XML's text."""

    edge: int
    offset: int


class Wrapper:
    def __init__(self, raw: str, edges: Sequence[Edge], reading: Reading) -> None:
        self._raw, self._edges, self._reading = raw, edges, reading

    def places(self, start: int, end: int) -> list[tuple[Place, Place]]:
        """Give the two ends of a span's element, or of several if it crosses other markup.

        There are none where TEI allows no date, or across blocks.
        """
        reading = self._reading
        if BLOCK in reading.text[start:end] or not reading.text[start:end].strip():
            return []
        first, last = reading.runs[reading.run_at(start)], reading.runs[reading.run_at(end - 1)]
        if start >= first.start + first.length:
            first = reading.runs[reading.run_at(start) + 1]
        left = Place(first.edge, first.raw + max(0, start - first.start))
        right = Place(last.edge, last.raw + min(last.length, end - last.start))
        left, right = self._widened(left, right, start, end)
        found = [self._lifted(*piece, start, end) for piece in self._pieces(left, right)]
        return [each for each in found if each] if all(found) else []

    def _widened(self, left: Place, right: Place, start: int, end: int) -> tuple[Place, Place]:
        """Take in an element that reaches out of the span, if all its text is within."""
        reading, within = self._reading, self._edges[left.edge : right.edge]
        for _, opens, node in within:
            if not opens and reading.opening[node] < left.edge:
                if not self._is_covered(node, start, end):
                    break
                left = self._around(node)[0]
        for _, opens, node in reversed(within):
            if opens and reading.closing[node] >= right.edge:
                if not self._is_covered(node, start, end):
                    break
                right = self._around(node)[1]
        return left, right

    def _pieces(self, left: Place, right: Place) -> Iterator[tuple[Place, Place]]:
        """Cut at each edge that cannot lie within a date, and keep the pieces with text."""
        index, begin, has_text = left.edge, left, False
        while True:
            edge = self._edges[index]
            low = max(begin.offset, self._edges[index - 1].offset)
            high = min(edge.offset, right.offset)
            is_read = self._reading.parent_at(index) in self._reading.extents
            has_text = has_text or (is_read and bool(self._raw[low:high].strip()))
            closing = self._reading.closing[edge.node]
            fits = name_of(edge.node) in FIT_IN_A_DATE or not name_of(edge.node)
            if index < right.edge and edge.opens and closing < right.edge and fits:
                has_text, index = has_text or edge.node in self._reading.extents, closing + 1
                continue
            if has_text:
                yield begin, Place(index, high)
            if index >= right.edge:
                return
            index += 1
            begin, has_text = Place(index, edge.offset), False

    def _lifted(
        self, left: Place, right: Place, start: int, end: int
    ) -> tuple[Place, Place] | None:
        """Go outside of an element that takes no date, such as a `w`."""
        while name_of(parent := self._reading.parent_at(left.edge)) not in HOLD_A_DATE:
            if not self._is_covered(parent, start, end) or name_of(parent) not in FIT_IN_A_DATE:
                return None
            left, right = self._around(parent)
        return left, right

    def _is_covered(self, node: Element, start: int, end: int) -> bool:
        extent = self._reading.extents.get(node)
        return extent is not None and start <= extent[0] and extent[1] <= end

    def _around(self, node: Element) -> tuple[Place, Place]:
        first, last = self._reading.opening[node], self._reading.closing[node]
        return Place(first, self._edges[first].offset), Place(last + 1, self._edges[last].offset)
