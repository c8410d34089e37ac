"""TimeML's links from one TIMEX3 to another: `beginPoint`, `endPoint` and `anchorTimeID`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from lxml import etree

from heidelneural import settings
from heidelneural.document import Document, Timex
from heidelneural.errors import DocumentError
from heidelneural.formats.safexml import Element

LINKS = ("beginPoint", "endPoint", "anchorTimeID")
_MARK = "heidelneural"


def is_own_point(element: Element) -> bool:
    """Tell whether this is an empty TIMEX3 that an earlier run added."""
    is_empty = not element.text and not len(element)
    return bool(element.tag == "TIMEX3" and element.get("comment") == _MARK and is_empty)


class Linker:
    """`elements` has the TIMEX3 of each of the result's timexes, or None if it was left out.

    `points` are the file's empty TIMEX3s that stay, and `tids` yields free ids.
    """

    def __init__(
        self,
        result: Document,
        elements: Sequence[Element | None],
        dct: Element | None,
        points: Sequence[Element],
        tids: Iterator[str],
    ) -> None:
        self._elements, self._tids = elements, tids
        self._points = {each.get("tid"): each for each in points}
        self._dct = dct if dct is not None and _means(dct, result.dct) else None
        self._dct_values = (result.dct, result.dct[:10]) if result.dct else ()

    def link(self, element: Element, timex: Timex) -> list[Element]:
        """Set a timex's links, and give the empty TIMEX3s to add for points that have no words."""
        targets, added = dict.fromkeys(LINKS), []
        if timex.type == "DURATION":
            for name, index, value in (
                ("beginPoint", timex.begin_index, timex.begin_point),
                ("endPoint", timex.end_index, timex.end_point),
            ):
                targets[name] = None if index is None else self._elements[index]
                if targets[name] is None and value:
                    targets[name] = old = self._points.get(element.get(name, ""))
                    if old is None or old.get("value") != value:
                        targets[name] = self._point(value)
                        added.append(targets[name])
        if timex.anchor_index is not None:
            targets["anchorTimeID"] = self._elements[timex.anchor_index]
        elif timex.anchor in self._dct_values:
            targets["anchorTimeID"] = self._dct
        for name, target in targets.items():
            if target is None:
                element.attrib.pop(name, None)
            else:
                target.set("tid", target.get("tid") or next(self._tids))
                element.set(name, target.get("tid"))
        return added

    def _point(self, value: str) -> Element:
        kind = "TIME" if "T" in value and not value.endswith("_REF") else "DATE"
        return etree.Element("TIMEX3", tid=next(self._tids), type=kind, value=value, comment=_MARK)


def _means(element: Element, dct: str | None) -> bool:
    """Tell whether the file's DCT is the one that was used. An option may have won over it."""
    with suppress(DocumentError):
        return bool(element.get("tid")) and settings.parse_dct(element.get("value", "")) == dct
    return False
