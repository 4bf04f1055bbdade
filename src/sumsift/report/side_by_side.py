"""Several runs' results, laid side by side."""

from collections.abc import Sequence

from pydantic import BaseModel

from sumsift.report.bias import BiasReport
from sumsift.report.tables import Table
from sumsift.report.wording import metric_name
from sumsift.selection.settings import SPACES

_SCORES = ("rouge1", "rouge2", "rougeLsum", "bertscore", "feqa", "pyramid", "faithfulness")


class ArmScores(BaseModel):
    """A method at one budget: the means over its seeds."""

    method: str
    rows: int
    metrics: dict[str, float]
    training_seconds: float


class RunSummary(BaseModel):
    name: str
    bias: BiasReport
    represent_seconds: float
    """Device-seconds spent on training the proxy and on its vectors."""
    finetune_model: str
    arms: list[ArmScores]
    """Empty until the run has its report."""


def side_by_side_tables(runs: Sequence[RunSummary]) -> list[Table]:
    scores = [_scores(runs)] if any(run.arms for run in runs) else []
    return [_spaces(runs), *scores]


def _spaces(runs: Sequence[RunSummary]) -> Table:
    def cells(run: RunSummary) -> list[str]:
        bias, last = run.bias, run.bias.epochs[-1]
        pairs = (
            [f"{bias.spaces[space].k}" for space in SPACES],
            [f"{last.spaces[space].effective_rank:.1f}" for space in SPACES],
            [f"{last.spaces[space].mean_cosine:.3f}" for space in SPACES],
            [f"{last.spaces[space].size_entropy:.2f}" for space in SPACES],
        )
        return [
            run.name,
            bias.vectors_from or bias.model,
            str(last.epoch),
            *(" / ".join(pair) for pair in pairs),
            f"{last.agreement:.2f}",
            f"{run.represent_seconds:,.0f}",
        ]

    header = ["Run", "Vectors of", "Epoch", "k", "Effective rank", "Mean cosine", "Size entropy"]
    title = "The spaces at the last epoch, as embedding / encoder"
    return Table(title, [*header, "Agreement", "Device-seconds"], list(map(cells, runs)), 2)


def _scores(runs: Sequence[RunSummary]) -> Table:
    measured = {name for run in runs for arm in run.arms for name in arm.metrics}
    names = [name for name in _SCORES if name in measured]
    rows = [
        [
            *(run.name, run.finetune_model, arm.method, f"{arm.rows:,}"),
            *(f"{arm.metrics[name]:.1f}" if name in arm.metrics else "" for name in names),
            f"{arm.training_seconds:,.0f}",
        ]
        for run in runs
        for arm in run.arms
    ]
    header = ["Run", "Model", "Method", "Rows", *map(metric_name, names), "Device-seconds"]
    return Table("The fine-tuned models, as means over seeds", header, rows, 3)
