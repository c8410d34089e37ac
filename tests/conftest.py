import pytest

from heidelneural import Tagger


@pytest.fixture(scope="session")
def tagger():
    with Tagger() as shared:
        yield shared
