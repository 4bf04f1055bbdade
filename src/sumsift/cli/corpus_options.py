"""The arguments that say what corpus is read, and how."""

from typing import Annotated

import typer

CorpusArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="CORPUS...",
        help="A file, folder or pattern, on disk or at an s3://, https:// or hf:// address.",
    ),
]
SourceColumn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column to summarize, if its name is unusual."),
]
SummaryColumn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column of summaries, if its name is unusual."),
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="If not UTF-8, UTF-16 or Windows-1252.")
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="Which sheet of a workbook.")]
MaxSkipped = Annotated[
    float | None,
    typer.Option(
        metavar="SHARE", help="The share of rows that may be empty or broken. [default: 0.1]"
    ),
]
