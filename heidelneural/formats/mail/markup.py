"""Give the text of a message in HTML, with its quotes marked as in plain text."""

import re
from html.parser import HTMLParser

_LINES = {"br", "div", "li", "tr", "dt", "dd", "hr"}
_PARAGRAPHS = {"p", "blockquote", "pre", "table", "ul", "ol", *(f"h{n}" for n in range(1, 7))}
_HIDDEN = {"script", "style", "title"}
_DEEPEST = 50


def text_of(html: str) -> str:
    parser = _Parser()
    parser.feed(html)
    parser.close()
    return "".join(parser.pieces)


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._depth = self._breaks = 0
        self._hidden = self._preformatted = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._edge(tag, opens=True)

    def handle_endtag(self, tag: str) -> None:
        if tag != "br":
            self._edge(tag, opens=False)

    def handle_data(self, data: str) -> None:
        if self._hidden:
            return
        for number, line in enumerate(data.split("\n") if self._preformatted else [data]):
            self._breaks += number > 0
            text = re.sub(r"[ \t\r\n]+", " ", line)
            if not self._breaks and self.pieces:
                self.pieces.append(text)
            elif text.strip():
                marks = ">" * min(self._depth, _DEEPEST) + " " * bool(self._depth)
                self.pieces += [
                    "\n" * min(self._breaks, 2) * bool(self.pieces),
                    marks,
                    text.lstrip(),
                ]
                self._breaks = 0

    def _edge(self, tag: str, *, opens: bool) -> None:
        if tag in _HIDDEN:
            self._hidden = opens
        elif tag == "pre":
            self._preformatted = opens
        elif tag == "blockquote":
            self._depth = max(0, self._depth + (1 if opens else -1))
        elif tag in ("td", "th"):
            self.handle_data(" ")
        least = 2 if tag in _PARAGRAPHS else int(tag in _LINES)
        self._breaks = self._breaks + 1 if tag == "br" else max(self._breaks, least)
