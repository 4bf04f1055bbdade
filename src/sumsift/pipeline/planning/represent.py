"""represent and cluster: the pool's vectors, and their clusters."""

from functools import cached_property
from importlib import metadata
from typing import Literal

from pydantic import Field

from sumsift.pipeline.planning.corpus import CorpusPlan
from sumsift.pipeline.planning.draft import Draft, fitted
from sumsift.pipeline.planning.fields import ModelName
from sumsift.pipeline.stages.cluster import Cluster
from sumsift.pipeline.stages.represent import Embed
from sumsift.pipeline.task import Ref
from sumsift.runtime.resources import Resources, WorkerSettings
from sumsift.selection.settings import ClusterSettings, Space


class RepresentSection(WorkerSettings):
    model: ModelName = "sentence-transformers/all-MiniLM-L6-v2"
    """A pretrained encoder or seq2seq model: a name on the Hugging Face hub, or a folder."""
    epochs: Literal[0] = 0
    """0 uses the model as it is."""
    max_source_tokens: int = Field(512, ge=8)
    """A longer source is cut."""
    batch_tokens: int | None = Field(None, ge=1)
    """The most padded tokens in one batch. By default it suits the device."""


class ClusterSection(ClusterSettings):
    space: Space = "encoder"
    """Which vectors the selection goes by."""


class RepresentPlan:
    """Adds its tasks only when a method asks for their results."""

    def __init__(
        self, draft: Draft, corpus: CorpusPlan, represent: RepresentSection, cluster: ClusterSection
    ) -> None:
        self._draft, self._corpus = draft, corpus
        self._represent, self._cluster = represent, cluster
        self.reported: tuple[Ref, ...] = ()
        """The clusterings that were planned, for the report."""

    @cached_property
    def vectors(self) -> tuple[Ref, ...]:
        model = self._draft.model(self._represent.model)
        tasks = (
            Embed(
                rows=rows,
                model=model,
                max_source_tokens=fitted(self._represent, "represent.max_source_tokens", model),
                batch_tokens=self._represent.batch_tokens,
                resources=self._draft.team(self._represent),
            )
            for rows in self._corpus.train_files
        )
        return tuple(map(self._draft.add, tasks))

    @cached_property
    def clusters(self) -> Ref:
        device = self._draft.device if any(metadata.distributions(name="faiss-gpu")) else "cpu"
        clusters = self._draft.add(
            Cluster(
                split=self._corpus.split,
                vectors=self.vectors,
                space=self._cluster.space,
                settings=self._cluster.narrow(ClusterSettings),
                resources=Resources(place="process", device=device),
            )
        )
        self.reported = (clusters,)
        return clusters
