"""Guess the forms that the corpus lacks from the endings of the other words in a list."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import permutations

from heidelneural.training.rules.text import WORD, resembles, stem_length

Change = tuple[str, str]


def shared_changes(paradigms: Iterable[Collection[str]]) -> list[Change]:
    """List the changes of an ending that the forms of at least two words show.

    A change begins with the stem's last letter: `września`, `wrześniu` show `ia` to `iu`.
    """
    seen: Counter[Change] = Counter()
    for forms in paradigms:
        changes = set()
        for first, second in permutations(filter(WORD.fullmatch, forms), 2):
            stem = stem_length(first, second)
            if stem >= 3 and resembles(second, first):
                changes.add((first[stem - 1 :], second[stem - 1 :]))
        seen.update(changes)
    return sorted(change for change, words in seen.items() if words >= 2)


def inflect(form: str, changes: Iterable[Change]) -> set[str]:
    return {
        form.removesuffix(old) + new
        for old, new in changes
        if form.endswith(old) and len(form) - len(old) >= 2 and WORD.fullmatch(form)
    }
