"""sumsift select"""

from typing import Annotated, Literal

import typer

import sumsift
from sumsift.cli.corpus_options import (
    CorpusArgument,
    Encoding,
    MaxSkipped,
    Sheet,
    SourceColumn,
    SummaryColumn,
)


def select(
    corpus: CorpusArgument,
    budget: Annotated[str, typer.Option(metavar="N|P%", help="How many rows to keep.")],
    out: Annotated[
        str, typer.Option(metavar="FILE", help="Where to write them. Its ending names the format.")
    ],
    method: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="sift (the default), cluster, semdedup or random."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another gives another subset.")] = 1,
    vectors: Annotated[
        str | None, typer.Option(metavar="FILE.npy", help="Your own: row i belongs to row i.")
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The model that makes vectors otherwise.")
    ] = None,
    k: Annotated[
        int | None, typer.Option(metavar="N", help="Clusters. By default it is chosen.")
    ] = None,
    quotas: Annotated[
        Literal["equal", "proportional"], typer.Option(help="How `cluster` shares out the budget.")
    ] = "equal",
    test: Annotated[
        str | None, typer.Option(metavar="CORPUS", help="Never choose a source that is in this.")
    ] = None,
    source_column: SourceColumn = None,
    summary_column: SummaryColumn = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    max_skipped: MaxSkipped = None,
) -> None:
    """Choose the rows worth training on, and say why for each."""
    from sumsift.cli.corpus_output import print_selection
    from sumsift.cli.progress import show_progress

    with show_progress() as listener:
        selection = sumsift.select(
            corpus,
            budget,
            out=out,
            method=method,
            seed=seed,
            vectors=vectors,
            model=model,
            k=k,
            quotas=quotas,
            test=test,
            listener=listener,
            source_column=source_column,
            summary_column=summary_column,
            encoding=encoding,
            sheet=sheet,
            max_skipped=max_skipped,
        )
    print_selection(selection)
