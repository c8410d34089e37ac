import pytest

from heidelneural.heideltime.gateway import Gateway, Unanchored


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
