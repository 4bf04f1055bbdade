"""The launcher's round: look at the RayJobs and the store, and do what is missing.

It remembers nothing that it needs. What is finished is in the store's manifests, and what was
tried is on the RayJobs, so a launcher may be killed at any point.
"""

from collections import Counter
from dataclasses import replace
from logging import ERROR, INFO, WARNING

from sumsift.errors import InputError, SumsiftError
from sumsift.pipeline.failed_arms import Failures, serves_one_arm, with_dependants
from sumsift.pipeline.launch.batches import Batch, cut_into_batches
from sumsift.pipeline.launch.herald import Herald
from sumsift.pipeline.launch.history import History
from sumsift.pipeline.launch.orders import Order
from sumsift.pipeline.launch.remaining import Remaining
from sumsift.pipeline.launch.setbacks import Setback
from sumsift.pipeline.plan import Plan
from sumsift.pipeline.runner import check_pool
from sumsift.pipeline.telemetry.run_metrics import RunMetrics
from sumsift.runtime.kubernetes.api import Api
from sumsift.runtime.kubernetes.rayjob import RayJob, Ticket
from sumsift.runtime.kubernetes.release import Release
from sumsift.runtime.kubernetes.template import Template
from sumsift.store.records import Record
from sumsift.store.store import Store


