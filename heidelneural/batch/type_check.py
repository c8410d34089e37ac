"""Check the types and features that options name, before any document is tagged."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from heidelneural.batch.inputs import Input, Item, Search
from heidelneural.errors import DocumentError, SettingError, UnknownTypeError
from heidelneural.formats import kinds
from heidelneural.formats.record import ReadOptions

# Without a type system, a CAS shows only the types that occur in it.
_MOST_TRIED = 1000


def check_types(search: Search, options: ReadOptions) -> ReadOptions:
    """Refuse names that fit no input. The result's timex type serves for all of them."""
    if not (options.timex_type or options.segment_type or any(e.type for e in options.lookups)):
        return options
    from heidelneural.formats.uima import source, typesystem

    refusal, tried = None, set[bytes | None]()
    for item in islice(_cases(search, options), _MOST_TRIED):
        if item.record.typesystem and item.record.typesystem in tried:
            continue
        try:
            parsed = kinds.FORMATS[item.record.format].read(item.record, options)
        except UnknownTypeError as error:
            refusal = refusal or f"{item.where}: {error}"
            tried.add(item.record.typesystem)
        except DocumentError:
            continue
        else:
            assert isinstance(parsed, source.CasSource)
            return replace(options, timex_type=parsed.timex_type)
    if refusal:
        raise SettingError(refusal)
    if options.timex_type and search.types and not search.types().startswith(kinds.SERIALIZED):
        try:
            given = typesystem.parse(search.types())
            return replace(options, timex_type=options.timex_type.bind_anew(given))
        except DocumentError as error:
            raise SettingError(f"{search.types.path}: {error}") from None
    return options


def _cases(search: Search, options: ReadOptions) -> Iterator[Item]:
    """Standard input is left out, since it can be read only once."""
    for file in search:
        if isinstance(file, Input) and file.path and file.format:
            is_cas = kinds.FORMATS[file.format].is_cas and file.path.is_file()
            items = file.items(options) if is_cas else ()
            yield from (each for each in items if isinstance(each, Item))
