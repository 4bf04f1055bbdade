"""When more epochs have stopped helping."""

from collections.abc import Sequence


def has_stalled(validation_losses: Sequence[float], patience: int) -> bool:
    """Whether the last `patience` epochs all failed to beat the best one before them."""
    best = validation_losses.index(min(validation_losses))
    return len(validation_losses) - 1 - best >= patience
