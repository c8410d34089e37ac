"""Java UIMA loads the same CAS from an output as from its input, timexes aside."""

import random
import subprocess
from collections import defaultdict
from pathlib import Path

from heidelneural.formats.uima import names
from heidelneural.formats.uima.typesystem import Feature, Type, TypeSystem
from heidelneural.heideltime.jvm import JARS, find_java

FEATURES = {"label": names.STRING, "other": names.ANNOTATION, "tags": "uima.cas.StringArray"}
NOTE = Type(names.ANNOTATION, {name: Feature(kind) for name, kind in FEATURES.items()})
TYPES = TypeSystem([("org.example.Note", NOTE)]).xml
LETTERS = "ab <&\"'\r\n\t\x85\u2028😀𝔸語"


def escaped(text):
    return "".join(c if c.isalpha() or c == "😀" else f"&#{ord(c)};" for c in text)


def random_cas(xmi, rng, version):
    letters = LETTERS + ("\f\x1b" if version == "1.1" else "")

    def words():
        return "".join(rng.choices(letters, k=rng.randrange(12)))

    def span():
        points = sorted(rng.sample(range(len(text) + 1), 2))
        begin, end = (len(text[:point].encode("utf-16-le")) // 2 for point in points)
        return f'begin="{begin}" end="{end}"'

    text = f"{words()}today{words()}"
    notes = [
        f'my:Note {span()} label="{escaped(words())}" other="{rng.choice([11, 90])}"'
        for _ in range(4)
    ]
    rest = (
        f'<my:Note xmi:id="90" sofa="1" {span()}><tags>{escaped(words())}a</tags></my:Note>'
        f'<cas:Sofa xmi:id="2" sofaNum="2" sofaID="other" sofaString="{escaped(text)}"/>'
        f'<my:Note xmi:id="91" sofa="2" {span()}/><cas:View sofa="2" members="91"/>'
    )
    stale = f'ht:Timex3 {span()} timexType="DATE" timexValue="old"'
    return xmi(escaped(text), stale, *notes, rest=rest, version=version)


def test_java_sees_only_the_timexes_change(tmp_path, xmi, read, write):
    rng, pairs = random.Random(1), []
    for number in range(40):
        data = random_cas(xmi, rng, "1.1" if number % 2 else "1.0")
        output = write(read(data, "xmi", types=TYPES), "xmi", {"today": "2022-03-15"})
        as_json = write(read(data, "xmi", types=TYPES), "cas-json", {"today": "2022-03-15"})
        converted = write(read(as_json.data, "cas-json"), "xmi", {"today": "2022-03-15"})
        for name, content in {"in": data, "out": output.data, "json": converted.data}.items():
            (tmp_path / f"{number}.{name}").write_bytes(content)
        pairs += [(f"{number}.in", f"{number}.out"), (f"{number}.in", f"{number}.json")]
    (tmp_path / "types.xml").write_bytes(output.typesystem)
    java = [find_java(), "-XX:TieredStopAtLevel=1", "-cp", JARS / "uimaj-core.jar"]
    files = sorted({name for pair in pairs for name in pair})
    command = [*java, Path(__file__).with_name("Dump.java"), "types.xml", *files]
    dump = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=True)
    others, timexes = defaultdict(list), defaultdict(list)
    for line in dump.stdout.splitlines():
        file, view, structure = line.split("\t")
        kind, covered = structure.split(" ")[:2]
        if kind.startswith("Timex"):
            timexes[file].append((kind, bytes.fromhex(covered).decode("utf-16-be")))
        else:
            others[file].append((view, structure))
    for given, written in pairs:
        assert len(others[given]) >= 7
        assert sorted(others[written]) == sorted(others[given])
        assert sorted(timexes[written]) == [("Timex3", "today"), ("TimexDetails", "today")]
