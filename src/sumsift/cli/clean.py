"""sumsift clean"""

from pathlib import Path
from typing import Annotated

import typer

import sumsift


def clean(
    job_or_store: Annotated[
        str, typer.Argument(metavar="STORE", help="The store, or a job file that names it.")
    ],
    delete: Annotated[bool, typer.Option("--delete", help="Delete what is listed.")] = False,
) -> None:
    """List what no run refers to any more, and on request delete it."""
    from sumsift.cli.output import print_leftovers

    is_job = Path(job_or_store).is_file()
    store = sumsift.load_job(job_or_store).store if is_job else job_or_store
    print_leftovers(sumsift.clean(store, delete=delete), deleted=delete)
