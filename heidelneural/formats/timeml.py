"""TimeML, with inline TIMEX3 tags. All other markup in a file stays as it is."""

import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import count
from operator import attrgetter
from typing import NamedTuple, Self

from lxml import etree

from heidelneural.document import Document, Interval, Timex
from heidelneural.errors import DocumentError, LossWarning
from heidelneural.formats import plain, safexml
from heidelneural.formats.record import Origin, Parsed, ReadOptions, Record, Rendered, as_new
from heidelneural.formats.safexml import Element

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_ATTRIBUTES = ("type", "value", "quant", "freq", "mod")
_INTERVAL = "TIMEX3INTERVAL"
_BOUNDS = ("earliestBegin", "latestBegin", "earliestEnd", "latestEnd")
_STOCK_LAYOUT = re.compile(
    rb'(<\?xml version="1.0"\?>\s*<!DOCTYPE TimeML SYSTEM "TimeML.dtd">\s*<TimeML>)'
    rb"(.*)(</TimeML>\s*)",
    re.S,
)
_STOCK_MARKUP = re.compile(rb"</?TIMEX3(?:INTERVAL)?(?: [^<>]*)?>|([&<>])")


class _Edge(NamedTuple):
    """Where in the text an element, comment or instruction opens or closes."""

    offset: int
    opens: bool
    node: Element


class TimeMl(Parsed):
    """A TimeML file. Its text is that of the `TEXT` element or, without one, of the root."""

    def __init__(self, tree: safexml.Tree) -> None:
        root = tree.root
        bodies = root.findall(".//TEXT")
        if root.tag != "TimeML":
            raise DocumentError(f"the root element is {root.tag}, not TimeML. Give a TimeML file.")
        if len(bodies) > 1:
            raise DocumentError("there are several TEXT elements. Put each in a file of its own.")
        self._tree, self._body = tree, bodies[0] if bodies else root
        self._text, self._edges = _flatten(self._body)
        dct = next(filter(_is_dct, root.iter("TIMEX3")), None)
        ends = {edge.node: edge.offset for edge in self._edges if not edge.opens}
        spans = [
            (node, start, ends[node])
            for start, opens, node in self._edges
            if opens and node.tag == "TIMEX3" and start < ends[node]
        ]
        # The creation time is given, even where it stands in the text.
        self._given = [(start, end) for node, start, end in spans if _is_dct(node)]
        spans = [span for span in spans if not _is_dct(span[0])]
        self._elements = [node for node, _, _ in spans]
        text = tree.reveal(self._text)
        self.document = Document(
            text,
            id=(root.findtext("DOCID") or "").strip() or None,
            lang=self._body.get(_LANG) or root.get(_LANG),
            dct=None if dct is None else dct.get("value"),
            timexes=tuple(_timex(node, start, end, text) for node, start, end in spans),
        )

    @classmethod
    def parse(cls, data: bytes) -> Self:
        try:
            return cls(safexml.parse(data))
        except safexml.MalformedXmlError:
            stock = _STOCK_LAYOUT.fullmatch(_in_utf_8(data))
            if stock is None:
                raise
        # HeidelTime's command line does not escape the text.
        body = _STOCK_MARKUP.sub(lambda m: b"&#%d;" % ord(m[1]) if m[1] else m[0], stock[2])
        return cls(safexml.parse(stock[1] + body + stock[3]))

    @classmethod
    def blank(cls, document: Document) -> Self:
        """Make a file in TempEval-3's layout, with no timex yet."""
        root = etree.Element("TimeML")
        if document.id is not None:
            etree.SubElement(root, "DOCID").text = safexml.legal(document.id)
        if document.dct:
            etree.SubElement(
                etree.SubElement(root, "DCT"),
                "TIMEX3",
                tid="t0",
                type="TIME" if "T" in document.dct else "DATE",
                value=document.dct,
                temporalFunction="false",
                functionInDocument="CREATION_TIME",
            ).text = document.dct
        etree.SubElement(root, "TEXT").text = safexml.legal(document.text)
        root.text = "\n"
        for child in root:
            child.tail = "\n"
        return cls(safexml.Tree(root))

    def write(self, timexes: Sequence[Timex], intervals: Sequence[Interval] = ()) -> bytes:
        """Give the file with these timexes. An old one stays if it is renewed or referred to."""
        mentions = [
            (name, word)
            for element in self._tree.root.iter(etree.Element)
            for name, value in element.items()
            for word in value.split()
        ]
        linked = {word for name, word in mentions if name != "tid"}
        renewed = {timex.source for timex in timexes}
        stale = {
            element
            for index, element in enumerate(self._elements)
            if index not in renewed and element.get("tid") not in linked
        }
        stale.update(self._body.iter(_INTERVAL) if intervals else ())
        edges = [edge for edge in self._edges if edge.node not in stale]
        taken = {word for _, word in mentions}
        tids = (f"t{number}" for number in count(1) if f"t{number}" not in taken)
        for timex in sorted(timexes, key=lambda timex: (timex.start, -timex.end)):
            if timex.source is not None:
                _describe(self._elements[timex.source], timex)
            elif not any(start < timex.end and timex.start < end for start, end in self._given):
                element = etree.Element("TIMEX3", tid=next(tids))
                _describe(element, timex)
                self._insert(edges, element, timex.start, timex.end)
        # As in HeidelTime, only what lasts from one date to another is wrapped, temponyms too.
        bounded: list[Interval | Timex] = [*intervals, *timexes]
        for each in sorted(bounded, key=lambda each: each.end - each.start):
            if each.bounds and each.bounds.is_range:
                element = etree.Element(_INTERVAL, dict(zip(_BOUNDS, each.bounds, strict=True)))
                self._insert(edges, element, each.start, each.end)
        _rebuild(self._body, self._text, edges)
        return self._tree.serialize()

    def _insert(self, edges: list[_Edge], element: Element, start: int, end: int) -> None:
        if place := _place(edges, start, end):
            edges.insert(place[1], _Edge(end, False, element))
            edges.insert(place[0], _Edge(start, True, element))
        else:
            warnings.warn(
                f"{self._text[start:end]!r} is not tagged, as it crosses other markup. "
                "--to jsonl keeps it.",
                LossWarning,
                stacklevel=2,
            )


