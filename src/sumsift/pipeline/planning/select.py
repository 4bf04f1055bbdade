"""select: the arms, and the subset of each."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Annotated, Any, Literal

from pydantic import Field

from sumsift.pipeline.planning.corpus import CorpusPlan
from sumsift.pipeline.planning.draft import Draft
from sumsift.pipeline.planning.fields import ModelName, Several
from sumsift.pipeline.planning.represent import RepresentPlan
from sumsift.pipeline.stages.screen import Screen
from sumsift.pipeline.stages.select import (
    SelectByCluster,
    SelectBySemDeDup,
    SelectBySift,
    SelectByTrajectory,
    SelectFull,
    SelectRandom,
)
from sumsift.pipeline.task import Ref
from sumsift.selection.budget import Budget
from sumsift.selection.settings import Quotas
from sumsift.settings import Settings

Method = Literal["sift", "cluster", "semdedup", "trajectory", "random", "full"]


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
    methods: Several[Method] = Field(("sift", "random"), min_length=1)
    """`full` is every row, and has no budget."""
    budgets: Several[Budget] = Field(("5%",), min_length=1)
    """Numbers of rows, or percentages of the training pool."""
    seeds: Several[Annotated[int, Field(ge=0, lt=2**31)]] = Field((1, 2, 3), min_length=1)
    """Each drives a selection and its data order."""
    quotas: Quotas = "equal"
    """How `cluster` shares the budget among the clusters."""
    encoder: ModelName | None = None
    """The frozen model of `sift` and `semdedup`. By default `represent.model`, or where that is
    trained, its default."""

    def arms(self) -> list[Arm]:
        return [
            Arm(method, budget, seed)
            for method in self.methods
            for budget, seed in product([None] if method == "full" else self.budgets, self.seeds)
        ]


@dataclass
class SelectPlan:
    draft: Draft
    corpus: CorpusPlan
    represent: RepresentPlan
    section: SelectSection
    screening: Ref | None = None
    """For the report, once an arm has asked for it."""

    def subset(self, arm: Arm) -> Ref:
        add, split, represent = self.draft.add, self.corpus.split, self.represent
        some: dict[str, Any] = {"arm": str(arm), "split": split, "budget": arm.budget}
        match arm.method:
            case "full":
                return add(SelectFull(arm=arm.method, split=split))
            case "random":
                return add(SelectRandom(**some, seed=arm.seed))
            case "cluster":
                rule: dict[str, Any] = {"quotas": self.section.quotas, "seed": arm.seed}
                subset = add(SelectByCluster(**some, **rule, clusters=represent.clusters))
                return represent.mark(subset)
            case "sift":
                pool = self._frozen.clustered
                screening = self.screening = add(Screen(pool=pool))
                subset = add(SelectBySift(**some, seed=arm.seed, pool=pool, screening=screening))
                return subset if "cluster" in self.section.methods else self._frozen.mark(subset)
            case "semdedup":
                return add(SelectBySemDeDup(**some, pool=self._frozen.clustered))
            case "trajectory":
                return add(SelectByTrajectory(**some, seed=arm.seed, exports=represent.curves))

    @cached_property
    def _frozen(self) -> RepresentPlan:
        return self.represent.frozen(self.section.encoder)
