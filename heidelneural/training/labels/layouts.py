"""Set timexes as files have them: in columns, markup, lists and logs."""

import random
from collections.abc import Callable
from dataclasses import replace

from heidelneural.document import Document
from heidelneural.training.labels.augment import concatenate

# T is a timex, W a word or two, and N a number.
_TEMPLATES = (
    *("<p>T</p>", "<td>T</td><td>T</td>", "<td>W</td><td>T</td><td>N</td>", "<li>T: W</li>"),
    *('<span class="date">T</span>', "<b>W</b> T<br>", "<h2>T</h2>\n<p>W", "<date>T</date>"),
    *('"date": "T",', '{"id": N, "time": "T"}', "**T**", "# T\n\nW", "_T_", "[T]", "(T)", "'T'"),
    *("W: T", "W:T", "W: T\nW: T", "- T\n- T\n- T", "T\nT\nT", "N. T", "T – W", "W\nT\nW"),
    *("T INFO W N", "[T] ERROR W", "T WARN [W] N", "N.N.N.N - - [T] W", "T W[N]: W", "ts=T W=N"),
    *("W, T (W) - W", "W | T", "T | W", "W\n\nT\n\nW", "T, W", "W (T – T)", "W/T/W"),
)
_SEPARATORS = ("\t", "\t", "\t", ";", ",", " | ", "|", "    ", "; ")


def lay_out(timex: Callable[[], Document], word: Callable[[], str], rng: random.Random) -> Document:
    """Fill a template or a table's rows with spans that `timex` draws."""
    if rng.random() < 0.4:
        cells = [rng.choice("TTWWN") for _ in range(rng.randint(1, 3))] + ["T"]
        rng.shuffle(cells)
        template = "\n".join([rng.choice(_SEPARATORS).join(cells)] * rng.choice((1, 1, 2)))
    else:
        template = rng.choice(_TEMPLATES)
    parts = []
    for place, character in enumerate(template):
        beside = template[place - 1 : place] + template[place + 1 : place + 2]
        if character not in "TWN" or any(map(str.isalpha, beside)):
            parts.append(Document(character))
        elif character == "T":
            parts.append(timex())
        else:
            parts.append(
                Document(word() if character == "W" else str(rng.randint(1, rng.choice((9, 250)))))
            )
    return concatenate(parts)


def span_alone(phrase: Document) -> Document | None:
    """Give a phrase's one timex without its other words, if it is a date that needs none."""
    if len(phrase.timexes) != 1:
        return None
    timex = phrase.timexes[0]
    stands_alone = len(timex.text) > 5 and any(map(str.isdigit, timex.text))
    if timex.type not in ("DATE", "TIME") or not stands_alone:
        return None
    return Document(timex.text, timexes=(replace(timex, start=0, end=len(timex.text)),))
