"""The jars and descriptors that the package carries."""

import os
from pathlib import Path


def test_paths_lists_all_or_joins_a_classpath(cli):
    listed = dict(line.split(maxsplit=1) for line in cli("paths").stdout.splitlines())
    assert "<name>HeidelNeural</name>" in Path(listed["annotator"]).read_text()
    joined = cli("paths", "uima-jar", "types-jar").stdout.strip()
    assert joined.split(os.pathsep) == [listed["uima-jar"], listed["types-jar"]]
    assert "Use one of: uima-jar" in cli("paths", "jar").stderr
