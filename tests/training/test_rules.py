"""`translate-rules`, from a corpus to HeidelTime tagging with the result."""

import json
import os
import re
import shutil
import subprocess
from contextlib import chdir

import pytest
from typer.testing import CliRunner

from heidelneural.cli import app
from heidelneural.document import Document
from heidelneural.heideltime.gateway import Gateway
from heidelneural.heideltime.jvm import JARS, find_java
from heidelneural.heideltime.preprocess import BLANK, tokenize
from heidelneural.training.rules.resources import Resources, Rule, read_resources, write_resources

POLISH = [
    ("He was born on 5 May 1987 in a village.", "Urodził się 5 maja 1987 roku na wsi."),
    ("The war ended in 1945.", "Wojna skończyła się w 1945 roku."),
    ("The bridge was built in 1932.", "Most zbudowano w 1932 roku."),
    ("She left in September.", "Wyjechała we wrześniu."),
    ("We met in April.", "Poznaliśmy się w kwietniu."),
    ("It rained yesterday.", "Wczoraj padało."),
    ("I saw him yesterday.", "Widziałem go wczoraj."),
    ("I waited three days.", "Czekałem trzy dni."),
    ("The trip takes three hours.", "Podróż trwa trzy godziny."),
    ("The cat sleeps.", "Kot śpi."),
]
DAYS = ["lunes", "martes", "miércoles"]


def run(folder, line):
    with chdir(folder):
        return CliRunner().invoke(app, ["translate-rules", *line.split()], catch_exceptions=False)


def write_corpus(folder, pairs):
    rows = (json.dumps({"text": {"en": en, "pl": pl}}) for en, pl in pairs)
    (folder / "corpus.jsonl").write_text("\n".join(rows))


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    """English into Polish, aligned by the shipped model."""
    folder = tmp_path_factory.mktemp("polish")
    write_corpus(folder, POLISH)
    (folder / "words.tsv").write_text("# A comment\ntomorrow\tjutro\nyesterday\tongiś\n")
    result = run(folder, "corpus.jsonl --source en --target pl --dictionary words.tsv -o out")
    assert re.search(r"out.pl: \d+ of 247 english rules", result.stderr), result.stderr
    return folder / "out"


@pytest.fixture(scope="module")
def gateway(output):
    with Gateway(rules=output) as shared:
        yield shared


def tag(gateway, text, code):
    document = tokenize(Document(text), "xx", BLANK)
    return gateway.tag(document, gateway.rules_for(code), "news", "2022-03-15")


@pytest.mark.parametrize(
    "case",
    [
        "Padało [wczoraj|2022-03-14].",
        "Zginął [17 października 1905 roku|1905-10-17] w górach.",
        "W [2011 roku|2011] była susza.",
        "Termin to [03.09.2014|2014-09-03].",
        "Termin to [03/09/2014|2014-09-03].",
        "Termin to [2014-09-03|2014-09-03].",
        "Wyszedł [4 dni temu|2022-03-11].",
        "Wyszedł [trzy lata temu|2019].",
        "Trwało to [5 miesięcy|P5M].",
        "Zmarł w [44 p.n.e.|BC0044]",
        # No sentence has this case of August: September and April show the ending.
        "W [sierpniu 2020|2020-08] było gorąco.",
        # The dictionary counts only where the corpus has nothing.
        "Ongiś mówił, że wróci [jutro|2022-03-16].",
        "Ma 35 kotów i psa.",
    ],
)
def test_heideltime_tags_with_the_translated_rules(gateway, case):
    found = tag(gateway, re.sub(r"\[|\|.*?\]", "", case), "pl")
    assert [(timex.text, timex.value) for timex in found] == re.findall(r"\[(.*?)\|(.*?)\]", case)


def test_each_rule_keeps_its_name_and_normalization_or_is_accounted_for(output):
    def templates(rules):
        return {(r.name, re.sub(r"group\(\d+\)", "", r.fields["NORM_VALUE"])) for r in rules}

    english, polish = read_resources("english").rules, read_resources("pl", output).rules
    assert {"date_r1a", "date_r19c", "duration_r1b1"} <= {
        name for name, _ in templates(english) & templates(polish)
    }
    text = "".join(path.read_text("utf-8") for path in (output / "pl" / "rules").iterdir())
    for rule in english:
        assert f'"{rule.name}"' in text or f"// {rule.name} is left out: " in text
    assert "// x_date_r2d1_negative is left out: it tells apart two senses" in text
    assert [path.name for path in output.iterdir()] == ["pl"]


