"""A release's run, from its job file to its report."""

import shlex
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from logging import WARNING
from pathlib import Path

from sumsift.errors import StoreError, reason_of
from sumsift.pipeline.events import Listener
from sumsift.pipeline.heartbeat import claiming
from sumsift.pipeline.job import Job
from sumsift.pipeline.launch.herald import Herald
from sumsift.pipeline.launch.launcher import Launcher
from sumsift.pipeline.launch.paths import load_job_for_pods
from sumsift.pipeline.plan import Plan
from sumsift.pipeline.runner import Outcome, conclude, run
from sumsift.pipeline.states import resolve
from sumsift.pipeline.telemetry.run_metrics import RunMetrics
from sumsift.runtime.kubernetes.api import Api, ApiError
from sumsift.runtime.kubernetes.release import Release
from sumsift.runtime.logs import log, name_run
from sumsift.runtime.metrics_server import serving
from sumsift.store.faults import watching_faults
from sumsift.store.store import Store

Watch = Callable[[str], AbstractContextManager[Listener]]
"""Takes a run's name, and gives the listener for tasks that run in this pod."""


def launch(job_file: Path, overrides: Iterable[str], release: Release, watch: Watch) -> None:
    api = Api(release)
    herald = Herald(api)
    try:
        job = load_job_for_pods(job_file, overrides, release.shared_folders)
        name_run(job.name)
        if isinstance(job, Job):
            outcome = _run_as_rayjobs(job, release, api, herald)
        else:
            with watch(job.name) as listener:
                outcome = run(job, listener=listener)
    except Exception as error:
        herald.post("RunFailed", reason_of(error), warning=True)
        raise
    for warning in outcome.matrix.matrix.warnings if outcome.matrix else ():
        log(WARNING, warning)
    if published := outcome.report or outcome.matrix:
        herald.tell("Finished", f"Report: {published.page_uri}")


def _run_as_rayjobs(job: Job, release: Release, api: Api, herald: Herald) -> Outcome:
    metrics = RunMetrics(job.name)
    with serving(metrics.registry), watching_faults(metrics.store_errors.inc):
        store = Store(job.store)
        plan = _plan_once(job, store, herald.job["uid"])
        launcher = Launcher(plan, release, api, herald, metrics)
        plan.publish(store)
        follow = shlex.join(["sumsift", "status", store.folder.uri(f"runs/{job.name}")])
        herald.tell("Planned", f"{len(plan.tasks)} tasks. Follow them with: {follow}")
        with claiming(plan.tasks, store.records):
            _keep_going_round(launcher, api, release)
            return conclude(plan, plan.tasks, (), launcher.failed_arms, store)


def _plan_once(job: Job, store: Store, launcher_uid: str) -> Plan:
    """A restarted launcher keeps its plan, even if the hub is down or a model has moved on."""
    store.folder.check()
    file = f"launches/{launcher_uid}.json"
    if not (plan := Plan.stored(store, job.name, file)):
        _, plan, _ = resolve(job, until=None, task=None, remember=True)
        plan.save(store, file)
    return plan


def _keep_going_round(launcher: Launcher, api: Api, release: Release) -> None:
    """An outage of the API server or the store is waited out, since the RayJobs work on."""
    last_success = time.monotonic()
    while True:
        try:
            if launcher.go_round():
                return
            last_success = time.monotonic()
            api.wait_for_change(release.poll_seconds)
        except (ApiError, StoreError) as error:
            if time.monotonic() - last_success > release.patience_seconds + release.poll_seconds:
                raise
            log(WARNING, f"Trying again: {error}")
            time.sleep(release.poll_seconds)
