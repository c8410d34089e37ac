"""TimeML, with inline TIMEX3 tags. All other markup in a file stays as it is."""

import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Self

from lxml import etree

from heidelneural.document import Document, Interval, Timex
from heidelneural.errors import DocumentError, LossWarning
from heidelneural.formats import inline, old_intervals, plain, safexml
from heidelneural.formats.inline import Edge
from heidelneural.formats.record import Origin, Parsed, ReadOptions, Record, Rendered, as_new
from heidelneural.formats.safexml import Element
from heidelneural.formats.timeml_links import LINKS, Linker, is_own_point

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_ATTRIBUTES = ("type", "value", "quant", "freq", "mod")
_INTERVAL = "TIMEX3INTERVAL"
_LEAVES = ("TIMEX3", "EVENT", "SIGNAL")
_TAGGED, _DCT = b"t", b"d"
_BOUNDS = ("earliestBegin", "latestBegin", "earliestEnd", "latestEnd")
_STOCK_LAYOUT = re.compile(
    rb'(<\?xml version="1.0"\?>\s*<!DOCTYPE TimeML SYSTEM "TimeML.dtd">\s*<TimeML>)'
    rb"(.*)(</TimeML>\s*)",
    re.S,
)
_STOCK_MARKUP = re.compile(rb"</?TIMEX3(?:INTERVAL)?(?: [^<>]*)?>|([&<>])")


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
        self._text, self._edges = inline.flatten(self._body)
        self._dct = dct = next(filter(_is_dct, root.iter("TIMEX3")), None)
        ends = {edge.node: edge.offset for edge in self._edges if not edge.opens}
        self._spans = [(node, start, ends[node]) for start, opens, node in self._edges if opens]
        spans = [
            (node, start, end)
            for node, start, end in self._spans
            if node.tag == "TIMEX3" and start < end and not _is_dct(node)
        ]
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

    def write(self, result: Document, *, links: bool = True) -> bytes:
        """Give the file with these timexes. An old one stays if it is renewed or referred to."""
        timexes = result.timexes
        wrappers = [span for span in self._spans if span[0].tag == _INTERVAL]
        renewal = old_intervals.renew(self.document.timexes, result, (w[1:] for w in wrappers))
        stale, taken = self._stale(timexes)
        stale.update(node for node, *span in wrappers if tuple(span) in renewal.outdated)
        edges = [edge for edge in self._edges if edge.node not in stale]
        tids = (f"t{number}" for number in count(1) if f"t{number}" not in taken)
        elements = self._tag(timexes, edges, tids)
        if links:
            edges = self._link(result, elements, edges, tids)
        # As in HeidelTime, only what lasts from one date to another is wrapped, temponyms too.
        bounded: list[Interval | Timex] = [*renewal.intervals, *timexes]
        for each in sorted(bounded, key=lambda each: each.end - each.start):
            if each.bounds and each.bounds.is_range:
                element = etree.Element(_INTERVAL, dict(zip(_BOUNDS, each.bounds, strict=True)))
                self._insert(edges, element, each.start, each.end)
        inline.rebuild(self._body, self._text, edges)
        return self._tree.serialize()

    def _stale(self, timexes: Sequence[Timex]) -> tuple[set[Element], set[str]]:
        """Give the TIMEX3s that go, and the ids that a new one cannot have."""
        staying = {self._elements[each.source] for each in timexes if each.source is not None}
        kept = {
            self._elements[each.source] for each in timexes if each.kept and each.source is not None
        }
        points = set(filter(is_own_point, self._body.iter("TIMEX3")))
        stale = {*self._elements, *points} - staying
        # A renewed timex gets new links, and those of a stale one count only if it stays.
        mentions = [
            (name, word)
            for element in self._tree.root.iter(etree.Element)
            for name, value in element.items()
            for word in value.split()
            if element in kept or not (name in LINKS and (element in staying or element in stale))
        ]
        by_tid = {element.get("tid"): element for element in stale}
        linked = [word for name, word in mentions if name != "tid"]
        for word in linked:
            if (element := by_tid.pop(word, None)) is not None:
                stale.remove(element)
                linked += [element.get(name, "") for name in LINKS]
        freed = {element.get("tid") for element in points & stale}
        return stale, {word for _, word in mentions} - freed

    def _tag(
        self, timexes: Sequence[Timex], edges: list[Edge], tids: Iterator[str]
    ) -> list[Element | None]:
        """Give each timex its element, or None where TimeML has no room for one."""
        staying = {edge.node for edge in edges}
        # The schema lets none of these hold another.
        taken = bytearray(len(self._text))
        for node, start, end in self._spans:
            if node.tag in _LEAVES and node in staying:
                taken[start:end] = (_DCT if _is_dct(node) else _TAGGED) * (end - start)
        elements: list[Element | None] = [None] * len(timexes)
        for index, timex in sorted(enumerate(timexes), key=lambda t: (t[1].start, -t[1].end)):
            start, end = timex.start, timex.end
            if timex.source is not None:
                elements[index] = self._elements[timex.source]
            elif _DCT in taken[start:end]:  # The creation time is given, even in the text.
                continue
            elif _TAGGED in taken[start:end]:
                self._warn(start, end, "it overlaps an event, a signal or a timex that stays")
            elif self._insert(edges, new := etree.Element("TIMEX3", tid=next(tids)), start, end):
                elements[index], taken[start:end] = new, _TAGGED * (end - start)
            if elements[index] is not None:
                _describe(elements[index], timex)
        return elements

    def _link(
        self,
        result: Document,
        elements: list[Element | None],
        edges: list[Edge],
        tids: Iterator[str],
    ) -> list[Edge]:
        """Link the timexes, and give the edges with each new point after its duration."""
        nodes = {edge.node for edge in edges}
        points = [
            n for n, start, end in self._spans if n.tag == "TIMEX3" and start == end and n in nodes
        ]
        linker = Linker(result, elements, self._dct, points, tids)
        added = {
            element: linker.link(element, timex)
            for element, timex in zip(elements, result.timexes, strict=True)
            if element is not None and not timex.kept
        }
        linked = []
        for edge in edges:
            linked.append(edge)
            for point in () if edge.opens else added.get(edge.node, ()):
                linked += [Edge(edge.offset, True, point), Edge(edge.offset, False, point)]
        return linked

    def _insert(self, edges: list[Edge], element: Element, start: int, end: int) -> bool:
        place = inline.place(edges, start, end, wrapped="TIMEX3")
        if place is None:
            self._warn(start, end, "it crosses other markup")
            return False
        if element.tag == "TIMEX3" and any(e.node.tag in _LEAVES for e in edges[slice(*place)]):
            self._warn(start, end, "an empty tag of TimeML lies within it")
            return False
        edges.insert(place[1], Edge(end, False, element))
        edges.insert(place[0], Edge(start, True, element))
        return True

    def _warn(self, start: int, end: int, cause: str) -> None:
        message = f"{self._text[start:end]!r} is not tagged, as {cause}. --to jsonl keeps it."
        warnings.warn(message, LossWarning, stacklevel=2)


def read(record: Record, options: ReadOptions) -> Parsed:
    return TimeMl.parse(record.data)


def write(result: Document, origin: Origin) -> Rendered:
    file = origin.parsed
    if not isinstance(file, TimeMl):
        file, result = TimeMl.blank(result), as_new(result)
    return Rendered(file.write(result))


def _in_utf_8(data: bytes) -> bytes:
    return data if plain.encoding_of(data) == "utf-8" else plain.decode(data).encode()


def _is_dct(element: Element) -> bool:
    return bool(
        element.get("functionInDocument") == "CREATION_TIME" or element.getparent().tag == "DCT"
    )


def _timex(element: Element, start: int, end: int, text: str) -> Timex:
    known = {name: element.get(name) for name in _ATTRIBUTES if element.get(name)}
    extra = {name: value for name, value in element.items() if name not in _ATTRIBUTES + LINKS}
    return Timex(start, end, text[start:end], **known, extra=extra)


def _describe(element: Element, timex: Timex) -> None:
    for name in _ATTRIBUTES:
        if value := getattr(timex, name):
            element.set(name, safexml.legal(value))
        elif element.get(name):
            del element.attrib[name]
