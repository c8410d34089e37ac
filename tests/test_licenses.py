import tomllib
from pathlib import Path

from heidelneural.heideltime.jvm import JARS

ROOT = Path(__file__).parents[1]


def test_each_packed_jar_has_its_licence_among_the_packed_files():
    patterns = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["license-files"]
    packed = {file.name for pattern in patterns for file in ROOT.glob(pattern)}
    rows = (ROOT / "licenses/README.md").read_text().splitlines()
    jars = {jar.name for jar in JARS.glob("*.jar")} - {"heidelneural-gateway.jar"}
    assert jars
    for part in (*jars, "SLF4J", "UIMA 3", "encoder", "SentencePiece"):
        row = next(each for each in rows if part in each)
        assert any(name in row.split("|")[3] for name in packed), part
