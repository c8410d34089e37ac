"""`heidelneural standalone`, beside HeidelTime's own command line."""

import re
import zipfile
from datetime import date
from pathlib import Path

import cassis
import pytest
from lxml import etree

from heidelneural.formats.uima import names, typesystem
from heidelneural.formats.uima.selecting import select
from heidelneural.heideltime.jvm import JARS

BY_RULES = "-pos no --spans heideltime --normalizer heideltime"
HEADER = '<?xml version="1.0"?>\n<!DOCTYPE TimeML SYSTEM "TimeML.dtd">\n<TimeML>\n'
CONFIG = """# What to tag
considerDate = true
considerDuration = true
considerSet = true
considerTime = true
considerTemponym = false
typeSystemHome = desc/type/HeidelTime_TypeSystem.xml
uimaVarDate = Date
uimaVarDuration = Duration
uimaVarLanguage = Language
uimaVarSet = Set
uimaVarTime = Time
uimaVarTemponym = Temponym
uimaVarTypeToProcess = Type
"""


@pytest.fixture
def standalone(command):
    def run(text, flags="", encoding="utf-8"):
        Path("in.txt").write_text(text, encoding)
        return command(f"standalone in.txt {BY_RULES} {flags}")

    return run


def test_it_prints_what_heideltime_prints(standalone, stock_java):
    Path("config.props").write_text(CONFIG)
    flags = "-l ENGLISH -t NEWS -dct 2022-03-15 -o TimeML -e UTF-8 -c config.props -it"
    text = (
        "Zoë ruled from 1990 to 1995. She left yesterday at 5 p.m. for about 48 hours.\n"
        'She said "every Monday" in early May.\n'
    )
    ours = standalone(text, f"{flags} --anchoring stock").stdout
    main = "de.unihd.dbs.heideltime.standalone.HeidelTimeStandalone"
    theirs = stock_java(main, "in.txt", "-pos", "no", *flags.split())
    assert all(part in theirs for part in ("<TIMEX3INTERVAL", "quant=", "freq=", "mod="))
    assert re.sub(r'tid="t\d+"', "tid", ours) == re.sub(r'tid="t\d+"', "tid", theirs)


def test_the_defaults_the_layout_and_escaping(standalone):
    result = standalone("Café A&B <b> closed in 1999, a year later.", "-e latin-1 -v", "latin-1")
    assert result.stdout == (
        f'{HEADER}Café A&amp;B &lt;b&gt; closed in <TIMEX3 tid="t1" type="DATE" value="1999">1999'
        '</TIMEX3>, <TIMEX3 tid="t2" type="DATE" value="2000">a year later</TIMEX3>.\n</TimeML>\n\n'
    )
    assert "language english, domain narrative, DCT none" in result.stderr
    assert etree.fromstring(result.stdout_bytes).text == "\nCafé A&B <b> closed in "


def test_news_without_a_dct_is_of_today_and_the_config_picks_the_types(standalone):
    Path("config.props").write_text("considerDuration=false\n#considerDate=false\n")
    before = date.today()
    result = standalone("It took three days until today.", "-t news -locale en_US")
    assert re.findall('value="(.*?)"', result.stdout) in ([str(before)], [str(date.today())])
    assert "-locale en_US has no effect" in result.stderr


def test_xmi_loads_with_heideltimes_own_type_system(standalone, write_rules, tmp_path):
    write_rules(tmp_path / "english")
    Path("config.props").write_text("considerTemponym = true")
    text = "😀 Hi. Yes, yestreen, the Great Exhibition."
    result = standalone(text, "-t news -dct 2022-03-15 -o xmi --rules english")
    with zipfile.ZipFile(JARS / "heideltime.jar") as jar:
        types = typesystem.parse(jar.read("desc/type/HeidelTime_TypeSystem.xml")).for_cassis
    cas = cassis.load_cas_from_xmi(result.stdout, types)
    assert cas.document_language == "x-unspecified"
    [dct] = select(cas, names.DCT)
    assert (dct.begin, dct.end, dct.value) == (0, 0, "2022.03.15T00:00")
    assert (len(select(cas, names.SENTENCE)), len(select(cas, names.TOKEN))) == (2, 11)
    day, fair = select(cas, names.TIMEX)
    assert (day.get_covered_text(), day.timexValue) == ("yestreen", "2022-03-14")
    assert (day.sentId, day.firstTokId, day.allTokIds) == (2, 6, "BEGIN<-->6")
    assert day.timexQuant == day.timexFreq == day.timexMod == day.emptyValue == ""
    assert (fair.type.name, fair.timexType) == (names.INTERVAL, "TEMPONYM")
    assert (fair.TimexValueEB, fair.TimexValueLE) == ("1851-05-01", "1851-10-15")


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        ("-t blog", 2, "unknown domain 'blog'"),
        ("-l germann", 2, "unknown language 'germann'"),
        ("-dct 2022-02-30", 2, "is impossible"),
        ("-o json", 2, "Use one of: timeml, xmi."),
        ("-pos brill", 2, "unknown POS tagger"),
        ("-c missing.props", 2, "missing.props: no such file"),
        ("-e ascii", 1, "in.txt: the text cannot be decoded"),
    ],
)
def test_a_wrong_call_gets_one_line(standalone, flags, status, message):
    result = standalone("Café", flags)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
    assert result.stderr.count("\n") == 1


def test_a_wrappers_call_gets_the_text_as_it_is(command):
    text = "AT&T &amp; <Zoë>\r\nmet on 3 May 1999."
    Path("in.txt").write_bytes(text.encode())
    printed = command(f"standalone news -l english in.txt --no-escape {BY_RULES}").stdout_bytes
    assert b'value="1999-05-03"' in printed
    assert re.sub("</?TIMEX3[^>]*>", "", printed.decode()) == f"{HEADER}{text}\n</TimeML>\n\n"
    assert "only one file" in command("standalone in.txt in.txt").stderr
