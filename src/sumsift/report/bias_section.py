"""The bias analysis as HTML: one run's, for its report, or several runs' side by side."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup
from matplotlib.figure import Figure

from sumsift.report import bias_figures
from sumsift.report.bias import BiasReport
from sumsift.report.figures import data_uri
from sumsift.report.side_by_side import RunSummary, side_by_side_tables
from sumsift.report.templating import templates
from sumsift.selection.settings import SPACES, Space

_MEASURES = {
    "effective_rank": "Effective rank",
    "mean_cosine": "Mean cosine",
    "size_entropy": "Entropy of cluster sizes",
}
_AGREEMENT = "Agreement between the clusterings"


def render_bias(bias: BiasReport) -> Markup:
    by_epoch = {}
    if len(bias.epochs) > 1:
        by_epoch = {
            title: {space.capitalize(): _curve(bias, space, measure) for space in SPACES}
            for measure, title in _MEASURES.items()
        } | {_AGREEMENT: {"": _agreement(bias)}}
    return Markup(_render("bias.html", by_epoch, bias=bias))


def render_side_by_side(runs: Sequence[RunSummary]) -> str:
    """A whole page. It holds no text of the corpus."""
    by_epoch = {
        f"{title}, {space}": {run.name: _curve(run.bias, space, measure) for run in runs}
        for measure, title in _MEASURES.items()
        for space in SPACES
    } | {_AGREEMENT: {run.name: _agreement(run.bias) for run in runs}}
    return _render("side_by_side.html", by_epoch, runs=runs, tables=side_by_side_tables(runs))


def _curve(bias: BiasReport, space: Space, measure: str) -> list[tuple[int, float]]:
    return [(each.epoch, getattr(each.spaces[space], measure)) for each in bias.epochs]


def _agreement(bias: BiasReport) -> list[tuple[int, float]]:
    return [(each.epoch, each.agreement) for each in bias.epochs]


def _render(template: str, by_epoch: Mapping[str, bias_figures.Curves], **values: Any) -> str:
    def image(figure: Figure, description: str) -> Markup:
        return Markup('<img src="{}" alt="{}">').format(data_uri(figure), description)

    environment = templates(draw=bias_figures, image=image, spaces=SPACES)
    return environment.get_template(template).render(by_epoch=by_epoch, **values)
