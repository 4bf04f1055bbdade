"""Running a function in one Ray process, which never has to import torch."""

from collections.abc import Callable
from pathlib import Path

import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from sumsift.errors import WorkerLost
from sumsift.runtime.resources import Grant
from sumsift.team import Team

LOSSES = (
    ray.exceptions.WorkerCrashedError,
    ray.exceptions.NodeDiedError,
    ray.exceptions.OutOfMemoryError,
)


def run_in_process(work: Callable[[Team], None], grant: Grant) -> None:
    def main() -> None:
        work(Team(device="cuda" if grant.gpus else "cpu"))

    # A process that is never reused: on macOS, faiss and torch crash when they share one.
    remote = ray.remote(num_cpus=grant.cpus, num_gpus=grant.gpus, max_calls=1, max_retries=0)(main)
    try:
        ray.get(remote.remote())
    except ray.exceptions.RayTaskError as error:
        raise error.cause from error
    except LOSSES as error:
        raise WorkerLost from error


def nodes_without(folder: str) -> list[str]:
    """The host names of the nodes on which `folder` does not exist."""
    look = ray.remote(num_cpus=0)(lambda: Path(folder).is_dir())
    answers = {
        node["NodeManagerHostname"]: look.options(
            scheduling_strategy=NodeAffinitySchedulingStrategy(node["NodeID"], soft=False)
        ).remote()
        for node in ray.nodes()
        if node["Alive"]
    }
    return [host for host, answer in answers.items() if not ray.get(answer)]
