"""The stage that puts terms in place of what the model or the rules found."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace

from heidelneural.document import Document, Timex
from heidelneural.errors import SettingError
from heidelneural.terms import meanings
from heidelneural.terms.matching import Phrases
from heidelneural.terms.table import Entry, TermsSource, read_entries

Reader = Callable[[Sequence[str]], Sequence[Sequence[Timex]]]
"""Gives the timexes of texts, with their CIRs."""

_LONGEST_CELL = 200


class Terms:
    """Phrases and their meanings. Taggers and threads may share them."""

    def __init__(self, source: TermsSource) -> None:
        self._phrases, self._timexes = Phrases[Entry](), dict[Entry, Timex]()
        self._in_words: list[Entry] = []
        for entry in read_entries(source):
            self._add(entry)

    def understand(self, read: Reader) -> None:
        """Have the model read the meanings that are words, unless it did."""
        if entries := self._in_words:
            texts = [*dict.fromkeys(entry.meaning for entry in entries)]
            found = dict(zip(texts, read(texts), strict=True))
            self._timexes.update({e: meanings.understood(e, found[e.meaning]) for e in entries})
            self._in_words = []

    def apply(self, document: Document, timexes: Sequence[Timex], *, given: bool) -> list[Timex]:
        """Give a document's timexes, in text order. Given spans only get a term's meaning."""
        places = [*self._phrases.find(document.text)]
        own = {
            (start, end): replace(meant, start=start, end=end, text=document.text[start:end])
            for start, end, entry in places
            if (meant := self._timexes.get(entry))
        }
        if given:
            return [
                replace(term, source=each.source, extra=each.extra)
                if (term := own.get((each.start, each.end)))
                else each
                for each in timexes
            ]
        kept = [each for each in timexes if not _gives_way(each, places)]
        return sorted([*kept, *own.values()], key=lambda timex: timex.start)

    def _add(self, entry: Entry) -> None:
        if not entry.phrase:
            raise SettingError(f"{entry.where}: {entry.meaning!r} has no phrase. Put one first.")
        if max(len(entry.phrase), len(entry.meaning)) > _LONGEST_CELL:
            raise SettingError(
                f"{entry.where}: a cell has over {_LONGEST_CELL} characters. Give only a phrase."
            )
        first = self._phrases.setdefault(entry.phrase, entry)
        if (first.meaning, first.type) != (entry.meaning, entry.type):
            raise SettingError(f"{entry.where}: {entry.phrase!r} has two meanings. Keep one.")
        if first is entry and entry.meaning:
            if timex := meanings.spelled(entry):
                self._timexes[entry] = timex
            else:
                self._in_words.append(entry)


def _gives_way(timex: Timex, places: list[tuple[int, int, Entry]]) -> bool:
    """If "May" is never a timex, "5 May" still is one."""
    for index in range(bisect_right(places, timex.start, key=lambda each: each[1]), len(places)):
        start, end, entry = places[index]
        if start >= timex.end:
            break
        is_longer = timex.start <= start and end <= timex.end and len(timex.text) > end - start
        if entry.meaning or not is_longer:
            return True
    return False
