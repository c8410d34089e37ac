"""Turn bytes into text or JSON, and back."""

import json
from typing import Any

from heidelneural.errors import DocumentError


def decode(data: bytes, encoding: str = "utf-8") -> str:
    """Give the text, without a byte order mark and with its line ends as they are."""
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise undecodable(error) from None


def undecodable(error: UnicodeError) -> DocumentError:
    return DocumentError(
        f"the text cannot be decoded ({error}). Name its encoding, as in --encoding cp1252."
    )


def parse_object(text: str, fix: str = "Mend it or export it again.") -> dict[str, Any]:
    try:
        parsed = json.loads(text)
    except RecursionError:
        raise DocumentError("the JSON is nested too deeply. Flatten it.") from None
    except ValueError as error:
        raise DocumentError(f"the JSON is broken ({error}). {fix}") from None
    if not isinstance(parsed, dict):
        raise DocumentError("the JSON is not an object. Give each document as one {...}.")
    return parsed


def json_line(value: dict[str, Any]) -> bytes:
    """Give one line of UTF-8. Half a surrogate pair keeps the escape that it came in with."""
    return (json.dumps(value, ensure_ascii=False) + "\n").encode(errors="backslashreplace")
