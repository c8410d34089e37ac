import inspect
import json

import pytest
import spacy

from heidelneural import Tagger
from heidelneural.tagger_settings import SETTINGS, arguments


def test_the_list_has_the_taggers_arguments_and_defaults():
    expected = {name: each.default for name, each in inspect.signature(Tagger).parameters.items()}
    listed = arguments({name: each.default for name, each in SETTINGS.items()})
    assert listed == expected | {"types": list(expected["types"])}


@pytest.mark.parametrize("command", ["tag", "serve"])
def test_each_is_an_option(cli, command):
    words = cli(command, "--help").stdout.split()
    assert {f"--{name.replace('_', '-')}" for name in SETTINGS} <= set(words)


def test_an_option_reaches_the_tagger(cli):
    options = ("--types", "DURATION", "--convert-durations", "--to", "jsonl")
    row = json.loads(cli("tag", "-", *options, stdin="In 1999 it rained for 48 hours.").stdout)
    assert [each["value"] for each in row["timexes"]] == ["P2D"]


def test_the_pipe_takes_them_and_no_others():
    config = {"types": ["DATE"], "domain": "narrative"}
    tagger = spacy.blank("en").add_pipe("heidelneural", config=config).tagger
    assert (tagger.types, tagger.domain, tagger.language) == ({"DATE"}, "narrative", "en")
    for wrong in ({"domian": "news"}, {"min_confidence": "high"}):
        with pytest.raises(ValueError, match=next(iter(wrong))):
            spacy.blank("en").add_pipe("heidelneural", config=wrong)
