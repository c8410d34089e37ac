"""Parse and write XML 1.0 and 1.1, with no DTD and no entity.

libxml2 knows only XML 1.0. While an XML 1.1 tree is in memory, each of its control characters is
therefore a Unicode noncharacter, which keeps all offsets.
"""

import re
import warnings
from dataclasses import dataclass
from typing import Any, TypeAlias

from lxml import etree

from heidelneural.errors import DocumentError, LossWarning

Element: TypeAlias = Any

_CONTROLS = [code for code in range(1, 32) if code not in b"\t\n\r"]
_STAND_IN = {code: 0xFDD0 + code for code in _CONTROLS}
_ORIGINAL = {stand_in: code for code, stand_in in _STAND_IN.items()}
_STAND_INS = re.compile(f"[{''.join(map(chr, _ORIGINAL))}]")
_NOT_IN_1_0 = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_1_1 = re.compile("[\0\ud800-\udfff\ufffe\uffff]")
_ESCAPED_IN_1_1 = re.compile(f"[\x7f-\x9f\u2028{''.join(map(chr, _ORIGINAL))}]")
_DECLARES_1_1 = re.compile(rb"(?:\xef\xbb\xbf)?<\?xml\s+version\s*=\s*[\"']1\.1[\"']")
_REFERENCE = re.compile(rb"<!\[CDATA\[.*?\]\]>|<!--.*?-->|&#(x[0-9a-fA-F]{1,8}|\d{1,8});", re.S)
_MIXED = "XML 1.1 with the noncharacters U+FDD1 to U+FDEF cannot be kept. Remove them."


class MalformedXmlError(DocumentError):
    """The bytes are not well-formed XML."""


@dataclass
class Tree:
    """An XML document. Strings go into it through `hide` and come out through `reveal`."""

    root: Element
    is_1_1: bool = False

    def reveal(self, text: str) -> str:
        return text.translate(_ORIGINAL) if self.is_1_1 else text

    def hide(self, text: str) -> str:
        """Fit a string for this tree without loss, changing to XML 1.1 if it needs that."""
        if illegal := _NOT_IN_1_1.search(text):
            raise DocumentError(
                f"XML cannot hold the character U+{ord(illegal[0]):04X}. Use --to cas-json."
            )
        self.is_1_1 = self.is_1_1 or bool(_NOT_IN_1_0.search(text))
        if self.is_1_1 and _STAND_INS.search(text):
            raise DocumentError(_MIXED)
        return text.translate(_STAND_IN) if self.is_1_1 else text

    def serialize(self) -> bytes:
        body: bytes = etree.tostring(self.root.getroottree(), encoding="UTF-8")
        if not self.is_1_1:
            return b'<?xml version="1.0" encoding="UTF-8"?>\n' + body + b"\n"
        escaped = _ESCAPED_IN_1_1.sub(
            lambda match: f"&#{ord(match[0].translate(_ORIGINAL))};", body.decode()
        )
        return f'<?xml version="1.1" encoding="UTF-8"?>\n{escaped}\n'.encode()


def parse(data: bytes) -> Tree:
    is_1_1 = bool(_DECLARES_1_1.match(data))
    if is_1_1:
        if _STAND_INS.search(data.decode(errors="ignore")):
            raise DocumentError(_MIXED)
        data = _REFERENCE.sub(_hide_reference, data)
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, huge_tree=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        cause = " ".join(str(error.msg).split())
        if "Excessive depth" in cause:
            raise DocumentError("the XML is nested more than 2,048 deep. Flatten it.") from None
        raise MalformedXmlError(
            f"the XML is not well-formed ({cause}). Mend the file or export it again."
        ) from None
    dtd = root.getroottree().docinfo.internalDTD
    if dtd is not None and (
        dtd.entities() or any("ENTITY" in entry.type_name for entry in parser.error_log)
    ):
        raise DocumentError("the XML uses entities, which are never read. Write them out.")
    return Tree(root, is_1_1)


def legal(text: str) -> str:
    """Put a space for each character that XML 1.0 cannot hold, as DKPro's writers do."""
    cleaned, count = _NOT_IN_1_0.subn(" ", text)
    if count:
        warnings.warn(
            "control characters, which XML cannot hold, became spaces. --to jsonl keeps them.",
            LossWarning,
            stacklevel=2,
        )
    return cleaned


def _hide_reference(match: re.Match[bytes]) -> bytes:
    digits = match[1] or b"0"
    code = int(digits[1:], 16) if digits.startswith(b"x") else int(digits)
    if code in _ORIGINAL:
        raise DocumentError(_MIXED)
    return b"&#%d;" % _STAND_IN[code] if code in _STAND_IN else match[0]
