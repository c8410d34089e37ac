"""Read a bilingual dictionary: a word or phrase, a tab, and its translation."""

from pathlib import Path

from heidelneural.errors import DocumentError
from heidelneural.training.labels.parallel import read_lines
from heidelneural.training.rules.calendar import Glossary
from heidelneural.training.rules.text import fold, is_writable, lower


def read_dictionary(path: Path) -> Glossary:
    """A line may have more translations after more tabs. Those with odd signs are passed over."""
    entries: dict[str, set[str]] = {}
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip() or line.startswith("#"):
            continue
        phrase, *translations = (" ".join(column.split()) for column in line.split("\t"))
        if not phrase or not any(translations):
            raise DocumentError(
                f"{path}:{number}: this line has no word with a translation. "
                "Write the source word, a tab and the target word."
            )
        entries.setdefault(lower(phrase), set()).update(
            map(fold, filter(is_writable, translations))
        )
    return entries
