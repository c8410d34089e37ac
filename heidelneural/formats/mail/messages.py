"""A message's subject and body as one document, and an mbox as its messages."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage
from typing import IO, Any

from heidelneural import settings
from heidelneural.document import Document
from heidelneural.errors import DocumentError
from heidelneural.formats import limits, plain
from heidelneural.formats.mail import markup, quotes
from heidelneural.formats.record import Parsed, ReadOptions, Record

_ENVELOPE = re.compile(rb"(?:\xef\xbb\xbf)?From .*\b[A-Z][a-z]{2} +\d\d? +\d\d?:\d\d")
_ESCAPED = re.compile(rb"^>(?=>*From )")
_HEADERS = ("from", "to", "subject")


def split(stream: IO[bytes], options: ReadOptions) -> Iterator[tuple[int, bytes]]:
    """Yield each message with the number of its `From ` line."""
    first, size, lines = 0, 0, list[bytes]()
    for number, line in enumerate(iter(lambda: stream.readline(limits.DOCUMENT_BYTES + 1), b""), 1):
        if _ENVELOPE.match(line):
            if first:
                yield first, b"".join(lines)
            first, size, lines = number, 0, []
        elif not first and line.strip(b"\xef\xbb\xbf \t\r\n"):
            raise DocumentError(
                "it does not begin with a From line. For one message, give --from eml."
            )
        elif size <= limits.DOCUMENT_BYTES:  # One that is too large fails alone, when it is read.
            lines.append(_ESCAPED.sub(b"", line))
            size += len(lines[-1])
    if first:
        yield first, b"".join(lines)


def read(record: Record, options: ReadOptions) -> Parsed:
    limits.check_size(len(record.data))
    data = record.data
    if plain.encoding_of(data) != "utf-8":
        data = plain.decode(data).encode()
    try:
        message = message_from_bytes(data.lstrip(), policy=policy.default)
        # The library would read a date that it cannot parse as none at all.
        raw = {name.lower(): " ".join(value.split()) for name, value in message.raw_items()}
        if not raw:
            raise DocumentError("it has no mail headers. For plain text, give --from text.")
        extra = {name: _header(message, name, raw[name]) for name in _HEADERS if name in raw}
        body = _body(message, options.encoding)
    except (MessageError, RecursionError) as error:
        raise DocumentError(f"the message is broken ({error}). Save it again.") from None
    limits.check_length(body)
    subject = f"{extra['subject']}\n\n" if extra.get("subject") else ""
    text, parts = quotes.unfold(subject, body, raw.get("date"))
    language = raw.get("content-language")
    document = Document(
        text,
        id=(raw.get("message-id", "").strip("<>") or None) if record.line else None,
        lang=language if settings.known_code(language) else None,
        dct=raw.get("date"),
        parts=parts,
        extra=extra,
    )
    return Parsed(document)


def _header(message: EmailMessage, name: str, raw: str) -> str:
    try:
        return str(message[name])
    except Exception:  # The parser of addresses trips over some malformed ones, in many ways.
        return raw


def _body(message: EmailMessage, encoding: str) -> str:
    """Take the plain text or else the HTML, and no attachment."""
    for kind in ("plain", "html"):
        part: Any = message.get_body((kind,))
        data = part.get_payload(decode=True) if part is not None else None
        if data and data.strip():
            text = _decoded(data, part.get_content_charset(), encoding)
            return markup.text_of(text) if kind == "html" else text
    return ""


def _decoded(data: bytes, charset: str | None, encoding: str) -> str:
    if charset in (None, "us-ascii"):
        return plain.decode(data, encoding)
    try:
        return data.decode(str(charset), errors="replace")
    except LookupError:
        raise DocumentError(f"its charset {charset} is unknown. Mend its Content-Type.") from None
