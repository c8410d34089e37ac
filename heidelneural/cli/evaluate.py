"""`heidelneural evaluate`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from heidelneural import evaluation
from heidelneural.cli import options
from heidelneural.document import Timex
from heidelneural.errors import SettingError

_FIGURES = ("precision", "recall", "f1")


def evaluate(
    gold: Annotated[Path, Argument(metavar="GOLD", help="A file or folder with right timexes.")],
    system: Annotated[Path, Argument(metavar="SYSTEM", help="The same texts, as tagged.")],
    as_json: Annotated[bool, Option("--json", help="Print JSON, not a table.")] = False,
    errors: Annotated[bool, Option("--errors", help="List each mistake too.")] = False,
    typesystem: options.TypeSystem = None,
    view: options.View = None,
    timex_type: options.TimexType = None,
    features: options.Features = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Score tagged files against gold, as TempEval-3 does."""
    from heidelneural.batch.inputs import Search
    from heidelneural.batch.pairing import pair
    from heidelneural.formats.record import ReadOptions

    pairing = pair(
        Search([gold], typesystem=typesystem),
        Search([system], typesystem=typesystem),
        ReadOptions.parse(encoding=encoding, view=view, timex_type=timex_type, features=features),
    )
    if len(pairing.only_gold) == len(pairing.pairs):
        raise SettingError(f"{system}: it has no text that {gold} has. Tag the gold files.")
    for where in pairing.only_gold:
        typer.echo(f"{where}: warning: not in {system}, so its timexes count as missed.", err=True)
    for where in pairing.only_system:
        typer.echo(f"{where}: warning: not in {gold}, so it is left out.", err=True)
    scores = evaluation.score((each.gold.timexes, each.system) for each in pairing.pairs)
    for side, count in ((gold, scores.gold), (system, scores.system)):
        if not count:
            fix = "Check the path, --view and --timex-type"
            typer.echo(f"{side}: warning: it has no timex, so all scores are 0. {fix}.", err=True)
    report: dict[str, Any] = {"documents": len(pairing.pairs)}
    report |= {"gold": scores.gold, "system": scores.system}
    for name in evaluation.MEASURES:
        report[name] = {key: round(getattr(getattr(scores, name), key), 2) for key in _FIGURES}
    if errors:
        report["errors"] = [
            {
                "document": each.where,
                "id": each.gold.id,
                "kind": mistake.kind,
                "gold": _described(mistake.gold, each.gold.text),
                "system": _described(mistake.system, each.gold.text),
            }
            for each in pairing.pairs
            for mistake in evaluation.errors(each.gold.timexes, each.system)
        ]
    printed = json.dumps(report, ensure_ascii=False, indent=2) if as_json else _table(report)
    typer.echo(printed.encode(errors="backslashreplace"))


def _described(timex: Timex | None, text: str) -> dict[str, Any] | None:
    if timex is None:
        return None
    span = {"start": timex.start, "end": timex.end, "text": text[timex.start : timex.end]}
    return span | {"type": timex.type, "value": timex.value}


def _table(report: dict[str, Any]) -> str:
    lines = [
        f"{each['document']}: {each['kind']}: "
        + ", ".join(
            "{side} {start}-{end} {text!r} {type} {value}".format(side=side, **each[side])
            for side in ("gold", "system")
            if each[side]
        )
        for each in report.get("errors", ())
    ]
    lines.append("documents: {documents}, gold timexes: {gold}, system: {system}".format(**report))
    lines.append(f"{'':8}{'precision':>10}{'recall':>10}{'F1':>10}")
    for name in evaluation.MEASURES:
        lines.append(f"{name:8}" + "".join(f"{report[name][key]:10.2f}" for key in _FIGURES))
    return "\n".join(lines)
