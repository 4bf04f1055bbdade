"""Giving each task the place that it asks for: this process, a Ray process or a worker group."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import groupby

from sumsift.errors import InputError
from sumsift.pipeline.events import Listener
from sumsift.pipeline.execute import execute
from sumsift.pipeline.matrix.tasks import Independent
from sumsift.pipeline.recording import recorded
from sumsift.pipeline.task import Task
from sumsift.runtime.cluster import Cluster, open_cluster
from sumsift.runtime.resources import Grant, Resources, grant
from sumsift.store.locations import is_remote
from sumsift.store.store import Store
from sumsift.team import Team


def run_tasks(tasks: Sequence[Task], store: Store, listener: Listener) -> None:
    """Neighbours that ask for the same resources share workers, which are slow to start."""
    with recorded(store.records, listener) as listener, ExitStack() as stack:
        grants: dict[Resources, Grant] = {}
        if on_ray := [task for task in tasks if task.resources.place != "driver"]:
            cluster = stack.enter_context(open_cluster())
            grants = _grants(on_ray, cluster, store)
        for (resources, spread), group in groupby(tasks, _placing):
            neighbours = list(group)
            work = partial(execute, neighbours, store.location)
            if resources.place == "driver":
                work(listener, Team())
            elif spread:
                _spread_over_ray(neighbours, store.location, resources.workers, listener)
            else:
                _run_on_ray(work, resources, grants[resources], cluster, listener)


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
    work: Callable[[Listener, Team], None],
    resources: Resources,
    grant: Grant,
    cluster: Cluster,
    listener: Listener,
) -> None:
    from sumsift.runtime.messages import relay

    with relay(listener) as send:
        if resources.place == "process":
            from sumsift.runtime.process import run_in_process

            run_in_process(partial(work, send), grant)
        else:
            from sumsift.runtime.train_group import run_on_team

            run_on_team(partial(work, send), grant, private=cluster.private)
