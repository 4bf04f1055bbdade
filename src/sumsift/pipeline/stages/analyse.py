"""cluster, second half: study both spaces, epoch by epoch. No selection reads this."""

from pathlib import Path
from typing import Any, ClassVar, Literal

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from sumsift.corpus.row_files import RowTable
from sumsift.pipeline.pool_vectors import PoolVectors
from sumsift.pipeline.stages.cluster import read_clusters
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work
from sumsift.report.bias import (
    BiasReport,
    ClusteringSummary,
    ClusterProfile,
    EpochSummary,
    Saturation,
)
from sumsift.selection.clusters import Clusters
from sumsift.selection.settings import SPACES, Space

FINDINGS = "bias.json"
PLACES = "places.parquet"

_WORD_SAMPLE_ROWS = 10_000
_WORD_SAMPLE_CHARACTERS = 2_500
_TELLING_WORDS = 8
_NEAREST_ROWS = 2
_EXCERPT_CHARACTERS = 160


class Analyse(Task):
    """Writes bias.json, and places.parquet: each pool row's cluster and PCA place in each space."""

    kind: Literal["analyse"] = "analyse"
    stage: ClassVar[Stage] = "cluster"
    revision: ClassVar[int] = 1

    vectors: PoolVectors
    clusters: dict[Space, Ref]
    stands_for: str | None
    """The model that borrows these vectors, if the job names one that does."""
    seed: int

    def run(self, work: Work) -> Facts:
        from sumsift.selection.saturation import Spread, overlap

        epochs = self.vectors.epochs(work)
        pool = RowTable(work.file(self.vectors.split, "train.parquet"), work.scratch)
        spaces: dict[Space, ClusteringSummary] = {}
        places: dict[str, Any] = {"id": pool.ids}
        for space, ref in self.clusters.items():
            found, facts = read_clusters(work, ref), work.artifact(ref).facts
            vectors = self.vectors.matrix(work, space, epochs[-1])
            spread = Spread(vectors)
            x, y = spread.plane(vectors).T
            places |= {space: found.labels, f"{space}_x": x, f"{space}_y": y}
            spaces[space] = ClusteringSummary(
                k=facts["k"],
                k_given=facts["k_given"],
                sweep=facts["sweep"],
                dimensions=vectors.shape[1],
                plane_share=spread.plane_share,
                clusters=self._profiles(pool, found, facts["k"]),
            )
        labels = {space: places[space] for space in SPACES}
        summaries = []
        for done, epoch in enumerate(epochs):
            work.progress(done, len(epochs), f"epoch {epoch}")
            summaries.append(self._epoch(work, epoch, labels if epoch == epochs[-1] else {}))

        model = Path(work.artifact(self.vectors.parts[0]).facts["model"]).name
        ks = (spaces["embedding"].k, spaces["encoder"].k)
        findings = BiasReport(
            model=self.stands_for or model,
            vectors_from=model if self.stands_for else None,
            rows=len(pool),
            spaces=spaces,
            overlap=overlap(labels["embedding"], labels["encoder"], ks).tolist(),
            epochs=summaries,
        )
        (work.out / FINDINGS).write_text(findings.model_dump_json(), encoding="utf-8")
        pq.write_table(pa.table(places), work.out / PLACES)
        borrowed = f"; {self.stands_for} uses the vectors of {model}" if self.stands_for else ""
        return {"note": f"k = {ks[0]} by embedding, {ks[1]} by encoder{borrowed}"}

    def _epoch(self, work: Work, epoch: int, known: dict[Space, NDArray[np.int32]]) -> EpochSummary:
        """An earlier epoch is clustered afresh, with the k of the last."""
        from sumsift.selection.clustering import cluster_into
        from sumsift.selection.saturation import Spread, agreement, size_entropy

        labels, spaces = dict(known), {}
        for space, ref in self.clusters.items():
            vectors, k = self.vectors.matrix(work, space, epoch), work.artifact(ref).facts["k"]
            if space not in labels:
                labels[space] = cluster_into(vectors, k, self.seed).clusters.labels
            spread = Spread(vectors)
            spaces[space] = Saturation(
                effective_rank=spread.effective_rank,
                mean_cosine=spread.mean_cosine,
                size_entropy=size_entropy(labels[space], k),
            )
        trained = not self.vectors.frozen
        return EpochSummary(
            epoch=epoch,
            loss=float(self.vectors.matrix(work, "loss", epoch).mean()) if trained else None,
            validation_loss=self.vectors.validation_losses(work)[epoch] if trained else None,
            spaces=spaces,
            agreement=agreement(labels["embedding"], labels["encoder"]),
        )

    def _profiles(self, pool: RowTable, found: Clusters, k: int) -> list[ClusterProfile]:
        from sumsift.selection.telling_words import telling_words

        clusters = found.centre_outwards(k)
        texts, lengths = [], []
        for members in clusters:
            sample = pool.take(members[:: 1 + k * len(members) // _WORD_SAMPLE_ROWS])
            texts.append([row.source[:_WORD_SAMPLE_CHARACTERS] for row in sample])
            lengths.append(sum(len(row.source.split()) for row in sample) / max(1, len(sample)))
        told = telling_words(texts, _TELLING_WORDS)
        return [
            ClusterProfile(
                size=len(members),
                mean_source_words=length,
                words=words,
                nearest=[_excerpt(row.source) for row in pool.take(members[:_NEAREST_ROWS])],
            )
            for members, length, words in zip(clusters, lengths, told, strict=True)
        ]


def _excerpt(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _EXCERPT_CHARACTERS else f"{line[: _EXCERPT_CHARACTERS - 1]}…"
