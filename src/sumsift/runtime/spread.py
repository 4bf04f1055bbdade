"""Running one function on many items, as Ray tasks whose processes are reused."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import ray

from sumsift.errors import WorkerLost
from sumsift.runtime.process import LOSSES

T = TypeVar("T")


def run_on_each(work: Callable[[T], None], items: Iterable[T], at_once: int) -> None:
    """Each takes one CPU. On a cluster with fewer than `at_once`, the rest wait their turn."""

    def main(item: T) -> None:
        work(item)

    remote = ray.remote(num_cpus=1)(main)
    running: list[Any] = []
    try:
        for item in items:
            if len(running) >= at_once:
                finished, running = ray.wait(running)
                ray.get(finished)
            running.append(remote.remote(item))
        ray.get(running)
    except ray.exceptions.RayTaskError as error:
        # What the others finish is kept for the next run.
        ray.wait(running, num_returns=len(running))
        raise error.cause from error
    except LOSSES as error:
        raise WorkerLost from error
