"""sumsift status"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import sumsift
from sumsift.cli.options import AsJson, Overrides


def status(
    job_or_run: Annotated[
        str, typer.Argument(metavar="JOB.yaml", help="The job file, or STORE/runs/NAME.")
    ],
    overrides: Overrides = None,
    as_json: AsJson = False,
) -> None:
    """Show how far each stage and task has come, and why one failed."""
    from sumsift.cli.output import print_stages, print_tasks
    from sumsift.store.locations import is_remote

    if not is_remote(job_or_run) and not Path(job_or_run).is_dir():
        tasks = sumsift.status(sumsift.load_job(job_or_run, overrides or ()))
    elif overrides:
        raise sumsift.InputError("--set changes a job file, not a run's folder. Leave it out.")
    else:
        tasks = sumsift.status_of_run(job_or_run)
    if as_json:
        print(json.dumps({"stages": [asdict(task) for task in tasks]}, indent=2))
    else:
        print_tasks(tasks)
        print_stages(tasks)
