"""Cutting a plan into batches. A batch is one RayJob's work: like tasks, on one kind of pod."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sumsift.errors import InputError
from sumsift.pipeline.stages.score import Score
from sumsift.pipeline.stages.summarize import Lead
from sumsift.pipeline.task import Task
from sumsift.runtime.kubernetes.template import Pods, Template
from sumsift.runtime.resources import Resources

_KEY_DIGITS = 8


@dataclass(frozen=True)
class Batch:
    pods: Pods
    tasks: dict[str, Task]
    """By key, each after its inputs."""

    @property
    def stage(self) -> str:
        return next(iter(self.tasks.values())).stage

    @property
    def key(self) -> str:
        """The first digits of its first task's key."""
        return next(iter(self.tasks)).rpartition("-")[2][:_KEY_DIGITS]


def cut_into_batches(tasks: Sequence[Task], template: Template, max_parallel: int) -> list[Batch]:
    """What is finished plays no part, so a restarted launcher comes to the same batches."""
    groups: defaultdict[tuple[str, Pods, int], list[Task]] = defaultdict(list)
    homes: dict[str, tuple[str, Pods, int]] = {}
    for task in tasks:
        pods = _pods(task, template)
        # Selecting takes seconds, so it rides with the clustering if their pods are alike.
        phase = "cluster" if task.stage == "select" else task.stage
        # Going to other pods starts a new round, so that no two batches wait for each other.
        earlier = (homes[key] for key in task.inputs if homes[key][0] == phase)
        round_ = max((its + (theirs != pods) for _, theirs, its in earlier), default=0)
        homes[task.key] = (phase, pods, round_)
        groups[phase, pods, round_].append(_placed(task, pods))
    return [
        Batch(pods, lane)
        for (_, pods, _), group in groups.items()
        for lane in _lanes(group, max_parallel)
    ]


def _is_long(task: Task) -> bool:
    """Whether running it beside others is worth starting another cluster."""
    return task.resources.place == "team" and not isinstance(task, Lead | Score)


def _pods(task: Task, template: Template) -> Pods:
    wanted = task.resources
    if wanted.device == "cuda" and not template.has_gpus:
        raise InputError(
            "The job has device: cuda, but the chart has gpu.enabled: false. Change one of them."
        )
    gpus = template.has_gpus and wanted.device != "cpu" and task.uses_device
    pods = template.pods(task.stage, wanted.workers, gpus=gpus)
    if task.uses_device and (wanted.cpus_per_worker or 0) > pods.cpus_per_worker:
        raise InputError(
            f"{task.stage}.cpus_per_worker is {wanted.cpus_per_worker}, but the chart gives a "
            f"worker {pods.cpus_per_worker}. Leave it out, or raise the chart's "
            f"{'gpu' if gpus else 'cpu'}.cpus."
        )
    return pods


def _placed(task: Task, pods: Pods) -> Task:
    """The task on those pods, with their cores. None runs on the head, so that can be small."""
    wanted = task.resources
    resources = Resources(
        place="team" if wanted.place == "team" else "process",
        device="cuda" if pods.gpus else "cpu",
        workers=wanted.workers,
        cpus_per_worker=min(wanted.cpus_per_worker or pods.cpus_per_worker, pods.cpus_per_worker),
    )
    return task.model_copy(update={"resources": resources})


def _lanes(tasks: list[Task], most: int) -> list[dict[str, Task]]:
    """Up to `most` that need nothing from each other. An arm's tasks stay together."""
    by_key = {task.key: task for task in tasks}
    joined = {key: key for key in by_key}

    def root(key: str) -> str:
        while joined[key] != key:
            key = joined[key]
        return key

    for key, task in by_key.items():
        for needed in filter(joined.__contains__, task.inputs):
            joined[root(key)] = root(needed)
    # Dealt out in turn, so that the long arms of one method go to different lanes.
    long_chains = dict.fromkeys(root(key) for key, task in by_key.items() if _is_long(task))
    lane_of = {chain: turn % most for turn, chain in enumerate(long_chains)}
    lanes: defaultdict[int, dict[str, Task]] = defaultdict(dict)
    for key, task in by_key.items():
        lanes[lane_of.get(root(key), 0)][key] = task
    return list(lanes.values())
