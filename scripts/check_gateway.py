"""Print how faithful the gateway's anchoring and the CIR grammar are to HeidelTime.

    python scripts/check_gateway.py DATA [--labels FOLDER]

DATA holds gold/dev. FOLDER holds the output of `heidelneural label`; without it, the grammar is
checked on the CIRs that HeidelTime gives for gold/dev. The exit status is 1 below 99.5%.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from heidelneural import HeidelNeuralError, cir
from heidelneural.heideltime.gateway import Gateway, Unanchored
from heidelneural.heideltime.preprocess import tokenize
from heidelneural.settings import language_code, parse_dct, parse_domain
from heidelneural.training.corpus import find_files, read_documents

TARGET = 99.5


def report(name: str, hits: int, total: int) -> bool:
    share = 100 * hits / total if total else 0.0
    print(f"{name:<32}{hits:>8} of{total:>8}{share:>9.2f}%", flush=True)
    return share >= TARGET


def check_anchoring(files: Iterable[Path], cirs: Counter[str]) -> bool:
    """Compare HeidelTime's values with the stock anchoring of its CIRs, and collect the CIRs."""
    print("Stock anchoring of HeidelTime's CIRs gives HeidelTime's values")
    overall: Counter[bool] = Counter()
    with Gateway() as gateway:
        for file in files:
            equal: Counter[bool] = Counter()
            for document in read_documents(file):
                code = language_code(document.lang or file.name[:2])
                domain = parse_domain(document.domain or "news")
                dct = parse_dct(document.dct) if document.dct else None
                found = gateway.tag(tokenize(document, code), gateway.rules_for(code), domain, dct)
                items = [Unanchored.of(timex) for timex in found]
                anchored = gateway.anchor(items, domain, dct, corrected=False)
                equal.update(a.value == t.value for a, t in zip(anchored, found, strict=True))
                cirs.update(item.cir for item in items)
            report(file.stem, equal[True], equal.total())
            overall += equal
    return report("all", overall[True], overall.total())


def check_grammar(cirs: Counter[str]) -> bool:
    """Count each CIR that the grammar rejects as a miss, though the rules garble most of those."""
    print("\nCIRs that come back from their slots")
    missed = Counter(
        {c: n for c, n in cirs.items() if not cir.is_valid(c) or cir.join(cir.split(c)) != c}
    )
    passed = report("all, malformed ones included", cirs.total() - missed.total(), cirs.total())
    for example, count in missed.most_common(20):
        print(f"  {count:>6}  {example}")
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--labels", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    files = [f for f in find_files([options.data / "gold/dev"]) if f.name[:3] in ("en-", "de-")]
    labels = find_files([options.labels]) if options.labels else []
    cirs: Counter[str] = Counter()
    anchoring = check_anchoring(files, cirs)
    if labels:
        documents = (document for file in labels for document in read_documents(file))
        cirs = Counter(timex.cir or "" for document in documents for timex in document.timexes)
    return 0 if check_grammar(cirs) and anchoring else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except HeidelNeuralError as error:
        sys.exit(str(error))
