"""Quality against budget."""

from itertools import cycle

from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from sumsift.report.figures import ACCENT, INK
from sumsift.report.results import Interval, Results, SystemSummary
from sumsift.report.wording import metric_name

_COLOURS = (ACCENT, "#1f7a8c", "#6a4c93", "#5b8c2a", "#b08900")
_GREY = "#7b8794"
# Methods at one budget are drawn this factor apart, so that their bars do not hide each other.
_NUDGE = 1.03


def budget_figure(results: Results) -> Figure:
    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    metric, pool_rows = results.primary_metric, results.corpus.rows["train"]
    methods: dict[str, list[SystemSummary]] = {}
    for system in sorted(results.systems, key=lambda system: system.budget or pool_rows):
        if system.seeds:
            methods.setdefault(system.name, []).append(system)
    colours = cycle(_COLOURS)
    for at, (name, systems) in enumerate(methods.items()):
        nudge = _NUDGE ** (at - (len(methods) - 1) / 2)
        axes.errorbar(
            [system.budget * nudge if system.budget else pool_rows for system in systems],
            [system.metrics[metric].mean for system in systems],
            [_margin(system.metrics[metric]) for system in systems],
            color={"full": INK, "random": _GREY}.get(name) or next(colours),
            marker="o",
            capsize=3,
            label=name,
        )
    for baseline, dashes in zip(results.baselines, cycle([":", "--", "-."])):
        label = baseline.name.replace("$", r"\$")
        axes.axhline(baseline.metrics[metric], color=_GREY, ls=dashes, lw=1, label=label)
    budgets = sorted({arm.rows for arm in results.arms})
    axes.set(xscale="log", xlabel="Training rows", ylabel=metric_name(metric))
    axes.set_xlim(budgets[0] / 1.4, budgets[-1] * 1.4)
    axes.set_xticks(budgets, [f"{budget:,}" for budget in budgets])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def _margin(interval: Interval) -> float:
    return 0.0 if interval.high is None else interval.high - interval.mean
