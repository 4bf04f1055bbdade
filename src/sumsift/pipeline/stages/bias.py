"""report: the bias analysis, with what its figures need of the rows and of a subset."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sumsift.corpus.row_files import read_table
from sumsift.pipeline.stages.analyse import FINDINGS, PLACES
from sumsift.pipeline.stages.cluster import read_clusters
from sumsift.pipeline.stages.select import read_kept
from sumsift.pipeline.task import Ref
from sumsift.pipeline.work import Work
from sumsift.report.bias import BiasReport, ChosenRows
from sumsift.store.artifact import Artifact

_PLANE_POINTS = 2_000
_CURVE_POINTS = 400
_MARKS = 400


def gather_bias(work: Work, refs: Sequence[Ref], *, with_text: bool) -> BiasReport | None:
    """`refs` is `RepresentPlan.reported`. Without `with_text`, no word of the corpus is kept."""
    if not refs:
        return None
    bias = read_bias(work.artifact(refs[0]), work.scratch)
    if len(refs) > 1:
        bias.chosen = _chosen(work, refs[1])
    return bias if with_text else bias.without_text()


def read_bias(analysis: Artifact, scratch: Path) -> BiasReport:
    bias = BiasReport.model_validate_json(analysis.fetch(FINDINGS, scratch).read_bytes())
    places = read_table(analysis.fetch(PLACES, scratch))
    shown = places.take(np.random.default_rng(0).permutation(len(places))[:_PLANE_POINTS])
    for name, space in bias.spaces.items():
        columns = (shown[column].to_pylist() for column in (f"{name}_x", f"{name}_y", name))
        space.points = list(zip(*columns, strict=True))
    return bias


def _chosen(work: Work, subset: Ref) -> ChosenRows:
    settings = work.artifact(subset).manifest.settings
    clusters = Ref(**settings.get("pool", settings)["clusters"])
    found, facts = read_clusters(work, clusters), work.artifact(clusters).facts
    taken, ordered = read_kept(work, subset), found.centre_outwards(facts["k"])
    largest = int(np.argmax(facts["sizes"]))
    members = ordered[largest]

    def thinned(places: NDArray[Any], most: int) -> list[tuple[int, float]]:
        kept = places[np.linspace(0, len(places) - 1, min(most, len(places)), dtype=int)]
        return [(int(place) + 1, 1 - float(found.similarity[members[place]])) for place in kept]

    return ChosenRows(
        space=facts["space"],
        seed=settings["seed"],
        counts=[int(taken[each].sum()) for each in ordered],
        cluster=largest,
        curve=thinned(np.arange(len(members)), _CURVE_POINTS),
        marks=thinned(np.flatnonzero(taken[members]), _MARKS),
    )
