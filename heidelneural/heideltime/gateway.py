"""HeidelTime's two services: tagging by its rules, and anchoring CIRs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from heidelneural.document import Document, Timex
from heidelneural.heideltime.jvm import Jvm


@dataclass(frozen=True)
class Unanchored:
    """A CIR to anchor. `reference` lets later ones count from it; `era_named` keeps it out of BC."""

    cir: str
    type: str = "DATE"
    tense: str | None = None
    reference: bool = True
    era_named: bool = False


@dataclass(frozen=True)
class Anchored:
    """A value, and the date that it was counted from."""

    value: str
    anchor: str | None = None


class Gateway:
    """Calls to HeidelTime. Each may take `timeout` seconds, and more for a long document.

    Domains and DCTs must be in the form that `heidelneural.settings` gives them.
    """

    def __init__(self, timeout: float = 60.0) -> None:
        self.timeout = timeout
        self.jvm = Jvm()

    def tag(
        self,
        document: Document,
        rules: str,
        domain: str,
        dct: str | None,
        *,
        convert_durations: bool = True,
    ) -> list[Timex]:
        """Tag a tokenized document as stock HeidelTime does, with the rule set of that name."""
        request = {
            "language": rules,
            "domain": domain,
            "dct": dct,
            "text": document.text,
            "sentences": document.sentences,
            "tokens": [(token.start, token.end) for token in document.tokens],
            "pos": [token.pos for token in document.tokens],
            "convertDurations": convert_durations,
        }
        found = self.jvm.call("tag", request, self.timeout * (1 + len(document.text) / 20_000))
        timexes = [
            Timex(
                text=document.text[fields["start"] : fields["end"]],
                **{name: value for name, value in fields.items() if value != ""},
            )
            for fields in found
        ]
        return sorted(timexes, key=lambda timex: (timex.start, -timex.end))

    def anchor(
        self, items: Sequence[Unanchored], domain: str, dct: str | None, *, corrected: bool = True
    ) -> list[Anchored]:
        """Anchor all the CIRs of one document, given in text order."""
        request = {
            "domain": domain,
            "dct": dct,
            "corrected": corrected,
            "items": [
                {
                    "cir": item.cir,
                    "type": item.type,
                    "tense": item.tense or "",
                    "reference": item.reference,
                    "eraNamed": item.era_named,
                }
                for item in items
            ],
        }
        results = self.jvm.call("anchor", request, self.timeout * (1 + len(items) / 10_000))
        return [Anchored(**fields) for fields in results]

    def close(self) -> None:
        self.jvm.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
