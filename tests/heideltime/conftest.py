import subprocess
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from heidelneural.cli import app
from heidelneural.document import Document
from heidelneural.heideltime.gateway import Gateway, Unanchored
from heidelneural.heideltime.jvm import JARS, find_java
from heidelneural.heideltime.preprocess import BLANK, tokenize


@pytest.fixture(scope="session")
def gateway():
    with Gateway(light=True) as shared:
        yield shared


@pytest.fixture(scope="session")
def anchor(gateway):
    """Anchor one CIR after some earlier ones; by default in news of Tuesday, 2022-03-15."""

    def value(cir, *, after=(), tense=None, domain="news", dct="2022-03-15", corrected=True):
        items = [*map(Unanchored, after), Unanchored(cir, tense=tense)]
        return gateway.anchor(items, domain, dct, corrected=corrected)[-1].value

    return value


@pytest.fixture(scope="session")
def tag(gateway):
    """Tag news of 2022-03-15 by HeidelTime's rules, and give the tokenized document."""

    def tagged(text, code="en", *, using=gateway, model=BLANK, **options):
        document = tokenize(Document(text), code, model)
        timexes = using.tag(document, using.rules_for(code), "news", "2022-03-15", **options)
        return replace(document, timexes=tuple(timexes))

    return tagged


@pytest.fixture(scope="session")
def write_rules():
    """Write a small rule set, with two words for days and one temponym."""
    rule = 'RULENAME="{0}",EXTRACTION="%re{0}",NORM_VALUE="%norm{0}(group(1))"'

    def write(folder, date_rule=None):
        files = {
            ("rules", "daterules"): f"// Days\n{date_rule or rule.format('Day')}\n",
            ("repattern", "reDay"): "yestreen\növermorrow\n",
            ("normalization", "normDay"): (
                '"yestreen","UNDEF-last-day"\n"övermorrow","UNDEF-this-day-PLUS-2"\n'
            ),
            ("rules", "temponymrules"): rule.format("TemponymFair"),
            ("repattern", "reTemponymFair"): "Great Exhibition",
            ("normalization", "normTemponymFair"): (
                '"Great Exhibition","[1851-05-01, 1851-05-01, 1851-10-15, 1851-10-15]"'
            ),
        }
        for (kind, name), text in files.items():
            (folder / kind).mkdir(parents=True, exist_ok=True)
            (folder / kind / f"resources_{kind}_{name}.txt").write_text(text, encoding="utf-8")
        return folder

    return write


@pytest.fixture(scope="session")
def stock_java():
    """Run a class or source file beside the unmodified HeidelTime, and give what it prints."""

    def run(*args, cwd=None):
        options = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8"]
        command = [find_java(), *options, "-cp", JARS / "*", *args]
        return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE).stdout.decode()

    return run


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Run the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False)
