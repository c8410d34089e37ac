"""The parts of `translate-rules` that need no JVM."""

import re

import pytest

from heidelneural.training.rules import regex
from heidelneural.training.rules.elements import Grammar
from heidelneural.training.rules.evidence import Journal
from heidelneural.training.rules.pos import TagMap
from heidelneural.training.rules.resources import Resources, Rule
from heidelneural.training.rules.text import find


@pytest.mark.parametrize(
    ("pattern", "strings"),
    [
        ("[Cc]entur(y|ies)", {"century", "centuries"}),
        (r"B[\.]?C", {"bc", "b.c"}),
        (r"\b[12]?4th", {"4th", "14th", "24th"}),
        (r"jaanuar[\S]*", {"jaanuar"}),
        ("(?:%reDay){1,2}", {"a", "aa"}),
        (r"x\S+", set()),
    ],
)
def test_the_strings_of_a_pattern(pattern, strings):
    assert regex.strings([regex.parse(pattern)], {"reDay": ["a"]}) == strings


def test_a_spelled_pattern_matches_its_phrases_and_captures_nothing():
    phrases = ["maj", "maja", "p.n.e.", "przed naszą erą", "XIX"]
    pattern = re.compile(regex.spell(phrases))
    assert all(map(pattern.fullmatch, [*phrases, "Maja", "P.N.E."]))
    assert not any(map(pattern.fullmatch, ["ma", "pan.e.", "xix"]))
    assert pattern.groups == 0
    assert regex.spell(["", " "]) == "(?: )?"


def test_groups_are_counted_as_heideltime_does():
    assert regex.count_groups(r"(%reA|[(]|\()(?:x)(?<!y)%reB") == 3


def test_a_rule_is_cut_into_words_lists_and_regular_expressions():
    rule = Rule(
        "date", "r", r"([Tt]he )?(\d\d) (of )?%reMonth", {"NORM_VALUE": "%m(group(4))group(2)"}
    )
    tangled = Rule("date", "t", "(%reMonth x|y %reMonth)", {"NORM_VALUE": "%m(group(2))"})
    grammar = Grammar(Resources([rule, tangled], {"reMonth": ["[Mm]ay"]}, {"m": {"May": "05"}}))
    assert [(e.roles, e.optional, e.group) for e in grammar.elements[rule]] == [
        (("the",), True, None),
        ((r"\d\d",), False, 2),
        (("of",), True, None),
        (("reMonth",), False, 4),
    ]
    assert grammar.meanings == {"m": {"may": "05"}}
    assert tangled not in grammar.elements


@pytest.mark.parametrize(
    ("source", "target", "tag", "exact", "mapped"),
    [
        ("en", "nl", "NNS", True, ["nounpl"]),
        ("es", "pl", "CARD", True, ["NUM"]),
        ("it", "de", "ADJ", True, ["ADJA"]),
        ("en", "pl", "NN", False, ["NOUN"]),
        ("en", "pl", "NNS", True, []),
    ],
)
def test_tags_are_mapped(source, target, tag, exact, mapped):
    assert TagMap(source, target).translate(tag, exact=exact) == mapped


@pytest.mark.parametrize(
    ("phrase", "text", "places"),
    [
        ("maj", "maj, mają", [(0, 3)]),
        ("19", "2019 19ko", [(5, 7)]),
        ("昨天", "他昨天来了", [(1, 3)]),
        ("कल", "कला कल", [(4, 6)]),
    ],
)
def test_words_are_found_whole_in_any_script(phrase, text, places):
    assert list(find(phrase, text)) == places


def test_interrupted_work_goes_on_where_it_stopped(tmp_path):
    path, items, done = tmp_path / "cache", list(range(120)), []

    def double(batch):
        if 100 in batch and len(done) == 100 and not path.with_name("again").exists():
            raise KeyboardInterrupt
        done.extend(batch)
        return [2 * item for item in batch]

    with pytest.raises(KeyboardInterrupt):
        Journal(path).results("Doubling", "1", items, double)
    path.with_name("again").touch()
    with path.open("a") as file:
        file.write('\n{"cut')
    assert Journal(path).results("Doubling", "1", items, double) == [2 * item for item in items]
    assert done == items
    assert Journal(path).results("Halving", "2", [4], lambda batch: [2]) == [2]
