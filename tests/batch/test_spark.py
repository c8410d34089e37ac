"""One Spark session, with two executor processes, against local results."""

import doctest
import json
import os
import shutil
import signal
import sys
import zipfile
from pathlib import Path

import psutil
import pyspark
import pytest
from pyspark import TaskContext
from pyspark.sql import SparkSession
from pyspark.sql import functions as sql
from typer.testing import CliRunner

from heidelneural import Document, SettingError
from heidelneural.batch import spark_pool
from heidelneural.batch.executor import Task
from heidelneural.batch.inputs import Failure
from heidelneural.batch.spark import tag_contents, tag_documents
from heidelneural.batch.spark_fs import FileSystem
from heidelneural.batch.spark_listing import Listing, Place
from heidelneural.cli import app
from heidelneural.formats.jsonl import to_row

ROOT = Path(__file__).parents[2]
MASTER = "local-cluster[2,1,1024]"
QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
TEXTS = [
    ("en", "2022-03-15", "😀 She arrived yesterday and left on 3 May 2019."),
    ("de", "2020-03-01", "Gestern regnete es."),
    (None, None, "The cat sat on the mat."),
    ("fr", "2021-01-01", ""),
]


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    mounted = tmp_path_factory.getbasetemp().as_uri()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_HOME", str(Path(pyspark.__file__).parent))
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        config = {
            "spark.ui.enabled": "false",
            # A file system that only Hadoop knows, and only with this setting.
            "spark.hadoop.fs.viewfs.mounttable.test.link./data": mounted,
            "spark.ui.showConsoleProgress": "false",
            "spark.scheduler.minRegisteredResourcesRatio": "1",
            "spark.driver.extraJavaOptions": QUICK_START,
            "spark.executor.extraJavaOptions": QUICK_START,
        }
        with SparkSession.builder.master(MASTER).config(map=config).getOrCreate() as session:
            yield session
        gateway = pyspark.SparkContext._gateway
        gateway.shutdown()
        gateway.proc.communicate()


@pytest.fixture(scope="module")
def frame(spark, tmp_path_factory):
    """Make a DataFrame of two partitions that Spark reads without Python."""

    def make(rows, schema):
        folder = tmp_path_factory.mktemp("rows")
        for n, part in enumerate((rows[::2], rows[1::2])):
            (folder / f"{n}.json").write_text("\n".join(map(json.dumps, part)))
        return spark.read.json(str(folder), schema)

    return make


@pytest.fixture(scope="module")
def documents(frame):
    keys = ("id", "lang", "dct", "text")
    rows = [dict(zip(keys, (n, *TEXTS[n % len(TEXTS)]), strict=True)) for n in range(12)]
    return frame(rows, "id int, lang string, dct string, text string")


def plain(row):
    return [{k: v for k, v in each.asDict().items() if v is not None} for each in row.timexes]


def local(tagger, row):
    return to_row(tagger.process(Document(row.text, lang=row.lang, dct=row.dct)))["timexes"]


def tag(*args):
    return CliRunner().invoke(app, ["tag", *map(str, args)])


