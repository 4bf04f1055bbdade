"""What one paper has to say on one aspect, before it is set beside the other papers."""

from pydantic import BaseModel

from sumsift.matrix.answering.packing import Packed
from sumsift.matrix.aspects import AspectType
from sumsift.matrix.table import Evidence


class Lead(BaseModel):
    """A possible answer: a sentence, an item, an option, or yes."""

    value: str
    score: float
    evidence: Evidence
    vector: Packed | None = None
    """What sets a sentence or an item apart from the rest of its paper."""
    in_title: bool = False
    lists: list[int] = []
    """Items that share one of these numbers are listed together in the paper."""


class Finding(BaseModel):
    type: AspectType
    relevance: float
    """How likely the paper is to speak of the aspect at all."""
    passages: list[Evidence]
    """The best first."""
    leads: list[Lead]
