"""The TimeML and XMI layouts that HeidelTime's command line prints."""

from dataclasses import replace
from xml.sax.saxutils import unescape

from lxml import etree

from heidelneural.document import Document, Metadata
from heidelneural.formats import safexml
from heidelneural.formats.timeml import TimeMl

_HEADER = b'<?xml version="1.0"?>\n<!DOCTYPE TimeML SYSTEM "TimeML.dtd">\n'


def timeml(document: Document, *, escape: bool = True) -> bytes:
    """The text stands on lines of its own in the root element, and there is no DCT.

    Without `escape`, `&`, `<`, `>` and carriage returns stay as they are, as in HeidelTime.
    """
    root = etree.Element("TimeML")
    root.text = f"\n{safexml.legal(document.text)}\n"
    moved = replace(
        document,
        timexes=tuple(replace(t, start=t.start + 1, end=t.end + 1) for t in document.timexes),
        intervals=tuple(replace(i, start=i.start + 1, end=i.end + 1) for i in document.intervals),
    )
    written = TimeMl(safexml.Tree(root)).write(moved, links=False)
    if not escape:
        written = unescape(written.decode(), {"&#13;": "\r"}).encode()
    return _HEADER + written[written.index(b"<TimeML>") :] + b"\n"


def xmi(document: Document) -> bytes:
    """Only HeidelTime's types occur, so its own type system file is enough to load this."""
    from cassis import Cas

    from heidelneural.formats.uima import names, selecting, typesystem, units, writing

    types = typesystem.product().for_cassis
    cas = Cas(types, sofa_string=safexml.legal(document.text), sofa_mime="text")
    whole = types.get_type(names.DOCUMENT_ANNOTATION)
    cas.add(whole(begin=0, end=len(document.text), language="x-unspecified"))
    if document.dct:
        value = f"{document.dct}T00:00"[:16].replace("-", ".") if document.dct[7:] else document.dct
        cas.add(types.get_type(names.DCT)(begin=0, end=0, value=value))
    units.write_heideltime_units(cas, document)
    writing.write_result(cas, replace(document, supplied=Metadata()), "")
    for details in selecting.select(cas, names.DETAILS):
        cas.remove(details)
    return f"{cas.to_xmi()}\n".encode()