def test_stock_heideltime_loads_the_folder_beside_its_jar(output, tmp_path):
    shutil.copy(JARS / "heideltime.jar", tmp_path)
    shutil.copytree(output / "pl", tmp_path / "pl")
    (tmp_path / "in.txt").write_text("Zginął 17 października 1905 roku w górach.", "utf-8")
    kinds = ("Date", "Duration", "Set", "Time", "Temponym")
    (tmp_path / "config.props").write_text(
        "".join(f"consider{k} = {k != 'Temponym'}\nuimaVar{k} = {k}\n" for k in kinds)
        + "uimaVarLanguage = Language\nuimaVarTypeToProcess = Type\n"
        + "typeSystemHome = desc/type/HeidelTime_TypeSystem.xml\n"
    )
    jars = os.pathsep.join(["heideltime.jar", str(JARS / "uimaj-core.jar")])
    main = "de.unihd.dbs.heideltime.standalone.HeidelTimeStandalone"
    command = [find_java(), "-XX:TieredStopAtLevel=1", "-cp", jars, main]
    done = subprocess.run(
        [*command, "in.txt", "-l", "pl", "-pos", "no"], cwd=tmp_path, capture_output=True
    )
    assert b'value="1905-10-17">17 pa' in done.stdout, done.stderr


def write_figure_2(folder):
    value = {"NORM_VALUE": "UNDEF-next-%normDiaSemana(group(1))"}
    rule = Rule("date", "PC_1", "[Ee]l %reDiaSemana siguiente", value)
    table = dict(zip(DAYS, ["monday", "tuesday", "wednesday"], strict=True))
    spanish = Resources([rule], {"reDiaSemana": DAYS}, {"normDiaSemana": table})
    write_resources(folder / "own" / "spanish", spanish, "Figure 2")
    (folder / "es.txt").write_text("El lunes siguiente iremos a la ciudad\n")
    (folder / "en.txt").write_text("We will go to the city next Monday\n")
    (folder / "links").write_text("1-7 2-6 3-2 4-3 5-4 6-5\n")
    return "es.txt en.txt --source es --target en --rules own --alignments links"


def test_figure_2_of_the_paper(tmp_path):
    """'el' DIA_SEMANA 'siguiente' becomes 'next' DIA_SEMANA, and CLDR has the other days."""
    call = write_figure_2(tmp_path)
    assert run(tmp_path, f"{call} -o out --cache cache").exit_code == 0
    english = read_resources("en", tmp_path / "out")
    [rule] = english.rules
    assert rule.name == "PC_1"
    assert re.sub(r"\(\?<?!.*?\)", "", rule.extraction) == "(?:[Nn]ext) %reDiaSemana"
    assert rule.fields == {"NORM_VALUE": "UNDEF-next-%normDiaSemana(group(1))"}
    assert english.lists["reDiaSemana"] == ["[Mm]onday", "[Tt]uesday", "[Ww]ednesday"]
    with Gateway(rules=tmp_path / "out") as own:
        [timex] = tag(own, "Not today, but next Wednesday.", "en")
    assert (timex.text, timex.cir) == ("next Wednesday", "UNDEF-next-wednesday")


@pytest.mark.parametrize(
    ("files", "more", "message"),
    [
        ({"en.txt": "One\nTwo\n"}, "", r"en.txt:2: this line has no counterpart"),
        ({"links": "1-8\n"}, "", r"links:1: '1-8' is no link"),
        ({"links": "1-7\n1-7\n"}, "", r"links:2: there are 2 lines"),
        ({"d": "lunes\tMonday\nmartes\n"}, "--dictionary d", r"d:2: this line has no word with"),
        ({}, "--source elvish", r"es.txt: unknown language 'elvish'"),
        ({}, "--source english", r"the language en is given twice"),
        ({}, "--target de", r"links: this file serves one language"),
        ({}, "--cache es.txt", r"es.txt: this is no cache"),
        ({"out/en/mine": ""}, "", r"out.en: this exists already"),
        (
            {
                "own/spanish/rules/resources_rules_setrules.txt": Rule(
                    "", "x", "%reX", {"NORM_VALUE": ""}
                )
            },
            "",
            r"\S+setrules.txt:1: %reX is not defined",
        ),
    ],
)
def test_bad_input_gets_one_line_before_any_work(tmp_path, files, more, message):
    call = write_figure_2(tmp_path)
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(str(text))
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
    result = run(tmp_path, f"{call} -o out {more}")
    assert result.exit_code in (1, 2)
    assert re.fullmatch(f"{message}.*\n", result.stderr)
    assert before == {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
