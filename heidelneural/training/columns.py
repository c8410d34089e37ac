"""The column format of Puchol-Blasco et al.: a line for each word, with POS, timex and argument."""

from collections.abc import Iterable, Iterator, Sequence

from heidelneural.document import Document, Token
from heidelneural.heideltime.preprocess import tokenize


def _brackets(tokens: Sequence[Token], spans: Iterable[tuple[int, int, str]]) -> list[str]:
    column, free = ["*"] * len(tokens), 0
    for start, end, label in sorted(spans):
        inside = [n for n, t in enumerate(tokens) if n >= free and t.start < end and start < t.end]
        if inside:
            column[inside[0]] = f"({label}*"
            column[inside[-1]] += ")"
            free = inside[-1] + 1
    return column


def lines(document: Document, categories: dict[str | None, int]) -> Iterator[str]:
    """Write one sentence. A timex's category is the number that `categories` gives its rule."""
    tokens = tokenize(document, document.lang or "xx").tokens
    timexes = [(t.start, t.end, f"TE_{categories[t.rule]}") for t in document.timexes]
    arguments = [
        (argument["start"], argument["end"], f"ARG_{argument['kind']}")
        for timex in document.timexes
        for argument in timex.extra.get("arguments", ())
    ]
    for token, *marks in zip(
        tokens, _brackets(tokens, timexes), _brackets(tokens, arguments), strict=True
    ):
        yield "\t".join([document.text[token.start : token.end], token.pos or "X", *marks])
    yield ""
