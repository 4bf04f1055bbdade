"""sumsift score"""

from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

import sumsift


def score(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Rows with summary, and reference or source.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE.jsonl", help="Gets a line for each row.")],
    metrics: Annotated[
        str,
        typer.Option(
            metavar="A,B,C", help="Of rouge, bertscore, feqa, pyramid, faithfulness and surface."
        ),
    ] = "rouge",
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="ROLE=NAME", help="Replace a metric's model. May be repeated."),
    ] = None,
) -> None:
    """Score summaries from any system."""
    from sumsift.cli.progress import show_progress

    if malformed := [each for each in model or () if not each.partition("=")[2]]:
        raise sumsift.InputError(f"--model {malformed[0]}: write it as ROLE=NAME.")
    models = dict(each.split("=", 1) for each in model or ())
    with show_progress() as listener:
        rows = sumsift.score(file, metrics.split(","), models=models, out=out, listener=listener)
    print(f"Scored {len(rows):,} rows into {out}.")
    for name, first in rows[0].items() if rows else ():
        if isinstance(first, float):
            print(f"{name:<16}{fmean(row[name] for row in rows):6.2f}")
        elif isinstance(first, bool) and (count := sum(row[name] for row in rows)):
            print(f"{name:<16}{count:6,} rows")
