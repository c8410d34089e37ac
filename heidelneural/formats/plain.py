"""Turn bytes into text or JSON, and back."""

import io
import json
import secrets
from decimal import Decimal
from typing import Any

from heidelneural.errors import DocumentError


def encoding_of(head: bytes, encoding: str = "utf-8") -> str:
    """Give the encoding that a byte order mark names, or else the one given."""
    found = json.detect_encoding(head[:4])
    return found if found in ("utf-8-sig", "utf-16", "utf-32") else encoding


def decode(data: bytes, encoding: str = "utf-8") -> str:
    """Give the text, without a byte order mark and with its line ends as they are."""
    try:
        return data.decode(encoding_of(data, encoding)).removeprefix("\ufeff")
    except UnicodeError as error:
        raise undecodable(error) from None


def open_text(stream: Any, encoding: str = "utf-8", errors: str = "strict") -> io.TextIOWrapper:
    """Read a buffered binary stream as `decode` reads bytes, but lazily."""
    return io.TextIOWrapper(stream, encoding_of(stream.peek(4), encoding), errors, newline="\n")


def undecodable(error: UnicodeError) -> DocumentError:
    return DocumentError(
        f"the text cannot be decoded ({error}). Name its encoding, as in --encoding cp1252."
    )


def parse_object(text: str, fix: str = "Mend it or export it again.") -> dict[str, Any]:
    """A number that no float holds, such as 1e400, becomes a `Decimal`."""
    try:
        parsed = json.loads(text, parse_float=_number)
    except RecursionError:
        raise DocumentError("the JSON is nested too deeply. Flatten it.") from None
    except ArithmeticError:
        raise DocumentError("the JSON has a number out of all range. Put it in quotes.") from None
    except ValueError as error:
        raise DocumentError(f"the JSON is broken ({error}). {fix}") from None
    if not isinstance(parsed, dict):
        raise DocumentError("the JSON is not an object. Give each document as one {...}.")
    return parsed


def json_line(value: dict[str, Any]) -> bytes:
    """Give one line of UTF-8. Half a surrogate pair keeps the escape that it came in with."""
    # `json` can write a Decimal only as a string, so its quotes are marked and then taken out.
    mark = secrets.token_hex()
    line = json.dumps(value, ensure_ascii=False, default=lambda n: f"{mark}{Decimal(n)}{mark}")
    line = line.replace(f'"{mark}', "").replace(f'{mark}"', "")
    return f"{line}\n".encode(errors="backslashreplace")


def _number(written: str) -> float | Decimal:
    number = float(written)
    is_exact = repr(number) == written or Decimal(repr(number)) == Decimal(written)
    return number if is_exact else Decimal(written)
