"""How rows are clustered and chosen."""

from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from sumsift.settings import Settings

Space = Literal["embedding", "encoder"]
SPACES: tuple[Space, ...] = get_args(Space)
Quotas = Literal["equal", "proportional"]


class ClusterSettings(Settings):
    k: int | None = Field(None, ge=1)
    """The number of clusters. By default it is chosen from the sweep."""
    k_min: int = Field(2, ge=2)
    """The first k of the sweep."""
    k_max: int = Field(20, ge=2)
    """The last k of the sweep."""
    sweep_rows: int = Field(10_000, ge=100)
    """The sweep runs on a random sample of this many rows."""
    seed: int = Field(0, ge=0, lt=2**31)
    """Drives that sample and the k-means++ starts."""

    @model_validator(mode="after")
    def _check_range(self) -> Self:
        if self.k_min > self.k_max:
            raise ValueError(f"k_min ({self.k_min}) is above k_max ({self.k_max})")
        return self
