"""Figures, as images that a page can hold inline."""

import base64
import io

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sumsift.report.results import ClusteringSummary

INK, ACCENT = "#33475b", "#c8501e"


def data_uri(figure: Figure) -> str:
    image = io.BytesIO()
    with rc_context({"svg.hashsalt": "sumsift"}):  # the same figure gives the same bytes
        figure.savefig(image, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"


def sweep_figure(clustering: ClusteringSummary) -> Figure:
    figure = Figure(figsize=(8, 2.8), layout="constrained")
    curves = {"distortion": "Mean cosine distance to centre", "davies_bouldin": "Davies-Bouldin"}
    for axes, (field, title) in zip(figure.subplots(1, 2), curves.items(), strict=True):
        points = [(point.k, getattr(point, field)) for point in clustering.sweep]
        axes.plot(*zip(*points, strict=True), color=INK, marker="o", markersize=3)
        axes.axvline(clustering.k, color=ACCENT, linestyle="--", linewidth=1)
        axes.set_title(title, fontsize=10)
        axes.set_xlabel("k")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
    return figure
