"""Files as people have them."""

import gzip
import io
import json
import lzma
import unicodedata
import zipfile
from pathlib import Path

import pytest

from heidelneural.formats import limits

TEXT = "Es geschah am 15. März 2021.\nDanach nicht mehr."
LINE = json.dumps({"text": TEXT}, ensure_ascii=False)
STOCK = '<?xml version="1.0"?>\n<!DOCTYPE TimeML SYSTEM "TimeML.dtd">\n<TimeML>'


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def written(folder="out"):
    names = (p.relative_to(folder).as_posix() for p in Path(folder).rglob("*") if p.is_file())
    return sorted(name for name in names if not name.startswith(".heidelneural"))


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.txt", f"\ufeff{TEXT}", ()),
        ("a.txt", f"\r\n{TEXT}".replace("\nD", "\r\nD"), ()),
        ("a.txt", TEXT.replace(" ", "\xa0"), ()),
        ("a.txt", unicodedata.normalize("NFD", TEXT), ()),
        ("a.txt", TEXT.encode("cp1252"), ("--encoding", "cp1252")),
        ("Ein Märchen.TXT", TEXT, ()),
        ("a", TEXT, ("--from", "text")),
        ("a.jsonl", f"\ufeff\r\n{LINE}\r\n \r\n", ()),
        ("a.jsonl", LINE.replace("\\n", "\u2028"), ()),
        ("a.jsonl", f"{LINE}\n".encode("utf-16"), ("--encoding", "utf-16")),
        ("a.txt", TEXT.encode("utf-16"), ()),
        ("a.txt", f"\ufeff{TEXT}".encode("utf-16-be"), ("--encoding", "cp1252")),
        ("a.txt", f"\ufeff{TEXT}", ("--encoding", "cp1252")),
        ("a.txt", TEXT.encode("utf-32"), ()),
        ("a.jsonl.gz", gzip.compress(f"{LINE}\r\n".encode("utf-16"), mtime=0), ()),
        ("a.zip", zipped({"a.jsonl": LINE.encode("utf-16")}), ()),
        (
            "a.tml",
            f'<?xml version="1.0" encoding="UTF-8"?><TimeML>{TEXT}</TimeML>'.encode("utf-16"),
            (),
        ),
        ("a.tml", f"{STOCK}AT&T: {TEXT}</TimeML>".encode("utf-16"), ()),
        ("a.JSONL.GZ", gzip.compress(LINE.encode(), mtime=0), ()),
        ("a.txt.xz", lzma.compress(TEXT.encode()), ()),
        ("a.xml", f"<!-- a --><TimeML>{TEXT}</TimeML>".encode("utf-16"), ()),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_the_value_is_that_of_a_clean_file(cli, files, name, content, options):
    files({f"in/{name}": content})
    row = json.loads(cli("tag", "in", "--to", "jsonl", *options).stdout)
    (timex,) = row["timexes"]
    assert timex["value"] == "2021-03-15"
    assert timex["text"] == row["text"][timex["start"] : timex["end"]]
    assert timex["text"].endswith("2021")


def test_empty_documents_are_no_failures(cli, files):
    files({"in/a.txt": "", "in/b.jsonl": "", "in/c.jsonl": '{"text": ""}'})
    assert cli("tag", "in", "-o", "out").exit_code == 0
    assert written() == ["a.tml", "b.jsonl", "c.jsonl"]


def test_names_and_compression_are_mirrored(cli, files, examples):
    xmi, types = (examples / "de.xmi").read_bytes(), (examples / "TypeSystem.xml").read_bytes()
    types = types.replace(b"<types>", b"<imports><import name='my.Own'/></imports><types>")
    files({"in/é x/A.XMI.gz": gzip.compress(xmi), "in/TypeSystem.xml.gz": gzip.compress(types)})
    files({"in/b.xml": xmi, "in/.hidden.xmi": "", "in/pom.xml": "<project/>", "in/a.pdf": ""})
    Path("in/loop").symlink_to(".")
    assert "Ignored 2 files" in cli("tag", "in", "-o", "out").stderr
    assert written() == ["TypeSystem.xml", "b.xml", "é x/A.XMI.gz", "é x/TypeSystem.xml"]
    assert b"Timex3" in gzip.decompress(Path("out/é x/A.XMI.gz").read_bytes())
    assert "my.Own" in Path("out/é x/TypeSystem.xml").read_text()


