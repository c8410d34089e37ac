"""The collection reader, as a command and as an iterator."""

import json
from pathlib import Path

import cassis
import pytest

from heidelneural import DocumentError, SettingError
from heidelneural.document import Document
from heidelneural.formats.uima import names
from heidelneural.formats.uima.reading import read_document
from heidelneural.formats.uima.selecting import select
from heidelneural.reader import Reader

TIMEML = """<TimeML><DOCID>wire</DOCID>
<DCT><TIMEX3 tid="t0" value="1999-05-05" functionInDocument="CREATION_TIME"/></DCT>
<TEXT>It opens <TIMEX3 tid="t1" type="DATE" value="1999-05-06">tomorrow</TIMEX3>.</TEXT></TimeML>"""


@pytest.fixture
def corpus(tmp_path):
    folder = tmp_path / "corpus"
    folder.mkdir()
    (folder / "a.txt").write_text("😀 Tom & Jerry met.\r\nThey left yesterday.", newline="")
    (folder / "b.tml").write_text(TIMEML)
    row = {"id": "r", "lang": "english", "domain": "News", "dct": "20010911", "text": "Last year."}
    (folder / "c.jsonl").write_text(json.dumps(row))
    return folder


def test_stock_heideltime_runs_on_the_output(command, corpus, stock_java):
    result = command("read corpus -o out --language en --dct 2022-03-15 --spacy-model blank")
    assert (result.exit_code, result.output) == (0, "")
    files = ["out/TypeSystem.xml", "out/a.xmi", "out/b.xmi", "out/c/r.xmi"]
    printed = stock_java(Path(__file__).with_name("StockHeidelTime.java"), *files)
    assert printed.splitlines() == ["yesterday=2022-03-14", "tomorrow=1999-05-06", "Last year=2000"]


@pytest.mark.parametrize("types", ["heideltime", "dkpro"])
def test_the_iterator_gives_text_units_and_metadata(corpus, types):
    cases = list(Reader(types=types, language="en-GB", spacy_model="blank").read(corpus))
    documents = [read_document(cas, with_tokens=True) for cas in cases]
    assert [(each.id, each.lang, each.domain, each.dct) for each in documents] == [
        ("a", "en-GB", None, None),
        ("wire", "en-GB", None, "1999-05-05"),
        ("r", "en", "news", "2001-09-11"),
    ]
    assert documents[0].sentences == ((0, 18), (20, 40))
    assert (documents[1].text, documents[1].timexes) == ("It opens tomorrow.", ())
    assert bool(select(cases[2], names.DCT)) == bool(select(cases[2], names.TOKEN))
    assert bool(select(cases[2], names.DKPRO_TOKEN)) == (types == "dkpro")


def test_heideltimes_tokens_are_numbered_and_never_lack_a_tag():
    cas = Reader().make_cas(Document("Hei. Moi.", id="x"))
    tokens = [(each.tokenId, each.sentId, each.pos) for each in select(cas, names.TOKEN)]
    assert tokens == [(1, 1, "X"), (2, 1, "X"), (3, 2, "X"), (4, 2, "X")]


def test_dkpros_tags_come_from_an_installed_pipeline(command):
    pytest.importorskip("en_core_web_sm")
    Path("a.txt").write_text("Soldiers arrived.")
    assert command("read a.txt -o a.json --types dkpro --language en").exit_code == 0
    cas = cassis.load_cas_from_json(Path("a.json").read_text())
    pos = select(cas, names.DKPRO_TOKEN)[1].pos
    assert (pos.type.name, pos.PosValue, pos.coarseValue) == (
        f"{names.DKPRO_POS}_VERB",
        "VBD",
        "VERB",
    )


def test_a_bad_document_does_not_stop_the_others(command, corpus):
    (corpus / "a.txt").write_bytes(b"\xff")
    (corpus / "c.jsonl").write_text('{"text": "A.", "dct": "2022-02-30"}\n{"text": "B\\u0000"}')
    result = command("read corpus -o out")
    assert result.exit_code == 1
    places = [line.split(": ")[0] for line in result.stderr.splitlines()]
    assert places == ["corpus/a.txt", "corpus/c.jsonl:1", "corpus/c.jsonl:2"]
    assert "warning: control characters" in result.stderr
    assert sorted(map(str, Path("out").rglob("*.xmi"))) == ["out/b.xmi", "out/c/line-2.xmi"]

    errors = []
    assert len(list(Reader().read(corpus / "a.txt", corpus / "b.tml", on_error=errors.append))) == 1
    assert "--encoding" in str(*errors)
    with pytest.raises(DocumentError, match=r"a\.txt: the text cannot be decoded"):
        next(Reader().read(corpus))


def test_the_dct_can_come_from_the_files_name(command):
    Path("news-20220315.txt").write_text("Hei.")
    assert 'value="2022-03-15"' in command("read news-20220315.txt --dct-from %Y%m%d").stdout


@pytest.mark.parametrize("option", [{"types": "uima"}, {"dct": "today"}, {"language": "germann"}])
def test_a_wrong_option(option):
    with pytest.raises(SettingError, match=str(*option.values())):
        Reader(**option)
