"""Convert between XMI and JSON CAS through cassis, which needs every type declared.

cassis gets the CAS without its texts. It then leaves all offsets as they are, where it would
shift those of unindexed annotations, and it never sees a character that XML 1.0 lacks.
"""

import io
import json
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import cassis
from cassis.json import CasJsonDeserializer
from cassis.typesystem import TypeNotFoundError

from heidelneural.errors import DocumentError
from heidelneural.formats import safexml
from heidelneural.formats.uima import names
from heidelneural.formats.uima.casfile import CasFile
from heidelneural.formats.uima.casjson import STRUCTURES, JsonFile
from heidelneural.formats.uima.xmi import SOFA_TAG, XmiFile


def to_json(file: XmiFile) -> JsonFile:
    """Convert a file, which is of no use afterwards."""
    texts = _take_texts(file)
    body = io.BytesIO(safexml.Tree(file.tree.root).serialize())
    with _strictly("xmi"):
        cas = cassis.load_cas_from_xmi(body, file.types.for_cassis, trusted=True)
        written = cas.to_json()
    content = json.loads(file.tree.reveal(written), strict=False)
    for structure in content[STRUCTURES]:
        if structure["%TYPE"] == names.SOFA and structure["sofaID"] in texts:
            structure["sofaString"] = texts[structure["sofaID"]]
    return JsonFile(content)


def to_xmi(file: JsonFile) -> XmiFile:
    """Convert a file, which is of no use afterwards."""
    file.use_utf_16()
    version = safexml.Tree(None)
    texts = {view: version.hide(text) for view, text in _take_texts(file).items()}
    body = json.dumps(_hidden(file.content, version), default=float)
    with _strictly("cas-json"):
        cas = _JsonReader().deserialize(body, file.types.for_cassis, merge_typesystem=False)
        converted = XmiFile(cas.to_xmi(pretty_print=True).encode(), file.types)
    converted.tree.is_1_1 = version.is_1_1
    for sofa in converted.tree.root.iterchildren(SOFA_TAG):
        if sofa.get("sofaID") in texts:
            sofa.set("sofaString", texts[sofa.get("sofaID")])
    return converted


class _JsonReader(CasJsonDeserializer):  # type: ignore[misc]
    """cassis 0.12 creates each view but the initial one twice, and fails on that."""

    def _get_or_create_view(self, cas: Any, view_name: str, *ids: int) -> Any:
        if not ids and any(sofa.sofaID == view_name for sofa in cas.sofas):
            return cas.get_view(view_name)
        return super()._get_or_create_view(cas, view_name, *ids)


def _hidden(value: Any, tree: safexml.Tree) -> Any:
    if isinstance(value, dict):
        return {key: _hidden(each, tree) for key, each in value.items()}
    if isinstance(value, list):
        return [_hidden(each, tree) for each in value]
    return tree.hide(value) if isinstance(value, str) else value


def _take_texts(file: CasFile) -> dict[str, str]:
    texts = {}
    for sofa in list(file.structures([names.SOFA])):
        if {"sofaURI", "sofaArray"} & sofa.features.keys():
            raise DocumentError("a view without text cannot be converted. Leave out --to.")
        if (text := sofa.features.get("sofaString")) is not None:
            texts[sofa.features["sofaID"]] = text
            file.change(sofa._replace(features={"sofaString": None}))
    return texts


@contextmanager
def _strictly(source: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (TypeNotFoundError, TypeError, ValueError, KeyError, AttributeError) as error:
        cause = " ".join(str(getattr(error, "message", error)).split())[:200]
        raise DocumentError(
            f"converting would lose data ({cause}). Give the whole --typesystem, or --to {source}."
        ) from None