def read(record: Record, options: ReadOptions) -> Parsed:
    return TimeMl.parse(record.data)


def write(result: Document, origin: Origin) -> Rendered:
    file = origin.parsed
    if not isinstance(file, TimeMl):
        file, result = TimeMl.blank(result), as_new(result)
    return Rendered(file.write(result.timexes, result.intervals))


def _in_utf_8(data: bytes) -> bytes:
    return data if plain.encoding_of(data) == "utf-8" else plain.decode(data).encode()


def _is_dct(element: Element) -> bool:
    return bool(
        element.get("functionInDocument") == "CREATION_TIME" or element.getparent().tag == "DCT"
    )


def _timex(element: Element, start: int, end: int, text: str) -> Timex:
    known = {name: element.get(name) for name in _ATTRIBUTES if element.get(name)}
    extra = {name: value for name, value in element.items() if name not in _ATTRIBUTES}
    return Timex(start, end, text[start:end], **known, extra=extra)


def _describe(element: Element, timex: Timex) -> None:
    for name in _ATTRIBUTES:
        if value := getattr(timex, name):
            element.set(name, safexml.legal(value))
        elif element.get(name):
            del element.attrib[name]


def _flatten(body: Element) -> tuple[str, list[_Edge]]:
    """Take an element's content apart into its text and the edges of its markup."""
    pieces, edges = [body.text or ""], []
    offset = len(pieces[0])
    for opens, node in _walk(body):
        edges.append(_Edge(offset, opens, node))
        is_element = isinstance(node.tag, str)
        pieces.append((is_element and node.text if opens else node.tail) or "")
        offset += len(pieces[-1])
    return "".join(pieces), edges


def _walk(body: Element) -> Iterator[tuple[bool, Element]]:
    for event, node in etree.iterwalk(body, events=("start", "end", "comment", "pi")):
        if node is not body:
            if event != "end":
                yield True, node
            if event != "start":
                yield False, node


def _place(edges: list[_Edge], start: int, end: int) -> tuple[int, int] | None:
    """Find the edges that a span's tags enclose: as few as can be, but any timex of its length."""
    first = bisect_right(edges, start, key=attrgetter("offset"))
    last = max(first, bisect_left(edges, end, key=attrgetter("offset")))
    crossed: set[Element] = set()
    for edge in edges[first:last]:
        crossed ^= {edge.node}
    while True:
        before = edges[first - 1] if first and edges[first - 1].offset == start else None
        after = edges[last] if last < len(edges) and edges[last].offset == end else None
        closes_inside = any(not e.opens and e.node in crossed for e in edges[first:last])
        is_timex = before and after and before.node is after.node and before.node.tag == "TIMEX3"
        if before and (closes_inside or (is_timex and not crossed)):
            crossed ^= {before.node}
            first -= 1
        elif after and crossed and not closes_inside:
            crossed ^= {after.node}
            last += 1
        else:
            return None if crossed else (first, last)


def _rebuild(body: Element, text: str, edges: list[_Edge]) -> None:
    for node in list(body.iterdescendants()):
        node.getparent().remove(node)
    ends = [edge.offset for edge in edges] + [len(text)]
    body.text = text[: ends[0]]
    parents = [body]
    for (offset, opens, node), end in zip(edges, ends[1:], strict=True):
        if opens:
            parents[-1].append(node)
            parents.append(node)
            if isinstance(node.tag, str):
                node.text = text[offset:end] or None
        else:
            parents.pop().tail = text[offset:end] or None
