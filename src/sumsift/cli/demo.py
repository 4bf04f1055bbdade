"""sumsift demo"""

from typing import Annotated

import typer

import sumsift


def demo(
    store: Annotated[
        str, typer.Option(metavar="DIR", help="Where the results go.")
    ] = "sumsift-store",
) -> None:
    """Run the whole job on a small real corpus, and build a small matrix, in a few minutes."""
    from sumsift.cli.output import print_outcome
    from sumsift.cli.progress import show_progress
    from sumsift.pipeline.demo import demo_matrix_job

    with show_progress() as listener:
        outcome = sumsift.run(sumsift.demo_job(store), listener=listener)
        papers = sumsift.run(demo_matrix_job(store), listener=listener)
    print_outcome(outcome)
    print("\nA run this small shows the mechanics, not a result: its differences are noise.\n")
    print_outcome(papers)
