"""Take a document's language from where `--language-from` says that it is."""

import re

from heidelneural.document import Document
from heidelneural.errors import SettingError
from heidelneural.formats.lookup import Lookup
from heidelneural.settings import known_code

_WORD = r"(?<![A-Za-z])([A-Za-z]+(?:[-_][A-Z]{2})?)(?![A-Za-z])"


class LanguageSource(Lookup):
    """In a pattern, `%L` stands for a language's code or name: `%L/` finds it in `de/a.txt`."""

    OPTION, DEED = "--language-from", "gave {} a language"
    NOUN, COLUMNS = "language", ("language", "lang")

    @classmethod
    def _compile(cls, pattern: str) -> re.Pattern[str]:
        expression = cls._expression(pattern, pattern.replace("%L", _WORD), "_%L.txt")
        if expression.groups != 1:
            raise SettingError(
                f"--language-from {pattern} does not mark one language. "
                "Give Type:feature, json:KEY, a CSV file or a pattern like _%L.txt."
            )
        return expression

    def _value(self, match: re.Match[str], document: Document) -> str | None:
        return match[1] if known_code(match[1]) else None
