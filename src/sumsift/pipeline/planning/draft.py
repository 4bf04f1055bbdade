"""A plan in the making."""

from functools import cache

from sumsift.errors import InputError
from sumsift.language.models import Model, resolve_model
from sumsift.pipeline.task import STAGES, Ref, Task
from sumsift.runtime.resources import Device, Resources, WorkerSettings
from sumsift.settings import Settings
from sumsift.store.digests import Digests


class Draft:
    def __init__(self, digests: Digests, device: Device) -> None:
        self.digests, self.device = digests, device
        self._tasks: dict[str, Task] = {}
        self._resolve = cache(lambda name: resolve_model(name, digests.of))

    @property
    def tasks(self) -> list[Task]:
        """Stage by stage, so that neighbours can share one set of workers."""
        return sorted(self._tasks.values(), key=lambda task: STAGES.index(task.stage))

    def add(self, task: Task) -> Ref:
        self._tasks.setdefault(task.key, task)
        return Ref(key=task.key)

    def model(self, name: str) -> Model:
        return self._resolve(name)

    def team(self, section: WorkerSettings) -> Resources:
        workers = section.narrow(WorkerSettings).model_dump()
        return Resources(place="team", device=self.device, **workers)


def fitted(section: Settings, setting: str, model: Model, reserved: int = 0) -> int:
    """A token limit that the model can take: a default is lowered, a user's value refused."""
    name = setting.rpartition(".")[2]
    wanted: int = getattr(section, name)
    if model.max_tokens is None or wanted <= model.max_tokens - reserved:
        return wanted
    if name in section.model_fields_set:
        raise InputError(
            f"{setting} is {wanted}, but {model.name} takes at most "
            f"{model.max_tokens - reserved} tokens. Lower it."
        )
    return model.max_tokens - reserved
