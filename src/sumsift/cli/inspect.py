"""sumsift inspect"""

import json
from dataclasses import asdict
from typing import Annotated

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
from sumsift.cli.options import AsJson


def inspect(
    corpus: CorpusArgument,
    as_json: AsJson = False,
    test: Annotated[
        str | None, typer.Option(metavar="CORPUS", help="A test set, to look for in the corpus.")
    ] = None,
    validation: Annotated[
        str | None, typer.Option(metavar="CORPUS", help="A validation set, likewise.")
    ] = None,
    max_tokens: Annotated[
        int, typer.Option(metavar="N", help="Count the sources that this limit would cut.")
    ] = 512,
    tokenizer: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Count its tokens, not words and marks.")
    ] = None,
    sample: Annotated[
        int, typer.Option(metavar="N", help="Rows for n-grams, similarity and tokens.")
    ] = 2000,
    pyramid: Annotated[
        bool, typer.Option("--pyramid", help="Measure how far sources support their references.")
    ] = False,
    pyramid_rows: Annotated[int, typer.Option(metavar="N", help="Rows for --pyramid.")] = 50,
    pyramid_model: Annotated[
        str | None, typer.Option(metavar="MODEL", help="The entailment model for --pyramid.")
    ] = None,
    source_column: SourceColumn = None,
    summary_column: SummaryColumn = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    max_skipped: MaxSkipped = None,
) -> None:
    """Describe a corpus: its lengths, abstractness, duplicates and leaks."""
    from sumsift.cli.corpus_output import print_inspection
    from sumsift.cli.progress import show_progress

    with show_progress() as listener:
        found = sumsift.inspect(
            corpus,
            validation=validation,
            test=test,
            max_tokens=max_tokens,
            tokenizer=tokenizer,
            sample=sample,
            pyramid=pyramid,
            pyramid_rows=pyramid_rows,
            pyramid_model=pyramid_model,
            listener=listener,
            source_column=source_column,
            summary_column=summary_column,
            encoding=encoding,
            sheet=sheet,
            max_skipped=max_skipped,
        )
    if as_json:
        print(json.dumps(asdict(found), indent=2))
    else:
        print_inspection(found)
