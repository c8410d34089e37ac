from pathlib import Path

import pytest
from typer.testing import CliRunner

from heidelneural import Tagger
from heidelneural.cli import app
from heidelneural.model.folder import ModelFolder
from heidelneural.model.loading import load_model


@pytest.fixture(scope="session")
def tagger():
    with Tagger() as shared:
        yield shared


@pytest.fixture
def cli(tagger, monkeypatch, tmp_path):
    """Run the command line in this process and in `tmp_path`, on the shared model and JVM."""

    def borrowing(**options):
        own = Tagger(**options)
        if not options.get("rules"):
            own.borrow(tagger).close = lambda: None
        return own

    def run(*args, stdin=None):
        return CliRunner().invoke(app, list(map(str, args)), stdin, catch_exceptions=False)

    monkeypatch.setattr("heidelneural.batch.work.Tagger", borrowing)
    monkeypatch.chdir(tmp_path)
    return run


@pytest.fixture
def files(tmp_path):
    """Write {name: text or bytes} into `tmp_path`."""

    def write(contents):
        for name, content in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    return write


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="session")
def model(tagger):
    """The bundled model, as the shared tagger has it."""
    return tagger._engines.models.get(ModelFolder(), "cpu")


@pytest.fixture(scope="session")
def first_release_model():
    """A tiny folder of format 1, which the first release trained and exported."""
    return Path(__file__).parent / "model/encoder/first-release"


@pytest.fixture(scope="session")
def predictor(first_release_model):
    return load_model(ModelFolder(first_release_model))
