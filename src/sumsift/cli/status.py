"""sumsift status"""

import json
from dataclasses import asdict

import sumsift
from sumsift.cli.options import AsJson, JobFile, Overrides


def status(job_file: JobFile, overrides: Overrides = None, as_json: AsJson = False) -> None:
    """Show which of a job's tasks are done."""
    from sumsift.cli.output import print_tasks

    tasks = sumsift.status(sumsift.load_job(job_file, overrides or ()))
    if as_json:
        print(json.dumps({"stages": [asdict(task) for task in tasks]}, indent=2))
    else:
        print_tasks(tasks)
