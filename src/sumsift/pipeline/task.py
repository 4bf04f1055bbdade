"""A task: a function of its settings and its input artifacts."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar, get_args

from sumsift.runtime.resources import Resources
from sumsift.settings import Settings, Unkeyed

if TYPE_CHECKING:
    from sumsift.pipeline.work import Work

Stage = Literal[
    "prepare", "read", "represent", "cluster", "select", "finetune", "evaluate", "fill", "report"
]
STAGES: tuple[Stage, ...] = get_args(Stage)

T = TypeVar("T")
Facts = dict[str, Any]

_KEY_DIGITS = 24
_KINDS: dict[str, type["Task"]] = {}


class Ref(Settings):
    """Another task's artifact. A field of this type, at any depth, is an input."""

    key: str


class Task(Settings, ABC):
    """The fields of a subclass are all that it reads. They make its key, unless `Unkeyed`."""

    stage: ClassVar[Stage]
    revision: ClassVar[int]
    """Raised whenever the code's results change, so that stored ones are not reused."""

    kind: str
    arm: Unkeyed[str | None] = None
    """The arm or baseline that it serves, for people to read."""
    resources: Unkeyed[Resources] = Resources()

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if isinstance(kind := cls.model_fields["kind"].default, str):
            _KINDS[kind] = cls

    @staticmethod
    def of_any_kind(value: Any) -> "Task":
        """A task as it is, or from its stored fields."""
        return value if isinstance(value, Task) else _KINDS[value["kind"]].model_validate(value)

    @property
    def key(self) -> str:
        identity = json.dumps([self.revision, self.keyed()], sort_keys=True)
        return f"{self.kind}-{hashlib.sha256(identity.encode()).hexdigest()[:_KEY_DIGITS]}"

    @property
    def inputs(self) -> list[str]:
        return list(dict.fromkeys(ref.key for ref in self.holding(Ref)))

    @property
    def title(self) -> str:
        return f"{self.kind} {self.arm}" if self.arm else self.kind

    @property
    def uses_device(self) -> bool:
        """False if a GPU would stand idle under it, whatever its section's other tasks need."""
        return True

    def holding(self, kind: type[T]) -> Iterator[T]:
        """Its values of that type, at any depth."""
        return _found(self, kind)

    def check_pool(self, rows: int) -> None:
        """Refuse settings that a training pool of this size rules out, before the long work."""

    @abstractmethod
    def run(self, work: "Work") -> Facts:
        """Write files under `work.out`. Every member of the team runs this; the leader's facts
        go into the manifest."""


def by_key(tasks: Iterable[Task]) -> dict[str, Task]:
    return {task.key: task for task in tasks}


def _found(value: object, kind: type[T]) -> Iterator[T]:
    if isinstance(value, kind):
        yield value
    elif isinstance(value, Settings):
        yield from _found(dict(value), kind)
    elif isinstance(value, dict | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _found(item, kind)
