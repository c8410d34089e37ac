"""How large an input may be."""

from heidelneural.errors import DocumentError

DOCUMENT_BYTES = 256 * 2**20
TEXT_CHARACTERS = 20_000_000
ZIP_DEPTH = 2


def check_size(size: int) -> None:
    if size > DOCUMENT_BYTES:
        raise DocumentError(
            f"the document takes more than {DOCUMENT_BYTES >> 20} MB unpacked. Split it."
        )


def check_length(text: str) -> None:
    if len(text) > TEXT_CHARACTERS:
        raise DocumentError(f"the text has more than {TEXT_CHARACTERS:,} characters. Split it.")
