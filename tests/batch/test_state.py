"""What --resume skips and what it does again."""

import json
import re
import shutil
from pathlib import Path

import pytest

from heidelneural.model.folder import BUNDLED, CONFIG


@pytest.fixture
def resume(cli, files):
    """Finish a run, and give a function that resumes it and counts the documents tagged."""

    def tagged(*options):
        result = cli("tag", "in", "-o", "out", "--resume", *options)
        return int(re.search(r"Tagged (\d+)", result.stderr)[1])

    files({"in/a.txt": "In 1999.", "in/b.txt": "In 2001.", "in/c.jsonl": '{"text": "In 2003."}'})
    assert tagged() == 3
    return tagged


def test_nothing_is_done_twice(resume):
    Path("in/a.txt").touch()
    assert resume() == resume("--workers", "2") == 0


def test_a_changed_input_is_done_again(resume):
    Path("in/a.txt").write_text("In 1998.")
    assert resume() == 1
    assert 'value="1998"' in Path("out/a.tml").read_text()


def test_a_lost_or_damaged_output_is_done_again(resume):
    whole = Path("out/b.tml").read_bytes()
    Path("out/a.tml").unlink()
    Path("out/b.tml").write_bytes(whole[:-5])
    assert resume() == 2
    assert Path("out/b.tml").read_bytes() == whole


def test_changed_settings_do_all_again_and_so_does_changing_them_back(resume):
    assert resume("--dct", "2022-03-15") == resume() == 3


def test_a_changed_model_does_all_again(resume):
    shutil.copytree(BUNDLED, "model", copy_function=lambda source, to: Path(to).symlink_to(source))
    assert resume("--model", "model") == 3
    Path("model", CONFIG).unlink()
    Path("model", CONFIG).write_bytes((BUNDLED / CONFIG).read_bytes() + b"\n")
    assert resume("--model", "model") == 3


def test_only_the_failed_lines_of_a_file_are_done_again(resume):
    lines = [json.dumps({"text": f"In {year}."}) for year in range(1990, 1994)]
    Path("in/c.jsonl").write_text("\n".join([lines[0], "{", *lines[2:]]))
    assert resume() == 3
    for record in Path("out/.heidelneural").iterdir():
        record.write_bytes(record.read_bytes() + b"torn")
    Path("in/c.jsonl").write_text("\n".join(lines))
    assert resume() == 1
    assert re.findall(r'"value": "(\d+)"', Path("out/c.jsonl").read_text()) == [
        "1990",
        "1991",
        "1992",
        "1993",
    ]
    assert not Path("out/heidelneural-failures.log").exists()
    assert resume() == 0
