"""A TEI file as a document, and the same file with its dates."""

import re
import warnings
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

from lxml import etree

from heidelneural.document import Document, Timex
from heidelneural.errors import DocumentError, LossWarning
from heidelneural.formats import inline, safexml
from heidelneural.formats.inline import Edge
from heidelneural.formats.record import Origin, Parsed, ReadOptions, Record, Rendered, as_new
from heidelneural.formats.safexml import Element
from heidelneural.formats.tei import attributes, skeleton
from heidelneural.formats.tei.elements import XML_ID, name_of
from heidelneural.formats.tei.metadata import Dating
from heidelneural.formats.tei.reading import BLOCK, Reading
from heidelneural.formats.tei.wrapping import Wrapper

_DATES = ("date", "time", "origDate")


class Edition(Parsed):
    """Its timexes are the dates that the editors marked."""

    def __init__(self, tree: safexml.Tree) -> None:
        root = tree.root
        if name_of(root) not in ("TEI", "teiCorpus"):
            raise DocumentError(f"the root element is {root.tag}, not TEI. Give a file in TEI P5.")
        self._tree = tree
        self._raw, self._edges = inline.flatten(root)
        self._reading = reading = Reading(self._raw, self._edges)
        self._dating = Dating(root, reading)
        text = tree.reveal(reading.text)
        self._dates = [node for node in reading.extents if _is_date(node)]
        spans = [reading.extents[node] for node in self._dates]
        self.document = Document(
            text,
            lang=self._dating.whole.lang,
            dct=self._dating.whole.dct,
            timexes=tuple(
                Timex(start, end, text[start:end], value=attributes.value_of(node))
                for node, (start, end) in zip(self._dates, spans, strict=True)
            ),
            segments=tuple(its for node, its in reading.extents.items() if name_of(node) == "text"),
            parts=self._dating.parts,
            partly_marked=True,
        )

    def write(self, timexes: Sequence[Timex]) -> bytes:
        """Give the file with these timexes, which are in text order. It serves for one call."""
        timexes = [each for each in timexes if each.type != "TEMPONYM"]
        filled, added = self._fill(timexes), self._wrap(timexes)
        if added:
            inline.insert(self._raw, self._edges, added)
        if filled or added:
            skeleton.credit(self._tree.root)
        return self._tree.serialize()

    def _fill(self, timexes: Sequence[Timex]) -> bool:
        """Give the editors' dates the values that they lack, and tell whether any got one."""
        starts = [timex.start for timex in timexes]
        found = {node: [Timex(0, 0, "", "DATE", dct)] for node, dct in self._dating.undated.items()}
        for node in self._dates:
            if not attributes.is_dated(node) and not (node.get("prev") or node.get("next")):
                start, end = self._reading.extents[node]
                within = timexes[bisect_left(starts, start) : bisect_left(starts, end)]
                within = [each for each in within if each.end <= end]
                found[node] = [
                    each for each in within if (each.start, each.end) == (start, end)
                ] or within
        filled = False
        for node, its in found.items():
            if values := its and attributes.describe(its):
                node.attrib.update(values)
                node.set("cert", node.get("cert") or attributes.certainty(its))
                if skeleton.RESP not in (others := node.get("resp", "").split()):
                    node.set("resp", " ".join([*others, skeleton.RESP]))
                filled = True
        return filled

    def _wrap(self, timexes: Sequence[Timex]) -> list[tuple[int, Edge]]:
        """Give the edges of the new elements, each with the index of the edge that it precedes."""
        taken = bytearray(len(self._reading.text))
        for start, end in map(self._reading.extents.__getitem__, self._dates):
            taken[start:end] = b"\1" * (end - start)
        wrapper, names = Wrapper(self._raw, self._edges, self._reading), self._free_ids()
        added = []
        for its in _groups(timexes, self._reading.text, taken):
            places = wrapper.places(its[0].start, its[-1].end)
            if not places:
                words = self.document.text[its[0].start : its[-1].end]
                message = (
                    f"{words!r} is not tagged, as TEI allows no date there. --to jsonl keeps it."
                )
                warnings.warn(message, LossWarning, stacklevel=2)
                continue
            for element, (left, right) in zip(
                self._elements(its, len(places), names), places, strict=True
            ):
                added.append((left.edge, Edge(left.offset, True, element)))
                added.append((right.edge, Edge(right.offset, False, element)))
        return sorted(added, key=lambda each: (each[0], each[1].offset, each[1].opens))

    def _elements(self, its: Sequence[Timex], pieces: int, names: Iterator[str]) -> list[Element]:
        """A date in several pieces has its value in the first, and `next` and `prev` join them."""
        is_time = all(each.type == "TIME" or each.value.startswith("PT") for each in its)
        tag = etree.QName(etree.QName(self._tree.root).namespace, "time" if is_time else "date")
        elements = [etree.Element(tag) for _ in range(pieces)]
        if values := attributes.describe(its):
            elements[0].attrib.update(values)
            elements[0].set("cert", attributes.certainty(its))
        for element in elements:
            element.set("resp", skeleton.RESP)
            if pieces > 1:
                element.set(XML_ID, next(names))
        for first, second in pairwise(elements):
            first.set("next", f"#{second.get(XML_ID)}")
            second.set("prev", f"#{first.get(XML_ID)}")
        return elements

    def _free_ids(self) -> Iterator[str]:
        used = set(self._tree.root.xpath("//@xml:id"))
        yield from (name for n in count(1) if (name := f"heidelneural-{n}") not in used)


def read(record: Record, options: ReadOptions) -> Parsed:
    return Edition(safexml.parse(record.data))


def write(result: Document, origin: Origin) -> Rendered:
    if isinstance(origin.parsed, Edition):
        return Rendered(origin.parsed.write(result.timexes))
    text = safexml.legal(result.text)
    edition = Edition(safexml.Tree(skeleton.blank(replace(result, text=text))))
    # Both texts have the same characters, white space aside.
    old, new = (
        [m.start() for m in re.finditer(r"\S", its)] for its in (text, edition.document.text)
    )
    timexes = [
        replace(each, start=new[first], end=new[last - 1] + 1)
        for each in as_new(result).timexes
        if (first := bisect_left(old, each.start)) < (last := bisect_left(old, each.end))
    ]
    return Rendered(edition.write(timexes))


def _is_date(node: Element) -> bool:
    name = name_of(node)
    return name in _DATES or (name == "docDate" and attributes.is_dated(node))


def _groups(timexes: Sequence[Timex], text: str, taken: bytearray) -> Iterator[Sequence[Timex]]:
    """Yield the finds that get an element, with the two ends of a range as one.

    A set or a vague reference, such as "daily" or "now", is no date in TEI.
    """
    for timex, after in zip(timexes, [*timexes[1:], None], strict=False):
        if (
            timex.type == "SET"
            or timex.value.endswith("_REF")
            or timex.value.startswith(("PX", "PTX"))
        ):
            continue
        is_range = after and timex.type != "DURATION" and timex.end_point == after.value
        is_range = after and is_range and BLOCK not in text[timex.end : after.start]
        if after and is_range and 1 not in taken[timex.start : after.end]:
            its = [timex, after] if len(attributes.describe([timex, after])) == 2 else [timex]
        else:
            its = [timex]
        start, end = timex.start, its[-1].end
        if start < end and 1 not in taken[start:end]:
            taken[start:end] = b"\1" * (end - start)
            yield its
