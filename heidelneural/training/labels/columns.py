"""The column format of Puchol-Blasco et al.: a line for each word, with POS, timex and argument."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from heidelneural.document import Document, Token
from heidelneural.heideltime.preprocess import tokenize
from heidelneural.training.corpus import write_lines
from heidelneural.training.labels.parallel import read_lines


def _brackets(tokens: Sequence[Token], spans: Iterable[tuple[int, int, str]]) -> list[str]:
    column, free = ["*"] * len(tokens), 0
    for start, end, label in sorted(spans):
        inside = [n for n, t in enumerate(tokens) if n >= free and t.start < end and start < t.end]
        if inside:
            column[inside[0]] = f"({label}*"
            column[inside[-1]] += ")"
            free = inside[-1] + 1
    return column


def _lines(document: Document, categories: dict[str, int]) -> Iterator[str]:
    """Write one sentence. A timex's category is the number that `categories` gives its rule."""
    tokens = tokenize(document, document.lang or "xx").tokens
    timexes = [(t.start, t.end, f"TE_{categories[_rule(t.rule)]}") for t in document.timexes]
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


def write_columns(path: Path, documents: Sequence[Document], legend: Path) -> None:
    """Write the sentences. Rules are numbered as they first appear, and the legend lists them."""
    known = [line.split("\t")[1] for line in read_lines(legend)] if legend.exists() else []
    rules = dict.fromkeys([*known, *(_rule(t.rule) for d in documents for t in d.timexes)])
    categories = {rule: number for number, rule in enumerate(rules, 1)}
    write_lines(legend, (f"TE_{number}\t{rule}" for rule, number in categories.items()))
    write_lines(path, (line for document in documents for line in _lines(document, categories)))


def _rule(found_by: str | None) -> str:
    return (found_by or "").removesuffix("-relative").removesuffix("-explicit")
