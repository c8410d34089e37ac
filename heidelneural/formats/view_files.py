"""The files that a page holds for its reader to save."""

import base64
import codecs
import hashlib
import warnings
from dataclasses import dataclass, replace
from pathlib import PurePath

from heidelneural.document import Document
from heidelneural.errors import LossWarning
from heidelneural.formats import kinds
from heidelneural.formats.record import Origin, Parsed, Record

_UNNAMED = "timexes"


@dataclass(frozen=True)
class Files:
    """`contents` has the bytes for each extension, in base64. `key` tells one text from another."""

    name: str
    key: str
    contents: dict[str, str]


def files(result: Document, version: str, origin: Origin | None) -> Files:
    """Write the result as CSV, JSONL and TimeML, without the rest of the file that it is from."""
    name = result.id or _UNNAMED
    record = (
        replace(origin.record, format="text") if origin else Record(b"", "text", PurePath(name))
    )
    origin = Origin(record, Parsed(origin.parsed.document if origin else result), version)
    # What TimeML cannot hold is no loss here, since the page has it.
    with warnings.catch_warnings(action="ignore", category=LossWarning):
        timeml = kinds.FORMATS["timeml"].write(result, origin).data
    csv, jsonl = kinds.FORMATS["csv"], kinds.FORMATS["jsonl"]
    contents = {
        # A browser's download is opened in Excel, which needs the mark to read UTF-8.
        "csv": codecs.BOM_UTF8 + csv.header() + csv.write(result, origin).data,
        "jsonl": jsonl.write(result, origin).data,
        "tml": timeml,
    }
    key = hashlib.sha256(f"{name}\0{result.text}".encode(errors="surrogatepass")).hexdigest()
    encoded = {extension: base64.b64encode(data).decode() for extension, data in contents.items()}
    return Files(name, key, encoded)
