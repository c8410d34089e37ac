"""Tell the user how a run goes: progress, warnings, failures and a summary."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from heidelneural.batch.inputs import Failure
from heidelneural.batch.work import Tagged
from heidelneural.errors import LossWarning
from heidelneural.formats.lookup import Lookup, unused


class Report:
    """Writes to standard error, and lists the failures in the file `log` too.

    `log_name` is where the user finds that file, if it is copied elsewhere.
    """

    def __init__(
        self,
        total: int | None,
        log: Path | None,
        ignored: int,
        quiet: bool,
        lookups: Sequence[Lookup],
        log_name: str | None = None,
    ) -> None:
        self.counts = Counter(ignored=ignored)
        self._log, self._quiet, self._lookups = log, quiet, lookups
        self._see = f": see {log_name or log}" if log else ""
        self._found: Counter[tuple[str, bool]] = Counter()
        self._warned: set[type[Warning]] = set()
        self._bar = tqdm(total=total, unit="doc", leave=False, delay=1, disable=quiet or None)
        if log:
            log.unlink(missing_ok=True)

    def tagged(self, where: str, result: Tagged) -> None:
        for warning in result.warnings:
            if isinstance(warning, LossWarning) or type(warning) not in self._warned:
                self._say(f"{where}: warning: {warning}")
            self._warned.add(type(warning))
        self.counts.update(
            tagged=1,
            timexes=result.timexes,
            kept=result.kept_spans,
            undated=not result.has_dct,
            kept_values=result.kept_values,
        )
        self._found.update(result.found.items())
        self._bar.update()

    def resumed(self, documents: int) -> None:
        self.counts["resumed"] += documents
        self._bar.update(documents)

    def failed(self, failure: Failure) -> None:
        self.counts["failed"] += 1
        self._say(str(failure))
        self._bar.update()
        if self._log:
            with self._log.open("a", encoding="utf-8", errors="backslashreplace") as lines:
                print(failure, file=lines)

    def summarize(self) -> None:
        counts = self.counts
        parts = [
            f"Tagged {_some(counts['tagged'], 'document')} with {_some(counts['timexes'], 'timex')}"
            f": {counts['kept']:,} kept their spans, {counts['undated']:,} had no DCT."
        ]
        for lookup in self._lookups:
            documents = _some(self._found[lookup.OPTION, True], "document")
            parts.append(f"{lookup.OPTION} {lookup.DEED.format(documents)}, from {lookup.place}.")
        if counts["kept_values"]:
            parts.append(
                f"Kept {_some(counts['kept_values'], 'old value')} that knew more than the new: "
                "give --dct, or --domain narrative if dates count from each other."
            )
        if counts["resumed"]:
            parts.append(f"Skipped {counts['resumed']:,} that an earlier run finished.")
        if counts["ignored"]:
            parts.append(f"Ignored {_some(counts['ignored'], 'file')} of other kinds.")
        if counts["failed"]:
            parts.append(f"{counts['failed']:,} failed{self._see}.")
        self.close()
        for warning in unused(self._lookups, self._found):
            self._say(f"warning: {warning}")
        if not self._quiet:
            self._say(" ".join(parts))

    def close(self) -> None:
        self._bar.close()

    def _say(self, line: str) -> None:
        tqdm.write(line, file=sys.stderr)


def _some(number: int, noun: str) -> str:
    plural = "" if number == 1 else "es" if noun.endswith("x") else "s"
    return f"{number:,} {noun}{plural}"
