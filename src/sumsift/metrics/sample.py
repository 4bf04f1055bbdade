"""What a metric is shown, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Sample:
    summary: str
    """The text to judge."""
    references: tuple[str, ...] = ()
    source: str = ""


Scores = dict[str, float]
"""One sample's scores by name. They run up to 100."""

Scorer = Callable[[Sequence[Sample]], list[Scores]]
