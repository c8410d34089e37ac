"""The commands of docs/training.md, with fewer steps."""

import json
import re
import shlex
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs/training.md"
TIMEML = (
    '<TimeML><DCT><TIMEX3 tid="t0" type="DATE" value="2020-05-{0}" '
    'functionInDocument="CREATION_TIME">2020-05-{0}</TIMEX3></DCT><TEXT>They {1} '
    '<TIMEX3 tid="t1" type="DATE" value="2020-05-{2}">hesternally</TIMEX3> without a word.'
    "</TEXT></TimeML>"
)


PAIRS = {
    "The shop closed yesterday.": "A tenda pechou onte.",
    "Mary came home yesterday.": "María volveu a casa onte.",
    "I saw Tom yesterday.": "Vin a Tom onte.",
    "The works lasted three years.": "As obras duraron tres anos.",
}


def test_the_guide_teaches_new_words_and_another_language_stays(cli, files, tagger, tmp_path):
    verbs = ("shipped", "signed", "landed", "returned", "called", "resigned", "left", "paid")
    files({f"corrected/{v}.tml": TIMEML.format(day, v, day - 1) for day, v in enumerate(verbs, 11)})
    text = "They sailed hesternally.\n\nIl est parti il y a trois ans.\n\nA carta chegou onte."
    files({"news.en": "\n".join(PAIRS), "news.gl": "\n".join(PAIRS.values()), "news.txt": text})
    assert "hesternally" not in [timex.text for timex in tagger.tag(text, "2021-03-09")]
    more = {"finetune": ["--steps", 20, "--learning-rate", 2e-4], "tag": ["--to", "jsonl"]}
    for line in re.search(r"```sh\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1].splitlines():
        words = shlex.split(line)[1:]
        result = cli(*words, *more.get(words[0], []))
        assert result.exit_code == 0, result.stderr
    values = [timex["value"] for timex in json.loads(result.stdout)["timexes"]]
    assert values == ["2021-03-08", "2018", "2021-03-08"]
    assert not (tmp_path / "my-model.checkpoint").exists()


def test_finetuning_refuses_a_file_without_values(cli, files):
    files({"own.jsonl": '{"text": "today", "timexes": [{"start": 0, "end": 5}]}'})
    result = cli("finetune", "own.jsonl", "-o", "mine")
    assert result.exit_code == 1
    assert result.stderr.startswith("own.jsonl:1: no timex here has a value")
