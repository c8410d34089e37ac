"""Tables as inputs."""

import csv
import doctest
import gzip
import io
import json
import sys
import tracemalloc
from contextlib import nullcontext
from datetime import UTC, date, datetime
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from heidelneural.errors import LossWarning, SettingError
from heidelneural.formats import kinds
from heidelneural.formats.record import ReadOptions
from heidelneural.formats.tables import xlsx

COLUMNS = ("--text-column", "body", "--dct-column", "sent", "--language-column", "lang")
ROWS = [
    ["id", "sent", "lang", "body"],
    ["a", "2022-03-15", "en", 'It rained yesterday, and "poured"; it was cold.'],
    ["b", "2021-06-01", "de", "Es war schön.\nGestern regnete es."],
    ["c", "2021-06-01", "en", ""],
]
EXPECTED = [("a", "2022-03-15", "en", "2022-03-14"), ("b", "2021-06-01", "de", "2021-05-31")]


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def cells(output, *names):
    return [tuple(row[name] for name in names) for row in csv.DictReader(io.StringIO(output))]


TYPED = [ROWS[0], *([i, date.fromisoformat(sent), *rest] for i, sent, *rest in ROWS[1:])]
SAVED = {
    "clean.csv": saved(ROWS),
    "semicolons.CSV": "\ufeff" + saved(ROWS, delimiter=";"),
    "tabs.tsv": saved(ROWS, delimiter="\t"),
    "utf-16.csv": saved(ROWS, delimiter="\t").encode("utf-16"),
    "mac.csv": saved(ROWS, lineterminator="\r", quoting=csv.QUOTE_ALL),
    "sep.csv": "sep=;\r\n" + saved(ROWS, delimiter=";"),
    "title.csv": saved([["Mail, 2022", "", "", ""], ["body"], [], *ROWS], delimiter=";"),
    "gaps.csv": saved(each for row in ROWS for each in (["", *row, ""], [""] * 6, [])),
    "capitals.csv": saved([["id", " Sent", "LANG", "Body "], *ROWS[1:]]).replace("Sent", "sent"),
    "packed.csv.gz": gzip.compress(saved(ROWS).encode()),
    "book.xlsx": workbook(notes=[["Read me"]], mail=[["Mail"], [], *TYPED]),
    "frame.parquet": pd.DataFrame(TYPED[1:], columns=ROWS[0]).to_parquet(),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_it_is_saved_gives_the_result_of_a_clean_one(cli, files, name):
    files({name: SAVED[name]})
    result = cli("tag", name, *COLUMNS, "--to", "csv")
    assert result.stdout.startswith("file,row,id,sent,lang,dct,start,end,text,type,value,")
    assert cells(result.stdout, "id", "sent", "lang", "value") == EXPECTED
    assert result.stderr.startswith("Tagged 3 documents")


def test_rows_have_the_numbers_that_a_spreadsheet_shows(cli, files):
    files(SAVED)
    output = cli("tag", "clean.csv", "title.csv", "book.xlsx", "frame.parquet", *COLUMNS).stdout
    assert [int(row) for (row,) in cells(output, "row")] == [2, 3, 5, 6, 4, 5, 1, 2]


def test_a_bad_row_costs_only_itself(cli, files):
    lines = [
        b"text,dct",
        b"In 1990.,03/04/2021",
        b'"In 1991. He said,2022-03-15',
        b"In 1992.,",
        b"In 1993, or so.,2022-03-15",
        b"Im M\xe4rz 1994.,",
        b'"In 1995." ,NaN',
        b"In 1996.",
    ]
    files({"a.csv": b"\n".join(lines)})
    result = cli("tag", "a.csv", "-o", "out.csv")
    assert cells(Path("out.csv").read_text(), "row", "value") == [
        ("4", "1992"),
        ("7", "1995"),
        ("8", "1996"),
    ]
    causes = {2: "ambiguous", 3: "quotes do not pair up", 5: "3 cells", 6: "--encoding"}
    said = Path("out.csv.failures.log").read_text().splitlines()
    for line, (row, cause) in zip(said, causes.items(), strict=True):
        assert line.startswith(f"a.csv:{row}: ") and cause in line
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.csv",
            "Title\nid;Message\n1;a",
            "no column is named 'body'. Give --text-column one of: id, M",
        ),
        (
            "a.csv",
            "body,lang\n",
            "no column is named 'sent'. Give --dct-column one of: body, lang.",
        ),
        ("a.csv", "body,sent,lang,Body\n", "two columns are named 'body'"),
        ("a.xlsx", "no workbook", "the workbook cannot be read"),
        ("a.parquet", SAVED["frame.parquet"][:-20], "the Parquet file cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_table_stops_no_other(cli, files, name, content, message):
    files({f"in/{name}": content, "in/good.csv": SAVED["clean.csv"]})
    result = cli("tag", "in", *COLUMNS)
    assert result.stderr.startswith(f"in/{name}: {message}")
    assert cells(result.stdout, "id") == [("a",), ("b",)]


def test_a_plain_install_reads_csv_and_names_the_extra(cli, files, monkeypatch):
    for name in ("openpyxl", "pandas", "pyarrow.parquet", "xlsxwriter"):
        monkeypatch.setitem(sys.modules, name, None)
    files(SAVED)
    result = cli("tag", "book.xlsx", "frame.parquet", "clean.csv", *COLUMNS)
    assert (result.stderr.count("tables extra"), len(cells(result.stdout))) == (2, 2)
    result = cli("tag", "clean.csv", *COLUMNS, "-o", "out.xlsx")
    assert (result.exit_code, result.stderr.count("tables extra")) == (2, 1)


def test_tables_in_a_folder_are_read_only_if_a_column_is_named(cli, files):
    files({"in/a.tsv": 'text\tn\n"Big" news in 1999\t-5\n', "in/b.txt": "In 2001."})
    assert "Ignored 1 file" in cli("tag", "in", "--to", "csv").stderr
    assert cli("tag", "in", "--text-column", "text", "-o", "out").exit_code == 0
    assert Path("out/a.tsv").read_text().splitlines()[1].startswith("a.tsv\t2\t-5\t\t\t14\t18\t")


def test_one_output_has_the_columns_of_all_its_inputs(cli, files):
    files({"a.csv": "type,text\n=A1,In 1999.", "b.csv": "text;n\nIn 2000.;7", "c.txt": "In 2001."})
    output = cli("tag", "a.csv", "b.csv", "c.txt", "--to", "csv").stdout
    assert cells(output, "input_type", "n", "id", "type", "value") == [
        ("'=A1", "", "", "DATE", "1999"),
        ("", "7", "", "DATE", "2000"),
        ("", "", "c", "DATE", "2001"),
    ]


def test_a_single_column_on_standard_input_to_jsonl(cli):
    result = cli("tag", "-", "--text-column", "a", "--to", "jsonl", stdin="a\nSo, in 1999; yes\n")
    row = json.loads(result.stdout)
    assert (row["row"], row["text"], len(row["timexes"])) == (2, "So, in 1999; yes", 1)


def test_a_row_that_moves_is_done_again_on_resume(cli, files):
    files({"a.csv": "text,dct\nIn 1999.,\nIn 2000.,no date\n"})
    cli("tag", "a.csv", "-o", "out.csv")
    assert "Skipped 1" in cli("tag", "a.csv", "-o", "out.csv", "--resume").stderr
    files({"a.csv": "text,dct\nIn 2000.,\nIn 1999.,\n"})
    cli("tag", "a.csv", "-o", "out.csv", "--resume")
    assert cells(Path("out.csv").read_text(), "row", "value") == [("2", "2000"), ("3", "1999")]


def test_outputs_for_excel(cli, files, monkeypatch):
    monkeypatch.setattr(xlsx, "SHEET_ROWS", 2)
    files({"a.csv": "text,note\nIn March 2022.,=1+1\nIn 1999.,<r><t>ä</t></r>"})
    plain = cli("tag", "a.csv").stdout_bytes
    assert cli("tag", "a.csv", "--to", "csv-excel").stdout_bytes == b"\xef\xbb\xbf" + plain
    assert cli("tag", "a.csv", "-o", "out.xlsx").exit_code == 0
    found = []
    for names, row in (list(sheet.rows) for sheet in openpyxl.load_workbook("out.xlsx")):
        named = {name.value: cell for name, cell in zip(names, row, strict=True)}
        found += [(named[name].value, named[name].data_type) for name in ("row", "note", "value")]
    assert found[:3] == [(2, "n"), ("=1+1", "s"), ("2022-03", "s")]
    assert found[3:] == [(3, "n"), ("<r><t>ä</t></r> ", "s"), ("1999", "s")]


def test_a_named_sheet(cli, files):
    files({"a.xlsx": workbook(old=[["text"], ["In 1999."]], new=[["text"], ["In 2001."]])})
    assert cells(cli("tag", "a.xlsx", "--sheet", "new").stdout, "value") == [("2001",)]
    assert "one of: Sheet, old, new." in cli("tag", "a.xlsx", "--sheet", "x").stderr


def test_rows_are_not_held_in_memory():
    stream = io.BufferedReader(io.BytesIO(b"n,text\n" + b"1,%s\n" % (b"word " * 200) * 5000))
    tracemalloc.start()
    count = sum(1 for _ in kinds.FORMATS["csv"].split(stream, ReadOptions()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count, peak < 2**20) == (5000, True)


def test_a_data_frame(tagger):
    table = pd.DataFrame(
        {
            "body": ["It rained yesterday.", None, "It began in 1066.", "Tomorrow.", "In 1999."],
            "sent": [datetime(2022, 3, 15, 9, tzinfo=UTC), None, pd.NaT, "03/04/2021", None],
            "lang": ["en", "en", float("nan"), "en", "en"],
            "type": pd.Categorical([*"vwxyz"]),
        },
        index=list("abcde"),
    )
    with pytest.warns(LossWarning, match=r"row d is left out: the creation"):
        found = tagger.frame(table, text="body", dct="sent", language="lang")
    assert found[["row", "input_type", "value"]].to_numpy().tolist() == [
        ["a", "v", "2022-03-14"],
        ["c", "x", "1066"],
        ["e", "z", "1999"],
    ]
    assert found["period_end"].dt.year.tolist() == [2022, 1067, 2000]
    assert found["input_type"].dtype == "category"
    empty = tagger.frame(table[:0], text="body", dct="sent", language="lang")
    assert (list(empty), empty["period_start"].dtype.kind) == (list(found), "M")
    with pytest.raises(SettingError, match="Give one of: body, sent"):
        tagger.frame(table)


def test_the_example_in_the_docs(tagger, monkeypatch):
    monkeypatch.setattr("heidelneural.Tagger", lambda: nullcontext(tagger))
    page = Path(__file__).parents[2] / "docs/tables.md"
    assert doctest.testfile(str(page), module_relative=False) == (0, 5)
