import pytest


@pytest.fixture(scope="session")
def predictor(tagger):
    return tagger._load()
