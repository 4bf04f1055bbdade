"""What a task asks of the cluster, and whether the cluster can ever give it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from sumsift.errors import InputError
from sumsift.settings import Settings, Unkeyed

Device = Literal["auto", "cpu", "cuda"]


class NoRoom(InputError):
    """The cluster can never hold the workers that a task asks for."""


class WorkerSettings(Settings):
    workers: Unkeyed[int] = Field(1, ge=1)
    """Ray workers, each with one GPU or none. They change the speed, not the result."""
    cpus_per_worker: Unkeyed[int | None] = Field(None, ge=1)
    """By default the workers share out the cores on a private Ray, and take 1 on a cluster."""


class Resources(WorkerSettings):
    place: Literal["driver", "process", "team"] = "driver"
    """In the process that runs the plan, in one Ray process, or in a Ray Train worker group."""
    device: Device = "cpu"

    def __str__(self) -> str:
        if self.place == "driver":
            return "none"
        return f"{self.workers}{ {'auto': '', 'cpu': ' CPU', 'cuda': ' GPU'}[self.device] }"


@dataclass(frozen=True)
class NodeGroup:
    cpus: float
    gpus: float
    most_nodes: int


@dataclass(frozen=True)
class Grant:
    """Resources with nothing left to decide. `cpus` and `gpus` are one worker's."""

    workers: int
    cpus: int
    gpus: int


def grant(resources: Resources, groups: Sequence[NodeGroup], *, private: bool, stage: str) -> Grant:
    """Ray would wait for ever for workers that cannot exist, so they are refused here."""
    total_cpus = int(sum(group.cpus * group.most_nodes for group in groups))
    total_gpus = int(sum(group.gpus * group.most_nodes for group in groups))
    gpus = int(resources.device == "cuda" or (resources.device == "auto" and total_gpus > 0))
    cpus = resources.cpus_per_worker or (max(1, total_cpus // resources.workers) if private else 1)
    room = sum(
        int(min(group.cpus // cpus, group.gpus) if gpus else group.cpus // cpus) * group.most_nodes
        for group in groups
    )
    if room < resources.workers:
        cure = "Set device: cpu" if gpus and not total_gpus else f"Lower {stage}.workers"
        raise NoRoom(
            f"{stage} asks for {resources.workers} worker(s) with {cpus} CPU(s) and {gpus} GPU(s) "
            f"each, but {'this machine' if private else 'the Ray cluster'} has room for at most "
            f"{room}: it has {total_cpus} CPU(s) and {total_gpus} GPU(s). {cure}, "
            "or run on a larger cluster."
        )
    return Grant(resources.workers, cpus, gpus)