def contents(folder):
    names = (path for path in folder.rglob("*.x*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in names}


def test_rows_get_the_local_timexes(documents, tagger):
    tagged = tag_documents(documents)
    rows = sorted(tagged.collect())
    assert tagged.columns == [*documents.columns, "timexes", "error"]
    assert [(row.id, row.error) for row in rows] == [(n, None) for n in range(12)]
    assert [plain(row) for row in rows] == [local(tagger, row) for row in rows]
    assert [timex.value for timex in rows[0].timexes] == ["2022-03-14", "2019-05-03"]


def test_each_executor_loads_once_for_all_tasks_and_jobs(documents):
    def run_job():
        tag_documents(documents.repartition(6)).collect()
        started = psutil.Process(pyspark.SparkContext._gateway.proc.pid).children(recursive=True)
        return {
            (worker.parent(), worker, *worker.children())
            for worker in started
            if "heidelneural.batch.worker" in (worker.as_dict(["cmdline"])["cmdline"] or ())
        }

    loaded = run_job()
    assert [jvm.name() for _, _, jvm in loaded] == ["java", "java"]
    assert len({python.parent().parent() for python, _, _ in loaded}) == 2
    assert run_job() == loaded


def test_a_bad_document_becomes_an_error_row(frame):
    rows = [
        {"id": 1, "text": "Yesterday.", "dct": 20220230},
        {"id": 2, "dct": 20220315},
        {"id": 3, "text": "It rained yesterday.", "dct": 20220315},
    ]
    tagged = tag_documents(frame(rows, "id int, text string, dct int"))
    impossible, missing, good = sorted(tagged.collect())
    assert impossible.timexes is None and "20220230 is impossible" in impossible.error
    assert missing.timexes is None and 'no "text"' in missing.error
    assert (good.timexes[0].value, good.error) == ("2022-03-14", None)


@pytest.mark.parametrize("kind", ["date", "timestamp"])
def test_given_spans_are_kept_and_the_dct_may_be_typed(frame, kind):
    text, spans = "It rained yesterday and on 3 May 2019.", [{"start": 10, "end": 19}]
    given = frame(
        [{"text": text, "dct": "2022-03-15", "timexes": spans}],
        f"text string, dct {kind}, timexes array<struct<start: long, end: long>>",
    )
    (row,) = tag_documents(given).collect()
    assert [(timex.text, timex.value) for timex in row.timexes] == [("yesterday", "2022-03-14")]


def test_wrong_calls_fail_on_the_driver(documents):
    with pytest.raises(SettingError, match="no column 'text'"):
        tag_documents(documents.drop("text"))
    with pytest.raises(SettingError, match="unknown domain"):
        tag_documents(documents, domain="poems")


def test_a_filter_on_the_result_does_not_tag_twice(documents, capsys):
    tag_documents(documents).where("error is null and size(timexes) > 0").explain()
    assert capsys.readouterr().out.count("EvalPython") == 1


def test_the_manual(spark, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs/spark.md").read_text(encoding="utf-8")
    # Spark's JVM keeps the working directory that it was started in.
    text = text.replace('load("examples', f'load("{ROOT}/examples')
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert result.attempted and not result.failed


def test_a_retried_task_duplicates_no_row(spark, documents, tagger, tmp_path):
    @sql.udf("int", useArrow=False)
    def attempt(number, _):
        if number == 5 and TaskContext.get().attemptNumber() == 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return TaskContext.get().attemptNumber()

    tagged = tag_documents(documents).withColumn("attempt", attempt("id", "timexes"))
    tagged.write.json(str(tmp_path / "out"))
    rows = sorted(spark.read.json(str(tmp_path / "out"), tagged.schema).collect())
    assert [row.id for row in rows] == list(range(12))
    assert rows[5].attempt == 1
    assert [plain(row) for row in rows] == [local(tagger, row) for row in rows]


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """A folder with one broken file, and its outputs from a local run."""
    folder = tmp_path_factory.mktemp("archive")
    (folder / "in").mkdir()
    for path in (ROOT / "examples").glob("*.xm[il]"):
        shutil.copy(path, folder / "in")
    (folder / "in/broken.xmi").write_text("<xmi:XMI")
    assert tag(folder / "in", "-o", folder / "local").exit_code == 1
    return folder


def test_a_folder_gets_the_local_bytes_though_a_task_is_retried(spark, archive, monkeypatch):
    mark, out = archive / "retried", archive / "spark"

    class Dying(Task):
        def tag_all(self, requests):
            replies = Task.tag_all(self, requests)
            if not mark.exists():
                mark.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return replies

    monkeypatch.setattr(spark_pool, "Task", Dying)
    monkeypatch.setattr(spark_pool, "_TASK_DOCUMENTS", 2)
    result = tag(archive / "in", "-o", out, "--spark", MASTER)
    assert result.exit_code == 1 and mark.exists(), result.output
    assert len(contents(out)) > 6 and contents(out) == contents(archive / "local")
    assert (out / "heidelneural-failures.log").read_text() == (
        archive / "local/heidelneural-failures.log"
    ).read_text()
    assert "Tagged 0 documents" in tag(archive / "in", "-o", out, "--resume").output


def test_executors_read_and_write_as_a_local_run_does(
    spark, cli, files, tmp_path, tmp_path_factory
):
    rows = '{"text": "In 1999."}\n{broken\n{"text": "In 2001."}\n'
    files({"in/a.txt": "In 1999.", "in/a.tml": "<TimeML/>", "in/b 100%.jsonl": rows})
    files({"in/c.pdf": "", "in/d.xml": "<other/>", "in/xmi/broken.xmi": "<xmi:XMI"})
    for name in ("TypeSystem.xml", "de.xmi", "en.xmi"):
        shutil.copy(ROOT / "examples" / name, "in/xmi")
    with zipfile.ZipFile("in/e.zip", "w") as archive:
        archive.writestr("f.txt", "In 2005.")
    local = cli("tag", "in", "-o", "local")
    remote = f"viewfs://test/data/{tmp_path.relative_to(tmp_path_factory.getbasetemp())}/"
    command = ("tag", f"{remote}in", "-o", f"{remote}out", "--spark", MASTER, "--executor-io")

    def as_local(text):
        return text.replace(f"{remote}out", "local").replace(remote, "")

    def outputs(folder):
        found = (
            path for path in Path(folder).rglob("[!.]*.*") if ".heidelneural" not in path.parts
        )
        return {path.relative_to(folder): as_local(path.read_text()) for path in found}

    result = cli(*command)
    assert (result.exit_code, as_local(result.stderr)) == (1, local.stderr)
    assert len(outputs("out")) == 7 and outputs("out") == outputs("local")

    Path("out/xmi/de.xmi").write_text("changed")
    assert "Tagged 1 document " in cli(*command, "--resume").stderr
    assert outputs("out") == outputs("local")
    assert "Tagged 0 documents" in cli("tag", "in", "-o", "out", "--resume").stderr


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("{in} -o {in}", "could overwrite an input"),
        ("{in} -o {in}.jsonl", "with -o FOLDER"),
        ("{in}/gone -o {in}2", "no such file or folder"),
        ("nosuch:///in -o {in}2", "give Spark that file system's jars"),
    ],
)
def test_a_wrong_call_for_executors_gets_one_line(spark, cli, tmp_path, args, message):
    args = args.format_map({"in": tmp_path}).split()
    result = cli("tag", *args, "--spark", MASTER, "--executor-io")
    assert (result.exit_code, len(result.output.splitlines())) == (2, 1)
    assert message in result.output


def test_no_two_shares_may_write_one_output(spark, files, tmp_path):
    files(dict.fromkeys(["a/x.txt", "a/x.tml", "a/y/1.txt", "a/y.zip", "b/x.txt", "b/z.txt"], ""))
    system = FileSystem.of_driver(spark.sparkContext)
    inputs, output = [str(tmp_path / each) for each in "ab"], Place.of(f"{tmp_path}/out", system)
    shares = list(Listing(system, inputs, output, None, None).shares(cores=2))
    assert [each.name.name for each in shares[0]] == ["x.tml", "x.txt"]
    refused = [each.where for share in shares for each in share if isinstance(each, Failure)]
    assert refused == [f"{tmp_path}/a/y.zip", f"{tmp_path}/b/x.txt"]


def test_files_in_a_dataframe_get_the_local_bytes(spark, archive):
    files = spark.read.format("binaryFile").load(str(archive / "in/*.xmi"))
    rows = tag_contents(files, typesystem=archive / "in/TypeSystem.xml").collect()
    assert [Path(row.path).name for row in rows if row.error] == ["broken.xmi"]
    expected = {path.name: path.read_bytes() for path in (archive / "local").glob("*.xmi")}
    assert {Path(row.path).name: row.output for row in rows if not row.error} == expected


def test_a_job_that_spark_gives_up_ends_with_one_line(spark, archive, monkeypatch):
    class Missing(Task):
        def tag_all(self, requests):
            raise ModuleNotFoundError("No module named 'heidelneural'")

    monkeypatch.setattr(spark_pool, "Task", Missing)
    result = tag(archive / "in/de.xmi", "--spark", MASTER)
    assert result.exit_code == 2
    (line,) = result.output.splitlines()
    assert "No module named 'heidelneural'" in line and "PYSPARK_PYTHON" in line
