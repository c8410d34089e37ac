"""Put new tags into the text of an XML element, around and between the markup that it has."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from lxml import etree

from heidelneural.formats.safexml import Element


class Edge(NamedTuple):
    """Where in the text an element, comment or instruction opens or closes."""

    offset: int
    opens: bool
    node: Element


def flatten(body: Element) -> tuple[str, list[Edge]]:
    """Take an element's content apart into its text and the edges of its markup."""
    pieces, edges = [body.text or ""], []
    offset = len(pieces[0])
    for opens, node in _walk(body):
        edges.append(Edge(offset, opens, node))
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


def place(edges: list[Edge], start: int, end: int, wrapped: str = "") -> tuple[int, int] | None:
    """Find the edges that a span's tags enclose: as few as can be.

    An element with the tag `wrapped` and just that span is enclosed too. None means that the span
    crosses other markup.
    """
    first = bisect_right(edges, start, key=attrgetter("offset"))
    last = max(first, bisect_left(edges, end, key=attrgetter("offset")))
    crossed: set[Element] = set()
    for edge in edges[first:last]:
        crossed ^= {edge.node}
    while True:
        before = edges[first - 1] if first and edges[first - 1].offset == start else None
        after = edges[last] if last < len(edges) and edges[last].offset == end else None
        closes_inside = any(not e.opens and e.node in crossed for e in edges[first:last])
        is_wrapped = before and after and before.node is after.node and before.node.tag == wrapped
        if before and (closes_inside or (is_wrapped and not crossed)):
            crossed ^= {before.node}
            first -= 1
        elif after and crossed and not closes_inside:
            crossed ^= {after.node}
            last += 1
        else:
            return None if crossed else (first, last)


def rebuild(body: Element, text: str, edges: list[Edge]) -> None:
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


def insert(text: str, edges: Sequence[Edge], added: Sequence[tuple[int, Edge]]) -> None:
    """Put new elements into a tree, and move no node but those that they enclose.

    `added` has their edges in order, each with the index of the old edge that it precedes.
    """
    before: defaultdict[int, list[Edge]] = defaultdict(list)
    for index, edge in added:
        before[index].append(edge)
    merged = [each for n, old in enumerate(edges) for each in (*before.get(n, ()), old)]
    new = {edge.node for _, edge in added}
    inside: list[Element] = []
    for index, (offset, opens, node) in enumerate(merged[:-1]):
        previous, following = merged[index - 1], merged[index + 1]
        if not opens:
            inside.pop()
        elif inside and inside[-1] in new:
            inside[-1].append(node)
        elif node in new and previous.opens:
            previous.node.insert(0, node)
        elif node in new:
            previous.node.addnext(node)
        if opens:
            inside.append(node)
        if node in new or following.node in new:
            setattr(node, "text" if opens else "tail", text[offset : following.offset] or None)
