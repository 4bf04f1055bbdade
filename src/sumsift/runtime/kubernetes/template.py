"""From the chart's template to one RayJob. The pods in it are the chart's, unchanged."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from sumsift.runtime.kubernetes.rayjob import Ticket


@dataclass(frozen=True)
class Pods:
    group: str
    count: int
    gpus: bool
    cpus_per_worker: int


class Template:
    """The chart renders a worker group for each kind of pod, named `[STAGE-]gpu|cpu-WORKERS`."""

    def __init__(self, rayjob: dict[str, Any]) -> None:
        self._rayjob = rayjob
        cluster = rayjob["spec"]["rayClusterSpec"]
        self._groups = {group["groupName"]: group for group in cluster["workerGroupSpecs"]}
        self.ray_version: str = cluster["rayVersion"]
        self.has_gpus = "gpu-1" in self._groups

    @property
    def selector(self) -> str:
        """Finds the release's RayJobs, whichever version of the chart made them."""
        labels = self._rayjob["metadata"]["labels"]
        names = ("app.kubernetes.io/part-of", "app.kubernetes.io/instance")
        return ",".join(f"{name}={labels[name]}" for name in names)

    def pods(self, stage: str, workers: int, *, gpus: bool) -> Pods:
        """The fewest pods that hold exactly `workers`, so that no GPU is held idle."""
        pool = "gpu" if gpus else "cpu"
        if f"{stage}-{pool}-1" in self._groups:
            pool = f"{stage}-{pool}"
        sizes = range(workers, 0, -1)
        size = next(n for n in sizes if workers % n == 0 and f"{pool}-{n}" in self._groups)
        cpus = int(self._groups[f"{pool}-{size}"]["rayStartParams"]["num-cpus"])
        return Pods(f"{pool}-{size}", workers // size, gpus, cpus // size)

    def filled(self, name: str, ticket: Ticket, pods: Pods, entrypoint: str) -> dict[str, Any]:
        rayjob = deepcopy(self._rayjob)
        metadata, spec = rayjob["metadata"], rayjob["spec"]
        metadata["name"] = name
        metadata["labels"] |= ticket.labels
        metadata["annotations"] = metadata.get("annotations", {}) | ticket.annotations
        spec["entrypoint"] = entrypoint
        counts = dict.fromkeys(("replicas", "minReplicas", "maxReplicas"), pods.count)
        spec["rayClusterSpec"]["workerGroupSpecs"] = [self._groups[pods.group] | counts]
        return rayjob
