"""sumsift run"""

from typing import Annotated

import typer

import sumsift
from sumsift.cli.options import JobFile, Overrides


def run(
    job_file: JobFile,
    overrides: Overrides = None,
    until: Annotated[
        str | None, typer.Option(metavar="STAGE", help="Stop after this stage.")
    ] = None,
    task: Annotated[str | None, typer.Option(metavar="KEY", help="Run only this task.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List the tasks, and run none.")
    ] = False,
    repair: Annotated[
        bool, typer.Option("--repair", help="Check every stored file, and rebuild the damaged.")
    ] = False,
) -> None:
    """Run a job. Whatever is already in its store is reused."""
    from sumsift.cli.observers import observed
    from sumsift.cli.output import print_outcome, print_tasks

    if until and task:
        raise sumsift.InputError("Give --until or --task, not both.")
    job = sumsift.load_job(job_file, overrides or ())
    if dry_run:
        print_tasks(sumsift.status(job, until=until, task=task))
        return
    with observed(job.name) as listener:
        outcome = sumsift.run(job, until=until, task=task, repair=repair, listener=listener)
    print_outcome(outcome)
