"""Read sentence-aligned text: JSONL, TMX, or two files with a sentence a line."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from heidelneural.errors import DocumentError
from heidelneural.training.corpus import read_rows, read_text

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass(frozen=True)
class Row:
    """One sentence in several languages, and where it stands."""

    origin: str
    texts: dict[str, str]

    def text(self, language: str) -> str | None:
        """Give the sentence in that language or else, for `de`, in a variant such as `de-DE`."""
        if language in self.texts:
            return self.texts[language]
        names = {name.lower().replace("_", "-"): name for name in self.texts}
        wanted = language.lower().replace("_", "-")
        found = names.get(wanted) or next(
            (n for key, n in names.items() if key.startswith(f"{wanted}-")), None
        )
        return self.texts[found] if found else None


def read_parallel(path: Path) -> Iterator[Row]:
    """Read TMX, or JSONL whose `text` maps each language to its sentence."""
    if path.suffix.lower() == ".tmx":
        yield from _read_tmx(path)
        return
    for number, row in read_rows(path):
        texts = row["text"]
        if not isinstance(texts, dict) or not all(isinstance(t, str) for t in texts.values()):
            raise DocumentError(
                f"{path}:{number}: this is no parallel text. "
                'Write it as {"text": {"en": "...", "de": "..."}}.'
            )
        yield Row(f"{path.name}:{number}", texts)


def _read_tmx(path: Path) -> Iterator[Row]:
    try:
        for _, unit in etree.iterparse(path, tag="tu", resolve_entities=False, no_network=True):
            # These hold the markup of the translated file, not its text.
            etree.strip_elements(unit, "bpt", "ept", "it", "ph", "ut", with_tail=False)
            texts = {
                variant.get(_LANGUAGE) or variant.get("lang") or "": "".join(segment.itertext())
                for variant in unit.iter("tuv")
                for segment in variant.iter("seg")
            }
            yield Row(f"{path.name}:{unit.sourceline}", texts)
            unit.clear()
    except (etree.XMLSyntaxError, OSError) as error:
        raise DocumentError(f"{path}: {error}. Give a well-formed TMX file.") from None


def read_lines(path: Path) -> list[str]:
    text = read_text(path)
    return text.removesuffix("\n").split("\n") if text else []


def filled_length(lines: list[str]) -> int:
    """Count the lines up to the last one that is not blank."""
    return next((number for number in range(len(lines), 0, -1) if lines[number - 1].strip()), 0)


def read_aligned(files: dict[str, Path]) -> list[Row]:
    """Read a file for each language. Line n of one translates line n of the others."""
    texts = {language: read_lines(path) for language, path in files.items()}
    short = min(texts, key=lambda language: len(texts[language]))
    long = max(texts, key=lambda language: filled_length(texts[language]))
    count = filled_length(texts[long])
    if len(texts[short]) < count:
        raise DocumentError(
            f"{files[long]}:{len(texts[short]) + 1}: this line has no counterpart, since "
            f"{files[short]} has {len(texts[short])} lines. Give files of the same length."
        )
    return [
        Row(f"{files[short].name}:{number}", dict(zip(texts, lines, strict=True)))
        for number, lines in enumerate(zip(*(t[:count] for t in texts.values()), strict=True), 1)
    ]
