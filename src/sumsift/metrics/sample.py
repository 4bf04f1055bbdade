"""What a metric is shown, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Sample:
    summary: str
    """The text to judge."""
    references: tuple[str, ...] = ()
    source: str = ""


Scores = dict[str, Any]
"""One sample's findings by name: a float is a score, a bool is counted, a list is for reading."""

Scorer = Callable[[Sequence[Sample]], list[Scores]]
