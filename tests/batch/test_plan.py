"""Where outputs go, and that no input is overwritten."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from heidelneural.formats.uima import names, typesystem
from heidelneural.formats.uima.typesystem import Type, TypeSystem

TIMEML = "<TimeML>In 1999.</TimeML>"


@pytest.mark.parametrize(
    "args",
    [
        ["in", "-o", "in"],
        ["in", "-o", "link"],
        ["in", "-o", "in/sub"],
        ["in/a.tml", "-o", "in"],
        ["in/a.tml", "-o", "link/../in/a.tml"],
    ],
)
def test_a_call_that_would_overwrite_an_input_is_refused(cli, files, args):
    files({"in/a.tml": TIMEML, "in/sub/a.tml": TIMEML})
    Path("link").symlink_to("in")
    result = cli("tag", *args)
    assert result.exit_code == 2
    assert "would overwrite an input" in result.stderr
    assert Path("in/a.tml").read_text() == Path("in/sub/a.tml").read_text() == TIMEML


def test_an_input_behind_a_link_is_not_overwritten(cli, files):
    files({"in/a.tml": TIMEML, "out/a.tml": TIMEML})
    Path("in/b.tml").symlink_to("../out/a.tml")
    assert cli("tag", "in", "-o", "out").exit_code == 1
    assert Path("out/a.tml").read_text() == TIMEML
    assert "TIMEX3" in Path("out/b.tml").read_text()


def test_outputs_inside_the_input_folder_are_not_read_again(cli, files):
    files({"in/a.tml": TIMEML})
    for _ in range(2):
        assert "Tagged 1 document" in cli("tag", "in", "-o", "in/out").stderr


def test_two_inputs_never_share_an_output(cli, files):
    files({"one/a.txt": "In 1991.", "two/a.tml": TIMEML})
    result = cli("tag", "one", "two", "-o", "out")
    assert result.exit_code == 1
    assert "two/a.tml: out/a.tml is the output of one/a.txt" in result.stderr
    assert "1991" in Path("out/a.tml").read_text()


def test_each_line_of_jsonl_gets_a_file_inside_the_output_folder(cli, files):
    ids = ["é 1", "a/../../b", "..", None]
    files({"a.jsonl": "".join(json.dumps({"id": each, "text": ""}) + "\n" for each in ids)})
    assert cli("tag", "a.jsonl", "-o", "out", "--to", "timeml").exit_code == 0
    expected = ["a%2F..%2F..%2Fb.tml", "line-3.tml", "line-4.tml", "é 1.tml"]
    assert sorted(each.name for each in Path("out/a").iterdir()) == expected
    assert cli("tag", "a.jsonl", "-o", "one.xmi").exit_code == 2
    assert not Path("one.xmi").exists()


def test_an_output_that_cannot_be_written_stops_no_other(cli, files):
    files({"in/a.tml": TIMEML, "in/b.tml": TIMEML, "out/a.tml/keep": ""})
    result = cli("tag", "in", "-o", "out")
    assert result.exit_code == 1
    assert "out/a.tml cannot be written" in result.stderr
    assert Path("out/b.tml").is_file()


def test_the_inputs_type_system_is_not_overwritten(cli, files, examples):
    files({name: (examples / name).read_bytes() for name in ("de.xmi", "TypeSystem.xml")})
    assert cli("tag", "de.xmi", "-o", "tagged.xmi").exit_code == 0
    assert Path("TypeSystem.xml").read_bytes() == (examples / "TypeSystem.xml").read_bytes()
    assert names.TIMEX in typesystem.load(Path("TypeSystem.heidelneural.xml")).types


def test_a_folders_type_system_covers_all_its_files(cli, files, examples):
    for name in "ab":
        own = TypeSystem([(f"my.{name.upper()}", Type(names.ANNOTATION))])
        files(
            {
                f"{name}/{name}.xmi": (examples / "de.xmi").read_bytes(),
                f"{name}/TypeSystem.xml": own.xml,
            }
        )
        assert cli("tag", name, "-o", "out").exit_code == 0
    declared = typesystem.load(Path("out/TypeSystem.xml")).types
    assert {"my.A", "my.B", names.DKPRO_TOKEN, names.DETAILS} < declared.keys()


IMPORTING = (
    '<typeSystemDescription><imports><import location="../more.xml"/></imports>'
    "</typeSystemDescription>"
)


@pytest.mark.parametrize(
    "args",
    [
        ["tag", "in", "--dct-from", "cat.csv", "-o", "cat.csv"],
        ["tag", "in", "--to", "xmi", "-o", "in/TypeSystem.xml"],
        ["tag", "in", "--to", "xmi", "-o", "more.xml"],
        ["tag", "in", "--model", "model", "-o", "model/model.json"],
        ["tag", "cat.csv.failures.log", "--from", "text", "-o", "cat.csv"],
        ["read", "a.txt", "--dct-from", "cat.csv", "-o", "cat.csv"],
    ],
)
def test_every_file_that_a_run_reads_is_an_input(cli, files, examples, args):
    given = {"cat.csv": "de,2022-03-15", "cat.csv.failures.log": "a", "a.txt": "a"}
    given |= {"in/TypeSystem.xml": IMPORTING, "more.xml": "<typeSystemDescription/>"}
    given |= {"model/model.json": "{}"}
    files(given | {"in/de.xmi": (examples / "de.xmi").read_bytes()})
    result = cli(*args)
    assert (result.exit_code, "would overwrite an input" in result.stderr) == (2, True)
    assert {name: Path(name).read_text() for name in given} == given


def test_a_file_behind_standard_input_is_not_overwritten(tmp_path):
    (file := tmp_path / "a.tml").write_text(TIMEML)
    with file.open() as stdin:
        command = [sys.executable, "-m", "heidelneural", "tag", "-", "-o", file]
        result = subprocess.run(command, stdin=stdin, capture_output=True)
    assert (result.returncode, file.read_text()) == (2, TIMEML)
