"""Convert between Python's code points and a CAS's units, which in UIMA itself are UTF-16's."""

import re
from bisect import bisect_left

# An encoding needs one more unit for each of its patterns that a character matches.
_LONGER = {
    "UTF-8": ("[^\0-\x7f]", "[^\0-\u07ff]", "[^\0-\uffff]"),
    "UTF-16": ("[^\0-\uffff]",),
    "UTF-32": (),
}
ENCODINGS = tuple(_LONGER)


class Offsets:
    """The offsets of one text. In "😀 now", `now` starts at code point 2 and at unit 3."""

    def __init__(self, text: str, encoding: str = "UTF-16") -> None:
        found = (match.start() for each in _LONGER[encoding] for match in re.finditer(each, text))
        self._points = sorted(found)
        self._units = [point + before for before, point in enumerate(self._points)]

    def to_units(self, point: int) -> int:
        return point + bisect_left(self._points, point)

    def to_points(self, unit: int) -> int:
        return unit - bisect_left(self._units, unit)
