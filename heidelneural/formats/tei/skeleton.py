"""The markup that is heidelneural's own: a new file, and its name in a header."""

import re

from lxml import etree
from lxml.builder import ElementMaker

from heidelneural import settings
from heidelneural.document import Document
from heidelneural.formats import safexml
from heidelneural.formats.safexml import Element
from heidelneural.formats.tei.elements import NAMESPACE, XML_ID, XML_LANG

_NAME = "heidelneural"
RESP = f"#{_NAME}"


def blank(document: Document) -> Element:
    """Make a file with a paragraph for each one of the text, and no dates yet."""
    tei = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE})
    header = tei.teiHeader(
        tei.fileDesc(
            tei.titleStmt(tei.title(safexml.legal(document.id or ""))),
            tei.publicationStmt(tei.p()),
            tei.sourceDesc(tei.p()),
        )
    )
    if document.dct:
        header.append(tei.profileDesc(tei.creation(tei.date(when=document.dct))))
    body = tei.body(*map(tei.p, re.split(r"\n\s*\n", document.text.strip())))
    code = settings.known_code(document.lang)
    root = tei.TEI(header, tei.text(body, {XML_LANG: code} if code else {}))
    etree.indent(root)
    return root


def credit(root: Element) -> None:
    """Give `RESP` something to point to."""
    titles = root.find("{*}teiHeader/{*}fileDesc/{*}titleStmt")
    if titles is None or root.xpath("//*[@xml:id=$name]", name=_NAME):
        return
    tei = ElementMaker(namespace=etree.QName(root).namespace)
    statement = tei.respStmt(tei.resp("Automatic dating"), tei("name", _NAME), {XML_ID: _NAME})
    if len(titles):
        statement.tail, titles[-1].tail = titles[-1].tail, titles.text
    titles.append(statement)