class Launcher:
    def __init__(
        self, plan: Plan, release: Release, api: Api, herald: Herald, metrics: RunMetrics
    ) -> None:
        self._plan, self._release, self._store = plan, release, Store(plan.job.store)
        self._api, self._herald, self._metrics = api, herald, metrics
        self._template = Template(release.rayjob)
        self._batches = cut_into_batches(plan.tasks, self._template, release.max_parallel)
        self._left = Remaining(self._batches, self._store)
        self._history = History()
        self._setbacks: dict[str, Setback] = {}
        self._failures: dict[str, SumsiftError] = {}
        self._given_up: Failures = {}
        self.failed_arms: dict[str, SumsiftError] = {}

    def go_round(self) -> bool:
        """Whether the run is finished. A failure is raised once no other RayJob is at work."""
        # In this order, so that a RayJob that has ended is judged by all that it wrote.
        strangers = self._history.update(self._api.rayjobs())
        self._left.refresh()
        for batch in self._left.batches:
            self._judge(batch)
        for rayjob in self._history.active:
            if why := self._why_unwanted(rayjob):
                self._withdraw(rayjob, why)
            elif rayjob.name in strangers:
                self._tell(rayjob, "Adopted", f"Adopted {rayjob.name}.")
        for batch in self._left.batches:
            if self._is_due(batch):
                self._submit(batch)
        self._show()
        if self._history.active:
            return False
        for error in self._failures.values():
            raise error
        return not self._left.tasks

    def _is_ours(self, rayjob: RayJob) -> bool:
        """An earlier revision's failures are not held against this one: upgrading is the cure."""
        return rayjob.ticket.launcher == self._herald.job["uid"]

    def _judge(self, batch: Batch) -> None:
        rayjob = self._history.latest(batch.key)
        if not rayjob or not self._is_ours(rayjob) or rayjob.name in self._setbacks:
            return
        if not (key := next(iter(self._left.of(batch)), None)):
            return  # given up with an arm of an earlier batch
        if rayjob.phase == "ended" and not self._failures:
            setback = Setback.of(rayjob, self._store.records.find(key), self._left.saved(batch))
        elif rayjob.phase == "unclaimed" and self._has_lasted(rayjob, "unclaimed"):
            reason = "No KubeRay operator took it up. Install one that watches this namespace."
            setback = Setback(rayjob.name, reason, bad_input=True, fruitless=0)
        else:
            return
        if error := setback.final_error(self._release.retries):
            failure = Record(state="failed", note=setback.reason, exit_status=error.exit_status)
            self._store.records.write(key, failure)
            self._tell(rayjob, "StageFailed", str(error), ERROR)
            if setback.of_the_task and serves_one_arm(batch.tasks[key]):
                self._give_up_arm(key, error)
                setback = replace(setback, fruitless=0)  # the batch's other arms start afresh
            else:
                self._failures[key] = error
        else:
            self._tell(rayjob, "Retrying", f"{rayjob.name}: {setback.reason}", WARNING)
        self._setbacks[rayjob.name] = setback

    def _give_up_arm(self, key: str, error: SumsiftError) -> None:
        self.failed_arms[key] = error
        self._given_up = with_dependants(self.failed_arms, self._plan.tasks)
        self._left.give_up(self._given_up)

    def _why_unwanted(self, rayjob: RayJob) -> str | None:
        """Any other is kept, whichever launcher made it, and its tasks are left to it."""
        ticket = rayjob.ticket
        useful = ticket.store == self._store.location and self._left.tasks.keys() & ticket.tasks
        if rayjob.phase != "running" and self._failures:
            return "the run has failed"
        if not self._is_ours(rayjob):
            if not useful:
                return "this revision does not need its tasks"
            if rayjob.phase != "running":
                return "it has not started, and this revision's pods may differ"
        elif not useful and self._has_lasted(rayjob, "done"):
            return "its tasks are done, but it does not end"
        return None

    def _has_lasted(self, rayjob: RayJob, condition: str) -> bool:
        return self._history.seconds(rayjob, condition) > self._release.patience_seconds

    def _withdraw(self, rayjob: RayJob, why: str) -> None:
        self._api.delete(rayjob.name)
        self._history.add(replace(rayjob, deleted=True))
        self._tell(rayjob, "Deleted", f"Deleted {rayjob.name}: {why}.")

    def _tell(self, rayjob: RayJob, reason: str, message: str, level: int = INFO) -> None:
        keys = (key for key in rayjob.ticket.tasks if key in self._left.tasks)
        arm = next((self._left.tasks[key].arm for key in keys), None)
        self._herald.tell(
            reason, message, level, stage=rayjob.ticket.stage, arm=arm, rayjob=rayjob.name
        )

    def _is_due(self, batch: Batch) -> bool:
        active = self._history.active
        if self._failures or len(active) >= self._release.max_parallel:
            return False
        if any(batch.tasks.keys() & rayjob.ticket.tasks for rayjob in active):
            return False
        if (last := self._history.latest(batch.key)) and last.name in self._setbacks:
            pause = self._release.retry_seconds * self._setbacks[last.name].fruitless
            return self._history.seconds(last, "ended") >= pause
        return self._left.is_ready(batch)

    def _submit(self, batch: Batch) -> None:
        keys = self._left.of(batch)
        tasks = [task for key, task in batch.tasks.items() if key not in self._given_up]
        try:
            check_pool(list(self._left.tasks.values()), self._plan, self._store)
        except InputError as error:
            self._failures[keys[0]] = error
            return
        last = self._history.latest(batch.key)
        setback = self._setbacks.get(last.name) if last else None
        ticket = Ticket(
            launcher=self._herald.job["uid"],
            store=self._store.location,
            stage=batch.stage,
            key=batch.key,
            attempt=last.ticket.attempt + 1 if last else 1,
            tasks=tuple(keys),
            saved=self._left.saved(batch),
            fruitless=setback.fruitless if setback else 0,
        )
        name = f"{self._release.name}-{ticket.stage}-{ticket.key}-{ticket.attempt}"
        address = Order(run=self._plan.job.name, store=ticket.store, tasks=tasks).save(self._store)
        self._store.records.delete(keys[0])  # an earlier failure must not pass for this attempt's
        entrypoint = f"sumsift run-batch {address}"
        self._api.create(self._template.filled(name, ticket, batch.pods, entrypoint))
        self._history.add(rayjob := RayJob(name, ticket, status={}))
        self._metrics.resubmissions.inc(setback is not None)
        what = f"{len(keys)} task(s) on {batch.pods.count} pod(s) of {batch.pods.group}"
        self._tell(rayjob, "Submitted", f"Submitted {name}: {what}.")

    def _show(self) -> None:
        def state(key: str) -> str:
            if key in self._failures or key in self.failed_arms:
                return "failed"
            return "unfinished" if key in self._left.tasks or key in self._given_up else "done"

        tasks = (each for batch in self._batches for each in batch.tasks.items())
        counts = Counter[tuple[str, str]]((task.stage, state(key)) for key, task in tasks)
        self._metrics.show(counts, self._history.active)
        for rayjob in self._history.active:
            keys = [key for key in rayjob.ticket.tasks if key in self._left.tasks]
            if keys and rayjob.phase != "running":
                note = f"The RayJob {rayjob.name} is {rayjob.state}."
                self._store.records.write(keys[0], Record(state="waiting", note=note))
