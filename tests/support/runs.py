"""Two ways to run a job: by the real command, or quickly in this process without Ray."""

import subprocess
import sys

import sumsift
from sumsift.pipeline.events import ignore
from sumsift.pipeline.execute import execute
from sumsift.pipeline.states import resolve
from sumsift.team import Team
from tests.support.processes import wait_until

COMMAND = [sys.executable, "-m", "sumsift"]


def command(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, **options
    )


def planned(job_file, *overrides, until=None):
    """The job's store and its tasks."""
    job = sumsift.load_job(job_file, overrides)
    store, _, tasks = resolve(job, until=until, task=None, remember=True)
    return store, tasks


def run_here(job_file, *overrides, until=None, listener=ignore):
    """The artifacts by their tasks' titles. DeepSpeed needs Ray Train, so this trains on torch."""
    store, tasks = planned(job_file, "finetune.engine=torch", *overrides, until=until)
    execute(tasks, store.location, listener, Team())
    return {task.title: store.artifacts.get(task.key) for task in tasks}


def wait_for(event, process, log):
    """Fails at once, with its log, if the process ends first."""
    wait_until(lambda: event.is_set() or process.poll() is not None, "the run", seconds=600)
    assert event.is_set(), log.read_text()
