"""sumsift compare"""

import json
from pathlib import Path
from typing import Annotated

import typer

import sumsift
from sumsift.cli.options import AsJson


def compare(
    runs: Annotated[
        list[str],
        typer.Argument(metavar="RUN...", help="Job files, or folders <store>/runs/<name>."),
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also write a page with the figures.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Lay several runs' clusters, saturation and scores side by side."""
    from sumsift.cli.output import print_table
    from sumsift.report.side_by_side import side_by_side_tables

    summaries = sumsift.compare_runs(runs, out=out)
    if as_json:
        print(json.dumps({"runs": [each.model_dump() for each in summaries]}, indent=2))
        return
    for table in side_by_side_tables(summaries):
        print_table(table.title, table.header, table.rows, range(table.text_columns))
    if out:
        print(f"Page: {out}")
