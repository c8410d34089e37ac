"""Tell what a message quotes, and from when."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from heidelneural.document import Part
from heidelneural.formats.mail.dates import date_in

_MARKS = re.compile(r"(?: {0,3}>)* ?")
_WROTE = re.compile(
    r"(?i)\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|kirjoitti)\b"
    r"|napisał|napsal|писал|пишет|写道|작성"
)
_FIELD = re.compile(r"\*?([^\W\d][^:：\d]{0,20}?) ?[:：]\*? ?(.*)")
_FROM = {
    "from",
    "von",
    "de",
    "da",
    "van",
    "från",
    "fra",
    "od",
    "от",
    "lähettäjä",
    "发件人",
    "差出人",
}
_SUBJECT = {"subject", "betreff", "objet", "asunto", "oggetto", "onderwerp", "assunto", "тема"}
_LONGEST_ATTRIBUTION, _MOST_FIELDS, _WRAPPED = 400, 12, 55


class _Line(NamedTuple):
    """`depth` counts the quote marks, which are `marks` as written."""

    depth: int
    marks: str
    text: str


def unfold(subject: str, body: str, sent: str | None) -> tuple[str, tuple[Part, ...]]:
    """Give a message's text, with a part for each quote. One that no line dates has no DCT.

    The wrapped lines of a quote are joined, so that no quote mark stands within a date.
    """
    lines = [*map(_line, re.split(r"\r\n?|\n", body.rstrip()))]
    pieces, parts, length = [subject], [], len(subject)
    dated = zip(lines, _dates(lines, sent), strict=True)
    for dct, group in groupby(dated, lambda pair: pair[1]):
        pieces.append("".join(_joined([line for line, _ in group])))
        if dct is not None:
            parts.append(Part(length, length + len(pieces[-1]), dct))
        length += len(pieces[-1])
    return "".join(pieces), tuple(parts)


def _line(written: str) -> _Line:
    match = _MARKS.match(written)
    marks = match[0] if match and ">" in match[0] else ""
    return _Line(marks.count(">"), marks, written[len(marks) :])


def _dates(lines: Sequence[_Line], sent: str | None) -> Iterator[str | None]:
    """Yield each line's DCT, or None for the message's own."""
    by_depth: dict[int, str | None] = {0: None}
    for index, (depth, _, text) in enumerate(lines):
        own = by_depth.get(depth, "")
        if _is_from_field(text) and (fields := _fields(lines[index : index + _MOST_FIELDS])):
            # Outlook, and most programs when they forward, put headers above unmarked text.
            own = next(filter(None, (date_in(each, own or sent) for each in fields)), "")
            by_depth = _renewed(by_depth, depth, own)
        elif text.rstrip().endswith((":", "：")):
            after = lines[index + 1 : index + 6]
            is_marked = next((e.depth for e in after if e.text.strip()), depth) > depth
            said = _attribution(lines, index)
            found = date_in(said, own or sent)
            wrote, names_sender = _WROTE.search(said), "@" in said
            if is_marked and (wrote or (found and (names_sender or "T" in found))):
                by_depth = _renewed(by_depth, depth + 1, found or "")
            elif found and wrote and (names_sender or "T" in found):
                by_depth = _renewed(by_depth, depth, found)
        yield own


def _renewed(by_depth: dict[int, str | None], depth: int, dct: str) -> dict[int, str | None]:
    return {each: its for each, its in by_depth.items() if each < depth} | {depth: dct}


def _attribution(lines: Sequence[_Line], index: int) -> str:
    """Give the line that ends with a colon, and the one above if a wrap parted it from its date."""
    said = lines[index].text
    above = lines[index - 1] if index else None
    is_wrapped = above and above.depth == lines[index].depth and len(above.text) > 30
    if above and is_wrapped and above.text.rstrip()[-1:] not in ".!?" and not date_in(said, None):
        said = f"{above.text} {said}"
    return said[-_LONGEST_ATTRIBUTION:]


def _is_from_field(text: str) -> bool:
    field = _FIELD.match(text.strip())
    return bool(field and field[1].lower() in _FROM)


def _fields(lines: Sequence[_Line]) -> list[str]:
    """Give the values of a block of mail headers, less its subject, or nothing if it is none."""
    filled = (line.text.strip() for line in lines if line.text.strip())
    fields = [each for each in takewhile(bool, map(_FIELD.match, filled)) if each]
    values = [each[2][:_LONGEST_ATTRIBUTION] for each in fields if each[1].lower() not in _SUBJECT]
    is_mail = len(values) < len(fields) or any(re.search(r"@|\d:\d\d", each) for each in values)
    return values if len(fields) >= 3 and is_mail else []


def _joined(lines: Sequence[_Line]) -> Iterator[str]:
    for above, line, below in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        marks = "" if _runs_on(above, line) else line.marks
        yield f"{marks}{line.text.rstrip()}{' ' if _runs_on(line, below) else chr(10)}"


def _runs_on(line: _Line | None, below: _Line | None) -> bool:
    if not (line and below and line.depth == below.depth > 0 and below.text[:1].isalnum()):
        return False
    return len(line.text) >= _WRAPPED and not _FIELD.match(below.text)
