"""The other end of the Java annotator. Offsets count UTF-16 units here, as they do in a CAS."""

import hashlib
import re
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal, TypeVar

from fastapi import APIRouter, Response
from pydantic import Base64Bytes, BaseModel

from heidelneural.document import Document, Interval, Timex, Token
from heidelneural.errors import DocumentError, SettingError
from heidelneural.formats import limits, old_intervals
from heidelneural.formats.dct import DctSource
from heidelneural.formats.language import LanguageSource
from heidelneural.formats.lookup import Lookup, is_table, names_of_uri
from heidelneural.formats.uima import naming, typesystem
from heidelneural.formats.uima.offsets import Offsets
from heidelneural.service.bodies import Body, QuerySettings, Shared, parse
from heidelneural.service.replies import reply

router = APIRouter(include_in_schema=False)

_Span = TypeVar("_Span", Timex, Token, Interval)
_Field = Literal["lang", "dct"]
# The language comes first, since a date may have a month's name in it.
_SOURCES: dict[_Field, type[Lookup]] = {"lang": LanguageSource, "dct": DctSource}
_OPTION = re.compile(r"(?<![\w-])--(dct-from|language-from|timex-type|features)\b")
# The lookups that annotators have sent, by a hash. A table is too large to go with each document.
_KNOWN: OrderedDict[str, Lookup] = OrderedDict()
_MOST_KNOWN = 64


class _Parameter(BaseModel):
    """`content` is that of a table, since a request cannot name a file on the server."""

    option: str
    content: Base64Bytes = b""


class _Setup(BaseModel):
    sources: dict[_Field, _Parameter] = {}
    typesystem: str | None = None


class _Asked(BaseModel):
    key: str
    values: list[str | None] = []


class _Request(BaseModel):
    document: Document
    old_intervals: list[tuple[int, int]] = []
    file: str = ""
    sources: dict[_Field, _Asked] = {}
    with_tokens: bool = False


@router.post("/uima/setup")
def setup(body: Body, settings: QuerySettings, context: Shared) -> Response:
    """Check the annotator's parameters, against a type system if there is one. Say what to send."""
    with _named_as_parameters():
        tagger, reading = context.resolve(settings)
        request = parse(body, _Setup)
        given = request.typesystem
        types = typesystem.parse(given.encode(errors="surrogatepass")) if given else None
        sources = {
            field: _register(_SOURCES[field], parameter, types)
            for field, parameter in request.sources.items()
        }
        layer = None
        if types and reading.timex_type and reading.timex_type.name:
            bound = reading.timex_type.bind(types, {})
            layer = {"types": dict(bound.types), "features": dict(bound.features)}
    return reply({"needsTokens": tagger.needs_tokens, "sources": sources, "layer": layer})


@router.post("/uima")
def process(body: Body, settings: QuerySettings, context: Shared) -> Response:
    tagger, _ = context.resolve(settings)
    request = parse(body, _Request)
    document, found = request.document, {}
    limits.check_length(document.text)
    for field in _SOURCES:
        if asked := request.sources.get(field):
            if (source := _KNOWN.get(asked.key)) is None:
                return reply({"needsSetup": True})
            document = replace(document, inline_dct=document.inline_dct or source.inline)
            names, is_gap = names_of_uri(request.file), source.lacks(getattr(document, field))
            if is_gap and (value := source.find(document, names, asked.values)):
                found[field] = value
                document = replace(document, **found)  # type: ignore[arg-type]
    offsets = Offsets(document.text)
    points = offsets.to_points
    before = tuple(_moved(timex, points) for timex in document.timexes)
    result = tagger.process(
        replace(
            document,
            timexes=before,
            tokens=tuple(_moved(token, points) for token in document.tokens),
            sentences=tuple(dict.fromkeys((points(a), points(b)) for a, b in document.sentences)),
            segments=tuple((points(a), points(b)) for a, b in document.segments),
        )
    )
    old = {(points(start), points(end)): (start, end) for start, end in request.old_intervals}
    intervals, outdated = old_intervals.renew(before, result, old)
    tagged: dict[str, Any] = {
        "supplied": result.supplied._replace(**{each: getattr(result, each) for each in found}),
        "dct": result.dct,
        "domain": result.domain,
        "timexes": [vars(_moved(timex, offsets.to_units)) for timex in result.timexes],
        "intervals": [vars(_moved(each, offsets.to_units)) for each in intervals],
    }
    if request.with_tokens:
        from heidelneural.heideltime.preprocess import tokenize

        code = tagger.gateway.code_for(result.lang) if result.lang else "xx"
        units = tokenize(result, code, tagger.spacy_model)
        tagged["sentences"] = [list(map(offsets.to_units, each)) for each in units.sentences]
        tagged["tokens"] = [vars(_moved(each, offsets.to_units)) for each in units.tokens]
    spans = [old[span] for span in sorted(outdated)]
    return reply({"version": tagger.version, "document": tagged, "outdated": spans})


def _register(
    kind: type[Lookup], parameter: _Parameter, types: typesystem.TypeSystem | None
) -> dict[str, Any]:
    """Give a lookup's key, and the features whose values it needs."""
    option, content = parameter.option, parameter.content if is_table(parameter.option) else b""
    key = hashlib.sha256(f"{kind.OPTION} {option!a} ".encode() + content).hexdigest()
    source = _KNOWN[key] = _KNOWN.get(key) or kind.parse(option, content=content)
    _KNOWN.move_to_end(key)
    if source.key is not None:
        raise SettingError(f"a CAS has no JSON key. Set {kind.OPTION} to Type:feature.")
    while len(_KNOWN) > _MOST_KNOWN:
        _KNOWN.popitem(last=False)
    if not (types and source.type):
        return {"key": key, "features": []}
    name = naming.resolve(source.type, types, features=source.features)
    naming.check_features(name, source.features, naming.simple_features(types, name))
    return {"key": key, "type": name, "features": source.features}


@contextmanager
def _named_as_parameters() -> Iterator[None]:
    """Messages name the options of `tag`: `--dct-from` is `DctFrom` to the annotator."""
    try:
        yield
    except (DocumentError, SettingError) as error:
        message = _OPTION.sub(lambda match: match[1].title().replace("-", ""), str(error))
        raise SettingError(message.replace("--typesystem, or one", "one")) from None


def _moved(span: _Span, convert: Callable[[int], int]) -> _Span:
    return replace(span, start=convert(span.start), end=convert(span.end))
