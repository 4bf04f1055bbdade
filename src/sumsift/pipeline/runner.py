"""Running what is unfinished of a job's plan."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from sumsift.errors import InputError
from sumsift.pipeline.events import Listener, ignore
from sumsift.pipeline.execute import execute
from sumsift.pipeline.job_file import AnyJob
from sumsift.pipeline.matrix.tasks import Independent, WriteMatrix
from sumsift.pipeline.plan import Plan
from sumsift.pipeline.publish import Published, PublishedMatrix, publish, publish_matrix
from sumsift.pipeline.recording import recorded
from sumsift.pipeline.stages.prepare import Split
from sumsift.pipeline.stages.report import Report
from sumsift.pipeline.states import TaskStatus, resolve, statuses, unfinished
from sumsift.pipeline.task import Task
from sumsift.runtime.cluster import Cluster, open_cluster
from sumsift.runtime.resources import Grant, Resources, grant
from sumsift.store.locations import is_remote
from sumsift.store.records import Record
from sumsift.store.store import Store
from sumsift.team import Team


@dataclass(frozen=True)
class Outcome:
    tasks: list[TaskStatus]
    computed: list[str]
    """The keys of the tasks that were unfinished when the run began."""
    report: Published | None
    """None for a matrix job, and if the run stopped short of the report."""
    matrix: PublishedMatrix | None = None


def run(
    job: AnyJob, *, until: str | None = None, task: str | None = None, listener: Listener = ignore
) -> Outcome:
    """Run the job: all of it, up to and including the stage `until`, or the one `task`."""
    store, plan, tasks = resolve(job, until=until, task=task, remember=True)
    plan.save(store)
    pending = unfinished(tasks, store)
    if task and pending:
        _check_inputs(pending[0], store)

    run_tasks([each for each in pending if each.stage == "prepare"], store, listener)
    rest = [each for each in pending if each.stage != "prepare"]
    check_pool(rest, plan, store)
    run_tasks(rest, store, listener)
    return conclude(tasks, pending, store)


def conclude(tasks: Sequence[Task], computed: Sequence[Task], store: Store) -> Outcome:
    """Publish the report, if that is where the finished `tasks` end."""
    last = tasks[-1] if tasks else None
    matrix = publish_matrix(store, last) if isinstance(last, WriteMatrix) else None
    report = publish(store, last) if isinstance(last, Report) else None
    return Outcome(statuses(tasks, store), [each.key for each in computed], report, matrix)


def _check_inputs(task: Task, store: Store) -> None:
    if missing := [key for key in task.inputs if not store.artifacts.find(key)]:
        raise InputError(
            f"The task {task.key} needs {', '.join(missing)}, which is not finished. "
            "Run that first, or leave out --task."
        )


def check_pool(tasks: Sequence[Task], plan: Plan, store: Store) -> None:
    """Once the corpus is prepared, refuse the tasks that its size rules out."""
    for split in (task for task in plan.tasks if isinstance(task, Split)):
        if artifact := store.artifacts.find(split.key):
            for task in tasks:
                try:
                    task.check_pool(artifact.facts["rows"]["train"])
                except InputError as error:
                    refusal = Record(state="failed", note=str(error), exit_status=error.exit_status)
                    store.records.write(task.key, refusal)
                    raise


def run_tasks(tasks: Sequence[Task], store: Store, listener: Listener) -> None:
    """Neighbours that ask for the same resources share workers, which are slow to start."""
    with recorded(store.records, listener) as listener, ExitStack() as stack:
        grants: dict[Resources, Grant] = {}
        if on_ray := [task for task in tasks if task.resources.place != "driver"]:
            grants = _grants(on_ray, stack.enter_context(open_cluster()), store)
        for (resources, spread), group in groupby(tasks, _placing):
            neighbours = list(group)
            work = partial(execute, neighbours, store.location)
            if resources.place == "driver":
                work(listener, Team())
            elif spread:
                _spread_over_ray(neighbours, store.location, resources.workers, listener)
            else:
                _run_on_ray(work, resources, grants[resources], listener)


def _placing(task: Task) -> tuple[Resources, str | None]:
    return task.resources, task.kind if isinstance(task, Independent) else None


def _grants(tasks: Sequence[Task], cluster: Cluster, store: Store) -> dict[Resources, Grant]:
    """Settle every request now, so that an impossible one stops the run before the long work."""
    if cluster.machines() > 1 and not is_remote(store.location):
        _check_shared(store)
    groups = cluster.node_groups()
    return {
        task.resources: grant(task.resources, groups, private=cluster.private, stage=task.stage)
        for task in tasks
        # These take whatever CPUs there are, one each.
        if not isinstance(task, Independent)
    }


def _check_shared(store: Store) -> None:
    from sumsift.runtime.process import nodes_without

    if nodes := nodes_without(store.folder.uri("runs")):
        raise InputError(
            f"The store {store.location} is a folder that the node {nodes[0]} cannot see. "
            "Use an s3:// store, or a folder that every node mounts."
        )


def _spread_over_ray(tasks: Sequence[Task], store: str, at_once: int, listener: Listener) -> None:
    from sumsift.runtime.messages import relay
    from sumsift.runtime.spread import run_on_each

    with relay(listener) as send:
        work = partial(execute, store_location=store, listener=send, team=Team())
        run_on_each(work, ([task] for task in tasks), at_once)


def _run_on_ray(
    work: Callable[[Listener, Team], None], resources: Resources, grant: Grant, listener: Listener
) -> None:
    from sumsift.runtime.messages import relay

    with relay(listener) as send:
        if resources.place == "process":
            from sumsift.runtime.process import run_in_process

            run_in_process(partial(work, send), grant)
        else:
            from sumsift.runtime.train_group import run_on_team

            run_on_team(partial(work, send), grant)
