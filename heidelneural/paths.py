"""Where the package keeps what Java programs need."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
JARS = _PACKAGE / "jars"
# A wheel holds this folder in the package, and a checkout beside it.
TYPESYSTEMS = (_PACKAGE if (_PACKAGE / "typesystems").is_dir() else _PACKAGE.parent) / "typesystems"

FILES = {
    "uima-jar": JARS / "heidelneural-uima.jar",
    "types-jar": JARS / "heidelneural-types.jar",
    "standalone-jar": JARS / "heidelneural-standalone.jar",
    "annotator": JARS / "HeidelNeural.xml",
    "reader": JARS / "SpacyReader.xml",
    "typesystem": TYPESYSTEMS / "TypeSystem.xml",
}
