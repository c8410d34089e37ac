"""The file formats, and how to tell them apart."""

import re
from pathlib import PurePath

from heidelneural.formats import compression

# The extension that an output in each format gets.
EXTENSIONS = {
    "xmi": ".xmi",
    "cas-json": ".json",
    "timeml": ".tml",
    "jsonl": ".jsonl",
    "csv": ".csv",
    "html": ".html",
}
INPUTS = ("xmi", "cas-json", "timeml", "jsonl", "text")
# A file in one of these holds any number of documents.
STREAMS = ("jsonl", "csv")
HEAD_BYTES = 4096

_BY_EXTENSION = {extension: kind for kind, extension in EXTENSIONS.items()} | {
    ".timeml": "timeml",
    ".ndjson": "jsonl",
    ".txt": "text",
}
_ROOTS = {b"XMI": "xmi", b"TimeML": "timeml", b"typeSystemDescription": "typesystem"}
_SHARED_EXTENSIONS = (".xml", ".json")
_ROOT = re.compile(rb"\W*?(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*+<(?:\w+:)?(\w+)", re.S)
_CAS_KEY = re.compile(rb'\W*?\{\s*"%(?:HEADER|TYPES|FEATURE_STRUCTURES|VIEWS)"')
_JSON_OBJECT = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')


def split_name(name: PurePath) -> tuple[PurePath, str, str]:
    """Split `a/b.XMI.gz` into `a/b`, `.XMI` and `.gz`."""
    packing = name.suffix if name.suffix.lower() in compression.SUFFIXES else ""
    bare = name.with_name(name.stem) if packing else name
    return bare.with_name(bare.stem), bare.suffix, packing


def by_name(name: PurePath) -> str | None:
    """Give the format that a file's extension stands for."""
    return _BY_EXTENSION.get(split_name(name)[1].lower())


def needs_look(name: PurePath) -> bool:
    """Tell whether files of many kinds have this extension."""
    return split_name(name)[1].lower() in _SHARED_EXTENSIONS


def by_content(head: bytes) -> str | None:
    """Give the format that a file's first bytes show, or `typesystem`."""
    head = head.replace(b"\0", b"")
    if root := _ROOT.match(head):
        return _ROOTS.get(root[1])
    if _CAS_KEY.match(head):
        return "cas-json"
    return "jsonl" if _JSON_OBJECT.match(head) else None
