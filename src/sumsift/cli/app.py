"""The commands by name, and how their errors become an exit status."""

import os
import sys
import traceback
from logging import ERROR
from typing import Annotated

import typer

from sumsift.cli import (
    clean,
    compare,
    demo,
    doctor,
    fetch,
    inspect,
    launch,
    matrix,
    run,
    score,
    select,
    status,
)
from sumsift.cli.stopping import stopping_on_signals
from sumsift.errors import SumsiftError, exit_status_of, reason_of
from sumsift.runtime.logs import log

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(demo.demo)
app.command()(inspect.inspect)
app.command()(select.select)
app.command()(run.run)
app.command()(status.status)
app.command()(score.score)
app.command()(compare.compare)
app.command()(matrix.matrix)
app.command()(matrix.score_matrix)
app.command()(clean.clean)
app.command()(fetch.fetch)
app.command()(doctor.doctor)
app.command(hidden=True)(launch.launch)
app.command(hidden=True)(launch.run_batch)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"sumsift {version('sumsift')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Find the few percent of a summarization corpus worth training on, and test it fairly.

    Or turn a set of papers into a synthesis matrix.
    """


def main() -> None:
    try:
        with stopping_on_signals():
            app(prog_name="sumsift")
    except Exception as error:
        explained = isinstance(error, SumsiftError)
        if os.environ.get("SUMSIFT_LOG_FORMAT") == "json":
            log(ERROR, reason_of(error), traceback=None if explained else traceback.format_exc())
        elif explained:
            print(f"error: {error}", file=sys.stderr)
        else:
            raise
        sys.exit(exit_status_of(error))
