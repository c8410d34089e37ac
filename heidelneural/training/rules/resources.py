"""Read and write a folder of HeidelTime resources: rules, word lists and normalization tables."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from pathlib import Path

from heidelneural.errors import SettingError
from heidelneural.heideltime.jvm import JARS
from heidelneural.heideltime.languages import find_rule_folders
from heidelneural.training.rules.regex import REFERENCE

TYPES = ("date", "time", "duration", "set")
_RULE = re.compile(r'RULENAME="(.*?)",EXTRACTION="(.*?)",(NORM_VALUE=".*)')
_ROW = re.compile(r'"(.*?)","(.*?)"')
_FILE = re.compile(r"resources_(rules|repattern|normalization)_(.+)\.txt")


@dataclass(frozen=True)
class Rule:
    """A rule of one of the `TYPES`. `fields` are NORM_VALUE, OFFSET and the like."""

    type: str
    name: str
    extraction: str
    fields: dict[str, str] = field(compare=False)

    @property
    def is_negative(self) -> bool:
        return self.fields["NORM_VALUE"] == "REMOVE"

    def __str__(self) -> str:
        fields = {"RULENAME": self.name, "EXTRACTION": self.extraction, **self.fields}
        return ",".join(f'{key}="{value}"' for key, value in fields.items())


@dataclass
class Resources:
    """The lines of each `%re` list, and the rows of each `%norm` table. Keys are patterns."""

    rules: list[Rule] = field(default_factory=list)
    lists: dict[str, list[str]] = field(default_factory=dict)
    tables: dict[str, dict[str, str]] = field(default_factory=dict)
    left_out: dict[Rule, str] = field(default_factory=dict)


def read_resources(name: str, own: Path | None = None) -> Resources:
    """Read the rule set of that name from the user's folder, or else from HeidelTime's jar."""
    resources = Resources()
    places = {}
    for path, kind, key, text in _files(name, own):
        lines = [
            (number, line)
            for number, line in enumerate(re.split(r"\r\n?|\n", text), 1)
            if line and not line.startswith("//")
        ]
        if kind == "repattern":
            resources.lists[key] = [line for _, line in lines]
        elif kind == "normalization":
            resources.tables[key] = dict(row for _, line in lines for row in _ROW.findall(line))
        elif key.removesuffix("rules") in TYPES:
            for number, line in lines:
                if found := _RULE.search(line):
                    fields = dict(re.findall(r'(\w+)="(.*?)"', found[3]))
                    rule = Rule(key.removesuffix("rules"), found[1], found[2], fields)
                    if "NORM_VALUE" in fields:
                        places[rule] = f"{path}:{number}"
    for rule, place in places.items():
        for missing in set(REFERENCE.findall(rule.extraction)) - resources.lists.keys():
            raise SettingError(
                f"{place}: %{missing} is not defined. "
                f"Mend the name, or add repattern/resources_repattern_{missing}.txt."
            )
    resources.rules = list(places)
    return resources


def _files(name: str, own: Path | None) -> Iterator[tuple[str, str, str, str]]:
    folder = find_rule_folders(own).get(name) if own else None
    with zipfile.ZipFile(JARS / "heideltime.jar") as jar:
        root: Traversable = folder or zipfile.Path(jar, f"{name}/")
        for kind in ("repattern", "normalization", "rules"):
            for path in sorted((root / kind).iterdir(), key=lambda file: file.name):
                found = _FILE.fullmatch(path.name)
                if found and "temponym" not in path.name.lower():
                    text = path.read_bytes().decode("utf-8-sig", errors="replace")
                    yield str(path), kind, found[2], text


def write_resources(folder: Path, resources: Resources, heading: str) -> None:
    # HeidelTime takes a folder for a language only if it has a file of each kind.
    files = {
        ("repattern", key): lines for key, lines in (resources.lists or {"reNone": []}).items()
    }
    for key, rows in (resources.tables or {"normNone": {}}).items():
        files["normalization", key] = [f'"{words}","{value}"' for words, value in rows.items()]
    for kind in TYPES:
        files["rules", f"{kind}rules"] = [
            *(str(rule) for rule in resources.rules if rule.type == kind),
            *(
                f"// {rule.name} is left out: {reason}."
                for rule, reason in resources.left_out.items()
                if rule.type == kind
            ),
        ]
    for (kind, key), lines in files.items():
        (folder / kind).mkdir(parents=True, exist_ok=True)
        text = "".join(f"{line}\n" for line in (f"// {heading}", *lines))
        (folder / kind / f"resources_{kind}_{key}.txt").write_text(text, encoding="utf-8")
