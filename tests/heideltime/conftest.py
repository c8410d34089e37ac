from dataclasses import replace

import pytest

from heidelneural.document import Document
from heidelneural.heideltime.gateway import Gateway, Unanchored
from heidelneural.heideltime.preprocess import BLANK, tokenize


@pytest.fixture(scope="session")
def gateway():
    with Gateway() as shared:
        yield shared


@pytest.fixture(scope="session")
def anchor(gateway):
    """Anchor one CIR after some earlier ones; by default in news of Tuesday, 2022-03-15."""

    def value(cir, *, after=(), tense=None, domain="news", dct="2022-03-15", corrected=True):
        items = [*map(Unanchored, after), Unanchored(cir, tense=tense)]
        return gateway.anchor(items, domain, dct, corrected=corrected)[-1].value

    return value


@pytest.fixture(scope="session")
def tag(gateway):
    """Tag news of 2022-03-15 by HeidelTime's rules, and give the tokenized document."""

    def tagged(text, code="en", *, using=gateway, model=BLANK, **options):
        document = tokenize(Document(text), code, model)
        timexes = using.tag(document, using.rules_for(code), "news", "2022-03-15", **options)
        return replace(document, timexes=tuple(timexes))

    return tagged