def test_an_inception_project_export(cli, files, examples):
    members = {"admin.xmi": "de.xmi", "TypeSystem.xml": "TypeSystem.xml"}
    user = zipped({name: (examples / source).read_bytes() for name, source in members.items()})
    project = {"exportedproject.json": "{}", "source/a.txt": "", "annotation/a.txt/admin.zip": user}
    files({"export.zip": zipped(project), "one.ZIP": user})
    assert cli("tag", "export.zip", "one.ZIP", "-o", "out").exit_code == 0
    folders = ["export/annotation/a.txt/admin", "one"]
    assert written() == [f"{f}/{name}" for f in folders for name in ("TypeSystem.xml", "admin.xmi")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xmi", "<xmi:XMI", "a.xmi: the XML is not well-formed"),
        ("a.txt", TEXT.encode("cp1252"), "--encoding"),
        ("a.jsonl", LINE.encode("cp1252"), "a.jsonl:1: the text cannot be decoded"),
        ("a.jsonl", '{"text": "", "dct": "2022-02-30"}', "a.jsonl:1: the creation date"),
        (
            "a.jsonl",
            '{"text": "ab", "timexes": [{"start": 0, "end": 1, "text": "b"}]}',
            "code points",
        ),
        ("a.txt.gz", gzip.compress(TEXT.encode())[:-9], "cannot be unpacked"),
        ("a.txt.gz", gzip.compress(b" " * 2**21), "more than 1 MB"),
        ("a.jsonl.gz", gzip.compress(b"a" * 2**21), "more than 1 MB"),
        ("a.txt", "a" * 1001, "more than 1,000 characters"),
        ("a.jsonl", json.dumps([{"text": "a"}] * 3, indent=1), "a.jsonl: the JSON is one array"),
        ("a.jsonl", f"[{LINE}, {LINE}]", "a.jsonl: the JSON is one array"),
        ("a.zip", "no archive", "cannot be unpacked"),
        ("a.zip", zipped({"exportedproject.json": "", "annotation_ser/a/b.ser": ""}), "CAS XMI"),
        ("a.zip", zipped({"exportedproject.json": "", "annotation/a/b.bin": ""}), "CAS XMI"),
        ("a.zip", zipped({"a/b.txt": "", "a\\b.txt": ""}), "holds a/b.txt twice"),
        ("a.zip", zipped({"../up.txt": TEXT}), "leads out of the archive"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({})})}), "more than 2 deep"),
        ("a.zip", zipped({"a.xmi": "", "TypeSystem.xml": "<"}), "a.zip/TypeSystem.xml: the XML"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_bad_file_is_listed_and_stops_no_other(cli, files, monkeypatch, name, content, message):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 2**20)
    monkeypatch.setattr(limits, "TEXT_CHARACTERS", 1000)
    files({f"in/{name}": content, "in/good.txt": TEXT})
    result = cli("tag", "in", "-o", "out")
    failure, summary = result.stderr.splitlines()
    assert (result.exit_code, written()) == (1, ["good.tml", "heidelneural-failures.log"])
    assert message in failure
    assert Path("out/heidelneural-failures.log").read_text("utf-8") == f"{failure}\n"
    assert "1 failed" in summary


def test_a_bad_line_stops_no_other(cli):
    result = cli("tag", "-", stdin=f"{LINE}\n{{\n\n{LINE}\n")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 2)
    assert result.stderr.startswith("standard input:2: the JSON is broken")


def test_an_archive_with_no_document_is_counted(cli, files):
    files({"in/a.zip": zipped({}), "in/b.zip": zipped({".hidden": ""}), "in/good.txt": TEXT})
    assert "Ignored 2 files" in cli("tag", "in", "-o", "out").stderr


def test_a_wrapped_json_document_is_named_as_the_cause(cli):
    result = cli("tag", "-", stdin=json.dumps(dict.fromkeys("abcdef", ""), indent=1))
    assert (result.exit_code, result.stderr.count("standard input")) == (1, 2)
    assert "spans several lines" in result.stderr


def test_utf_16_on_standard_input_and_in_a_table_of_dates(cli, files):
    files({"dates.csv": "id\tdct\r\nä\t2022-03-15\r\n".encode("utf-16")})
    line = '{"id": "ä", "text": "It rained yesterday."}'.encode("utf-16")
    row = json.loads(cli("tag", "-", "--dct-from", "dates.csv", stdin=line).stdout)
    assert row["timexes"][0]["value"] == "2022-03-14"


def test_rows_name_their_source(cli, files):
    files({"n/a/x.txt": TEXT, "n/b/x.txt": TEXT, "n/b/y.txt": TEXT, "n/b/z.jsonl": f"\n{LINE}"})
    rows = [
        row.split(",")[:2] for row in cli("tag", "n/a", "n/b", "--to", "csv").stdout.splitlines()
    ]
    assert rows[1:] == [["n/a/x.txt"] * 2, ["n/b/x.txt"] * 2, ["y.txt", "y"], ["z.jsonl", "line-2"]]


def test_the_documents_of_a_webanno_export_get_ids_of_their_own(cli, files):
    xmi = cli("tag", "-", "--to", "xmi", stdin=json.dumps({"id": "admin", "text": TEXT})).stdout
    paths = [f"annotation/{name}.txt/admin" for name in "ab"]
    project = {"exportedproject.json": ""} | {f"{path}.xmi": xmi for path in paths}
    files({"in/p.zip": zipped(project), "in/q.zip": zipped({"admin.xmi": xmi})})
    rows = map(json.loads, cli("tag", "in", "--to", "jsonl").stdout.splitlines())
    expected = [(f"p/{path}", f"p/{path}.xmi") for path in paths] + [("admin", "q/admin.xmi")]
    assert [(row["id"], row["file"]) for row in rows] == expected
