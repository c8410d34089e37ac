import pytest

from heidelneural.model.folder import ModelFolder
from heidelneural.model.loading import load_model


@pytest.fixture(scope="session")
def predictor():
    return load_model(ModelFolder())
