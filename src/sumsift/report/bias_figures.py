"""The paper's Figures 1 to 4, and saturation by epoch. Each is a panel that fits a phone."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib import colormaps, patheffects
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sumsift.report.bias import BiasReport, ChosenRows
from sumsift.report.figures import ACCENT, INK
from sumsift.selection.settings import Space

Curves = Mapping[str, Sequence[tuple[int, float]]]

_PALETTE = [colormaps["tab20"](shade) for shade in (*range(0, 20, 2), *range(1, 20, 2))]
_MOST_LABELLED_CLUSTERS = 20
_LEAST_PRINTED_PERCENT = 5


def sweep_figure(bias: BiasReport, space: Space) -> Figure:
    found = bias.spaces[space]
    figure, elbow = _panel(f"{space.capitalize()}: k = {found.k}", "k", "")
    separation = elbow.twinx()
    separation.spines[["top", "left"]].set_visible(False)
    curves = (
        (elbow, "distortion", "Mean cosine distance to centre", INK, "o"),
        (separation, "davies_bouldin", "Davies-Bouldin", ACCENT, "s"),
    )
    for axes, field, label, colour, marker in curves:
        values = np.array([getattr(point, field) for point in found.sweep], dtype=float)
        axes.plot([point.k for point in found.sweep], values, marker=marker, ms=3, color=colour)
        axes.set_ylabel(label, color=colour, fontsize=9)
        axes.tick_params(axis="y", labelcolor=colour, labelsize=8)
    elbow.axvline(found.k, color="grey", linestyle="--", linewidth=1)
    return figure


def plane_figure(bias: BiasReport, space: Space) -> Figure:
    found = bias.spaces[space]
    title = f"{space.capitalize()}: {found.plane_share:.0%} of the variance"
    figure, axes = _panel(title, "First component", "Second component")
    axes.xaxis.set_major_locator(MaxNLocator(5))
    axes.set_aspect("equal", adjustable="datalim")
    points = np.array(found.points).reshape(-1, 3)
    places, labels = points[:, :2], points[:, 2].astype(int)
    colours = [_PALETTE[label % len(_PALETTE)] for label in labels]
    axes.scatter(places[:, 0], places[:, 1], s=7, c=colours, alpha=0.7, lw=0, rasterized=True)
    halo = [patheffects.withStroke(linewidth=2.5, foreground="white")]
    for label in np.unique(labels) if found.k <= _MOST_LABELLED_CLUSTERS else ():
        x, y = np.median(places[labels == label], axis=0)
        axes.text(x, y, str(label), ha="center", va="center", weight="bold", path_effects=halo)
    return figure


def overlap_figure(bias: BiasReport, origin: Space) -> Figure:
    """Each line shows where one of `origin`'s clusters lands in the other space."""
    other, counts = "encoder", np.array(bias.overlap)
    if origin == "encoder":
        other, counts = "embedding", counts.T
    percents = 100 * counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    figure, axes = _panel(
        f"{origin.capitalize()} to {other}, % of each line",
        f"{other.capitalize()} cluster",
        f"{origin.capitalize()} cluster",
    )
    axes.imshow(percents, cmap="Blues", vmin=0, vmax=100, aspect="auto", interpolation="nearest")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    if max(counts.shape) <= _MOST_LABELLED_CLUSTERS:
        axes.set_yticks(range(counts.shape[0]))
        axes.set_xticks(range(counts.shape[1]))
        size = min(9, 130 / max(counts.shape))
        for line, column in np.argwhere(percents >= _LEAST_PRINTED_PERCENT):
            percent = percents[line, column]
            colour = "white" if percent > 55 else INK
            axes.text(column, line, f"{percent:.0f}", ha="center", va="center", size=size, c=colour)
    return figure


def chosen_figure(chosen: ChosenRows) -> Figure:
    title = f"{chosen.space.capitalize()} cluster {chosen.cluster}"
    figure, axes = _panel(title, "Rows, nearest the centre first", "Cosine distance to centre")
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.plot(*np.array(chosen.curve).reshape(-1, 2).T, color=INK, linewidth=1, label="All rows")
    marks = np.array(chosen.marks).reshape(-1, 2)
    axes.plot(marks[:, 0], marks[:, 1], "|", color=ACCENT, ms=9, mew=0.8, label="Chosen")
    axes.legend(frameon=False, fontsize=8)
    return figure


def epoch_figure(title: str, curves: Curves) -> Figure:
    figure, axes = _panel(title, "Epoch", "")
    for number, points in enumerate(curves.values()):
        style = {"color": _PALETTE[number % len(_PALETTE)], "marker": "os^Dv<>"[number % 7]}
        axes.plot(*zip(*points, strict=True), ms=4, **style)
    # From zero, so that a slight drift does not look like a change.
    axes.set_ylim(min(0, axes.dataLim.ymin), max(0.1, 1.08 * axes.dataLim.ymax))
    if len(curves) > 1:
        figure.legend(
            axes.lines,
            list(curves),
            loc="outside lower center",
            ncols=min(3, len(curves)),
            frameon=False,
            fontsize=8,
        )
    return figure


def _panel(title: str, across: str, up: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(4.4, 3.2), dpi=160, layout="constrained")
    axes = figure.subplots()
    axes.set_title(title, fontsize=10)
    axes.set_xlabel(across, fontsize=9)
    axes.set_ylabel(up, fontsize=9)
    axes.tick_params(labelsize=8)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes
