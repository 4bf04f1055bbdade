"""The processes that carry out one task together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Team:
    """One member's view. The default is a team of one, which needs no process group."""

    rank: int = 0
    size: int = 1
    device: str = "cpu"

    @property
    def leads(self) -> bool:
        return self.rank == 0

    @property
    def on_gpu(self) -> bool:
        return self.device.startswith("cuda")

    def share(self, items: Sequence[T]) -> Sequence[T]:
        """This member's part; together the parts hold each item once."""
        return items[self.rank :: self.size]

    def gather(self, value: T) -> list[T]:
        """Every member's value, in rank order. Every member must call this."""
        if self.size == 1:
            return [value]
        import torch.distributed

        values: list[Any] = [None] * self.size
        torch.distributed.all_gather_object(values, value)
        return values

    def agree(self, value: T) -> T:
        """The leader's value, for decisions on which members must not differ."""
        return self.gather(value)[0]
