"""Every way to run the tagger gives the same timexes for the same text."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import urlopen

import cassis
import pytest
import spacy
from lxml import etree
from typer.testing import CliRunner

from heidelneural.cli import app
from heidelneural.formats.uima import names
from heidelneural.heideltime.jvm import find_java

JAVA = Path(__file__).parents[1] / "java"
DCT = "2022-03-15"
TEXTS = {
    "en": "😀 <A & B> met yesterday at 5 pm.\nThey meet every Monday for 3 weeks. 𝒜 3 May 1999",
    "de": "👩‍👩‍👧 Sie kam am 3. Mai 1999 und blieb zwei Jahre. Morgen reist sie ab.",
    "zh": "𠮷先生于2019年5月3日到达，住了三天。",
}
ROWS = [{"text": text, "lang": lang, "dct": DCT} for lang, text in TEXTS.items()]
JSONL = "".join(f"{json.dumps(row)}\n" for row in ROWS)


def brief(timexes):
    return [[each.start, each.end, each.type, each.value] for each in timexes]


def brief_row(row):
    return [[each[key] for key in ("start", "end", "type", "value")] for each in row["timexes"]]


def command(*args):
    result = CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout_bytes


def by_command(tagger, folder):
    (folder / "in.jsonl").write_text(JSONL)
    return [brief_row(json.loads(row)) for row in command("tag", folder / "in.jsonl").splitlines()]


def by_cas_component(tagger, folder):
    for lang, text in TEXTS.items():
        types = cassis.TypeSystem()
        dct = types.create_type(names.DCT)
        for feature in ("value", "timexId"):
            types.create_feature(dct, feature, names.STRING)
        cas = cassis.Cas(types, sofa_string=text, document_language=lang)
        cas.add(dct(begin=0, end=0, value=DCT))
        tagger.annotate(cas)
        yield [[t.begin, t.end, t.timexType, t.timexValue] for t in cas.select(names.TIMEX)]


def by_service(tagger, folder):
    serve = [sys.executable, "-m", "heidelneural", "serve", "--port=0", "--until-eof"]
    with subprocess.Popen(serve, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        url = child.stdout.readline().split()[-1]
        for row in ROWS:
            with urlopen(f"{url}/tag", json.dumps(row).encode()) as reply:
                yield brief_row(json.load(reply))


def by_spacy_pipe(tagger, folder):
    nlp = spacy.blank("xx")
    pipe = nlp.add_pipe("heidelneural", config={"dct": DCT})
    with pipe.tagger:
        for lang, text in TEXTS.items():
            doc = nlp.make_doc(text)
            doc._.timex_language = lang
            yield brief(span._.timex for span in nlp(doc).spans["timexes"])


def by_standalone(tagger, folder):
    for lang, text in TEXTS.items():
        (folder / "in.txt").write_bytes(text.encode())
        printed = command("standalone", folder / "in.txt", "-l", lang, "-t", "news", "-dct", DCT)
        root = etree.fromstring(printed)
        found, start = [], len(root.text) - len("\n")
        for timex in root:
            found.append([start, start + len(timex.text), timex.get("type"), timex.get("value")])
            start += len(timex.text) + len(timex.tail or "")
        yield found


def by_java_annotator(tagger, folder):
    build = ["mvn", "-B", "-q", "-pl", "uima", "test-compile", "dependency:build-classpath"]
    listing = ["-DincludeScope=compile", f"-Dmdep.outputFile={folder / 'classpath'}"]
    environment = os.environ | {
        "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
        "JDK_JAVA_OPTIONS": "-XX:TieredStopAtLevel=1",  # Short runs need no optimizing compiler.
    }
    subprocess.run([*build, *listing], cwd=JAVA, env=environment, check=True)
    classes = [str(JAVA / "uima/target" / name) for name in ("classes", "test-classes")]
    classpath = os.pathsep.join([*classes, (folder / "classpath").read_text()])
    printed = subprocess.check_output(
        [find_java(), "-cp", classpath, "org.heidelneural.uima.JsonlDriver"],
        input=JSONL.encode(),
        env=environment,
    )
    return map(json.loads, printed.splitlines())


@pytest.mark.parametrize(
    "shell",
    [by_command, by_cas_component, by_service, by_spacy_pipe, by_standalone, by_java_annotator],
)
def test_all_shells_give_the_taggers_timexes(tagger, tmp_path, shell):
    expected = [brief(tagger.tag(text, DCT, language=lang)) for lang, text in TEXTS.items()]
    assert all(expected)
    assert list(shell(tagger, tmp_path)) == expected
