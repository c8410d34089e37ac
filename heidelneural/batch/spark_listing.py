"""List a run's files on the driver, without opening any, and deal them out in shares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple, Self

from heidelneural.batch import type_files
from heidelneural.batch.index import Index
from heidelneural.batch.inputs import Failure, is_hidden, may_be_read
from heidelneural.batch.spark_fs import FileSystem, Listed
from heidelneural.batch.state import STATE_FOLDER
from heidelneural.errors import SettingError
from heidelneural.formats import kinds

_MOST_FILES, _MOST_BYTES = 256, 8 * 2**20
# A share is at most this part of what a core has had so far, so that a small run spreads too.
_PART = 4


class Place(NamedTuple):
    """A file or folder: as the user spells it, and as a whole URI."""

    where: str
    uri: str

    @classmethod
    def of(cls, given: str, files: FileSystem) -> Self:
        where = given.rstrip("/") if ":/" in given else str(PurePosixPath(given))
        return cls(where, files.qualified(given))

    def child(self, name: str) -> "Place":
        where = name if self.where == "." else f"{self.where.rstrip('/')}/{name}"
        return Place(where, f"{self.uri.rstrip('/')}/{name}")

    @property
    def parent(self) -> "Place":
        return Place(self.where.rpartition("/")[0] or ".", f"{self.uri.rpartition('/')[0]}/")

    def holds(self, other: "Place") -> bool:
        return f"{other.uri}/".startswith(f"{self.uri.rstrip('/')}/")


@dataclass(frozen=True)
class Entry:
    """A file, with its `name` below the folder given. One that the user `named` must be read."""

    place: Place
    name: PurePosixPath
    size: int
    types: Place | None
    named: bool = False


class Listing:
    """Has the files in the order of a local run. `ignored` counts those of other kinds so far."""

    def __init__(
        self,
        files: FileSystem,
        inputs: Sequence[str],
        output: Place,
        format: str | None,
        to: str | None,
        *,
        tables: bool = False,
    ) -> None:
        self._tables = tables
        self._files, self._output, self._format, self._to = files, output, format, to
        self._roots: dict[Place, Listed] = {}
        self._claims = Index()
        self.ignored = 0
        written = files.status(output.uri)
        if written and not written.is_folder:
            raise SettingError(f"{output.where} is not a folder. Give -o a folder or a new name.")
        for root in (Place.of(given, files) for given in inputs):
            if (status := files.status(root.uri)) is None:
                raise SettingError(f"{root.where}: no such file or folder. Check the path.")
            if output.holds(root) or (written and root.holds(output) and self._is_foreign()):
                raise SettingError(
                    f"{output.where}: the output could overwrite an input. Give -o another place."
                )
            self._roots[root] = status

    def shares(self, cores: int) -> Iterator[list[Entry | Failure]]:
        """Files such as a.txt and a.tml, whose outputs may clash, stay in one share."""
        share: list[Entry | Failure] = []
        size, last = 0, None
        for count, entry in enumerate(self._entries()):
            if isinstance(entry, Entry):
                family = (entry.name.parent, entry.name.name.partition(".")[0])
                most = min(_MOST_FILES, 1 + count // (_PART * cores))
                is_full = len(share) >= most or size + entry.size > _MOST_BYTES
                if share and is_full and (family != last or len(share) >= _MOST_FILES):
                    yield share
                    share, size = [], 0
                size, last = size + entry.size, family
            share.append(entry)
        if share:
            yield share

    def _is_foreign(self) -> bool:
        names = [each.name for each in self._files.entries(self._output.uri)]
        return bool(names) and STATE_FOLDER not in names

    def _entries(self) -> Iterator[Entry | Failure]:
        beside: dict[Place, Place | None] = {}
        for root, status in self._roots.items():
            if status.is_folder:
                yield from self._folder(root, root, PurePosixPath(), None)
                continue
            if root.parent not in beside:
                candidates = map(root.parent.child, type_files.NAMES)
                beside[root.parent] = next(
                    (c for c in candidates if self._files.status(c.uri)), None
                )
            name = PurePosixPath(status.name)
            yield self._claimed(root, Entry(root, name, status.size, beside[root.parent], True))

    def _folder(
        self, root: Place, folder: Place, name: PurePosixPath, types: Place | None
    ) -> Iterator[Entry | Failure]:
        if folder.uri == self._output.uri:
            return
        try:
            listed = [each for each in self._files.entries(folder.uri) if not is_hidden(each.name)]
        except OSError as error:
            yield Failure(folder.where, f"cannot be read: {error.strerror}. Check the folder.")
            return
        if archive := self._claims.get(f"archive {name}"):
            yield _clash(folder.where, archive)
            return
        self._claims.add(f"folder {name}", folder.where)
        own = {each.name for each in listed if not each.is_folder and each.name in type_files.NAMES}
        types = next((folder.child(each) for each in type_files.NAMES if each in own), types)
        for each in listed:
            place, below = folder.child(each.name), name / each.name
            if each.is_folder:
                yield from self._folder(root, place, below, types)
            elif each.name in own:
                continue
            elif self._format or may_be_read(below) or (self._tables and kinds.by_name(below)):
                yield self._claimed(root, Entry(place, below, each.size, types))
            else:
                self.ignored += 1

    def _claimed(self, root: Place, entry: Entry) -> Entry | Failure:
        """Refuse a file whose output another share may write, since no executor would notice."""
        stem, extension, packing = kinds.split_name(entry.name)
        kind = kinds.FORMATS.get(kinds.by_name(entry.name) or self._format or "")
        to = self._to or (kind and (kind.becomes or kind.name))
        is_split = kind and kind.splitter and to and not kinds.FORMATS[to].streams
        if is_split or extension.lower() == ".zip":
            if other := self._claims.get(f"folder {stem}") or self._claims.get(f"archive {stem}"):
                return _clash(entry.place.where, other)
            self._claims.add(f"archive {stem}", entry.place.where)
        elif len(self._roots) > 1:
            key = f"file {stem} {to or extension} {packing}"
            self._claims.add(key, root.where)
            if (other := self._claims.get(key)) and other != root.where:
                return _clash(entry.place.where, other)
        return entry


def _clash(where: str, other: str) -> Failure:
    fix = "Rename one, or tag them into different folders"
    return Failure(where, f"its output may be that of {other}. {fix}.")
