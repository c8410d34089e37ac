"""The commands of docs/training.md, with fewer steps."""

import json
import re
import shlex
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs/training.md"
TIMEML = (
    '<TimeML><DCT><TIMEX3 tid="t0" type="DATE" value="2020-05-{0}" '
    'functionInDocument="CREATION_TIME">2020-05-{0}</TIMEX3></DCT><TEXT>They {1} '
    '<TIMEX3 tid="t1" type="DATE" value="2020-05-{2}">yestreen</TIMEX3> without a word.'
    "</TEXT></TimeML>"
)


def follow(cli, number):
    """Run a block of the guide, and give the values that its last command prints."""
    for line in re.findall(r"```sh\n(.*?)```", GUIDE.read_text(), re.DOTALL)[number].splitlines():
        words = shlex.split(line)[1:]
        result = cli(
            *words, *{"finetune": ["--steps", 20], "tag": ["--to", "jsonl"]}.get(words[0], [])
        )
        assert result.exit_code == 0, result.stderr
    return [timex["value"] for timex in json.loads(result.stdout)["timexes"]]


def test_corrected_files_teach_a_word_and_another_language_stays(cli, files, tagger, tmp_path):
    verbs = ("shipped", "signed", "landed", "returned", "called", "resigned", "left", "paid")
    files({f"corrected/{v}.tml": TIMEML.format(day, v, day - 1) for day, v in enumerate(verbs, 11)})
    text = "The ship sank yestreen without a trace.\n\nIl est parti il y a trois ans."
    files({"news.txt": text})
    assert "2021-03-08" not in [timex.value for timex in tagger.tag(text, "2021-03-09")]
    assert follow(cli, 0) == ["2021-03-08", "2018"]
    assert not (tmp_path / "my-model.checkpoint").exists()


def test_parallel_text_teaches_a_language(cli, files, tagger):
    pairs = {
        "The shop closed yesterday.": "Caeodd y siop ddoe.",
        "It rained yesterday.": "Roedd hi'n bwrw glaw ddoe.",
        "Mary came home yesterday.": "Daeth Mary adref ddoe.",
        "I saw Tom yesterday.": "Gwelais i Tom ddoe.",
        "The school will open tomorrow.": "Bydd yr ysgol yn agor yfory.",
        "Tom is going to Cardiff tomorrow.": "Mae Tom yn mynd i Gaerdydd yfory.",
    }
    files({"news.en": "\n".join(pairs), "news.cy": "\n".join(pairs.values())})
    files({"news.txt": "Daeth y llythyr ddoe."})
    assert follow(cli, 1) == ["2021-03-08"]


def test_finetuning_refuses_a_file_without_values(cli, files):
    files({"own.jsonl": '{"text": "today", "timexes": [{"start": 0, "end": 5}]}'})
    result = cli("finetune", "own.jsonl", "-o", "mine")
    assert result.exit_code == 1
    assert result.stderr.startswith("own.jsonl:1: no timex here has a value")
