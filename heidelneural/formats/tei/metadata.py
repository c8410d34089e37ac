"""When each stretch of a TEI file was written, and in which language."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from heidelneural.dct.spellings import read_dct
from heidelneural.document import Metadata, Part
from heidelneural.errors import DocumentError
from heidelneural.formats.safexml import Element
from heidelneural.formats.tei import attributes
from heidelneural.formats.tei.elements import INLINE, XML_ID, XML_LANG, name_of
from heidelneural.formats.tei.reading import Reading

_DATELINES = ("{*}dateline/{*}date", "{*}opener//{*}date", "{*}closer//{*}date")


class Dating:
    """`whole` is the file's own metadata, and `parts` has what differs within it.

    `undated` has the header's dates that were read from their words, with their values.
    """

    def __init__(self, root: Element, reading: Reading) -> None:
        self.undated: dict[Element, str] = {}
        self._letters = {f"#{each.get(XML_ID)}": each for each in root.iter("{*}correspDesc")}
        self._known: dict[Element, tuple[Metadata, bool]] = {}
        for element in root.iter("{*}*"):
            if element is root or element in reading.opening:
                self._known[element] = self._of(element)
        stretches = [*self._stretches(reading)]
        langs, dcts = ({its[n] for *_, its in stretches} for n in (0, 2))
        first = stretches[0][2] if stretches else Metadata()
        self.whole = Metadata(
            None if None in langs else first.lang, None, first.dct if len(dcts) == 1 else None
        )
        self.parts = _parts(stretches, self.whole)

    def _of(self, element: Element) -> tuple[Metadata, bool]:
        """Give an element's metadata, and whether a header gave its DCT, which datelines leave."""
        (lang, _, dct), is_firm = self._known.get(element.getparent(), (Metadata(), False))
        name = name_of(element)
        if name in INLINE and name != "note":
            return Metadata(lang, None, dct), is_firm
        pointers = f"{element.get('decls', '')} {element.get('corresp', '')}".split()
        letters = [self._letters[each] for each in pointers if each in self._letters]
        header = element.find("{*}teiHeader") if name == "TEI" else None
        if stated := self._stated(letters[0] if letters else header):
            dct, is_firm = stated, True
        elif not is_firm and (name.startswith("div") or name == "body"):
            dates = (each for path in _DATELINES for each in element.iterfind(path))
            dct = next(filter(None, map(_dct, dates)), dct)
        return Metadata(element.get(XML_LANG, lang) or None, None, dct), is_firm

    def _stated(self, scope: Element | None) -> str | None:
        """A header with several letters does not say which of them its text is."""
        if scope is None or len(scope.findall(".//{*}correspDesc")) > 1:
            return None
        sent = (
            date
            for action in scope.iter("{*}correspAction")
            if action.get("type", "sent") in ("sent", "written", "created")
            for date in action.iter("{*}date")
        )
        for date in (*sent, *scope.iter("{*}origDate"), *scope.iterfind(".//{*}creation/{*}date")):
            if attributes.is_dated(date):
                if dct := _dct(date):
                    return dct
                continue
            with suppress(DocumentError):
                if dct := read_dct("".join(date.itertext())):
                    self.undated[date] = dct
                    return dct
        return None

    def _stretches(self, reading: Reading) -> Iterator[tuple[int, int, Metadata]]:
        starts: list[tuple[int, Metadata]] = []
        for run in reading.runs:
            its = self._known[reading.parent_at(run.edge)][0]
            if not starts or starts[-1][1] != its:
                starts.append((run.start, its))
        for (start, its), (end, _) in pairwise([*starts, (len(reading.text), Metadata())]):
            yield start, end, its


def _dct(date: Element) -> str | None:
    value = attributes.value_of(date)
    return value if "1000" <= value[:4] <= "9999" else None


def _parts(stretches: Sequence[tuple[int, int, Metadata]], whole: Metadata) -> tuple[Part, ...]:
    parts = (
        Part(start, end, None if dct == whole.dct else dct, None if lang == whole.lang else lang)
        for start, end, (lang, _, dct) in stretches
    )
    return tuple(part for part in parts if part.dct or part.lang)
