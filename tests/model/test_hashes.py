from zlib import crc32

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from heidelneural.model.narrow.affixes import BEGINNINGS, ENDINGS, TOO_SHORT, hash_affixes
from heidelneural.model.narrow.lookup import Directory

HASHES = st.integers(-(2**63), 2**63 - 1)


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.text(max_size=9), max_size=5))
def test_affixes_have_the_hashes_of_zlib(words):
    def hashes(spell, sizes):
        return [
            [crc32(spell(word, n).encode()) if n <= len(word) else TOO_SHORT for n in sizes]
            for word in words
        ]

    beginnings, endings = hash_affixes(words)
    assert beginnings.tolist() == hashes(lambda word, n: f"{word[:n]}-", BEGINNINGS)
    assert endings.tolist() == hashes(lambda word, n: f"-{word[-n:]}", ENDINGS)


@settings(derandomize=True, max_examples=60)
@given(st.sets(HASHES, min_size=1), st.lists(HASHES))
def test_a_directory_finds_what_its_table_has_and_nothing_else(known, others):
    table, asked = np.array(sorted(known)), np.array([*known, *others])
    rows, found = Directory(table)(asked)
    assert found.tolist() == [each in known for each in asked.tolist()]
    assert (table[rows[found]] == asked[found]).all()
