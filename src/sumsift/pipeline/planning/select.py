"""select: the arms, and the subset of each."""

from dataclasses import dataclass
from itertools import product
from typing import Annotated, Any, Literal

from pydantic import Field

from sumsift.pipeline.planning.corpus import CorpusPlan
from sumsift.pipeline.planning.draft import Draft
from sumsift.pipeline.planning.fields import Several
from sumsift.pipeline.planning.represent import RepresentPlan
from sumsift.pipeline.stages.select import SelectByCluster, SelectFull, SelectRandom
from sumsift.pipeline.task import Ref
from sumsift.selection.budget import Budget
from sumsift.selection.settings import Quotas
from sumsift.settings import Settings

Method = Literal["cluster", "random", "full"]


@dataclass(frozen=True)
class Arm:
    method: Method
    budget: int | str | None
    seed: int

    def __str__(self) -> str:
        return "/".join(
            str(part) for part in (self.method, self.budget, f"seed{self.seed}") if part
        )


class SelectSection(Settings):
    methods: Several[Method] = Field(("cluster", "random"), min_length=1)
    """`full` is every row, and has no budget."""
    budgets: Several[Budget] = Field(("5%",), min_length=1)
    """Numbers of rows, or percentages of the training pool."""
    seeds: Several[Annotated[int, Field(ge=0, lt=2**31)]] = Field((1, 2, 3), min_length=1)
    """Each drives a selection and its data order."""
    quotas: Quotas = "equal"
    """How `cluster` shares the budget among the clusters."""

    def arms(self) -> list[Arm]:
        return [
            Arm(method, budget, seed)
            for method in self.methods
            for budget, seed in product([None] if method == "full" else self.budgets, self.seeds)
        ]


@dataclass(frozen=True)
class SelectPlan:
    draft: Draft
    corpus: CorpusPlan
    represent: RepresentPlan
    section: SelectSection

    def subset(self, arm: Arm) -> Ref:
        if arm.method == "full":
            return self.draft.add(SelectFull(arm=arm.method, split=self.corpus.split))
        some: dict[str, Any] = {
            "arm": str(arm),
            "split": self.corpus.split,
            "budget": arm.budget,
            "seed": arm.seed,
        }
        if arm.method == "random":
            return self.draft.add(SelectRandom(**some))
        clusters, quotas = self.represent.clusters, self.section.quotas
        subset = self.draft.add(SelectByCluster(**some, clusters=clusters, quotas=quotas))
        return self.represent.mark(subset)
