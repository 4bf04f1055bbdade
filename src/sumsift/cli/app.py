"""The commands by name, and how their errors become an exit status."""

import sys
from typing import Annotated

import typer

from sumsift.cli import compare, demo, inspect, matrix, run, score, select, status
from sumsift.errors import SumsiftError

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
        app(prog_name="sumsift")
    except SumsiftError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
