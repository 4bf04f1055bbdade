"""represent and cluster: the pool's vectors, their clusters, and the study of both."""

from functools import cached_property
from importlib import metadata
from typing import Any, Literal

from pydantic import Field

from sumsift.errors import InputError
from sumsift.language.models import Model
from sumsift.pipeline.planning.corpus import CorpusPlan
from sumsift.pipeline.planning.draft import Draft, fitted
from sumsift.pipeline.planning.trainable import (
    ModelChoice,
    TrainableSection,
    chosen_model,
    training_fields,
    writing,
)
from sumsift.pipeline.pool_vectors import PoolVectors
from sumsift.pipeline.stages.analyse import Analyse
from sumsift.pipeline.stages.cluster import Cluster, Clustered
from sumsift.pipeline.stages.proxy import Export, TrainProxy
from sumsift.pipeline.stages.represent import Embed
from sumsift.pipeline.task import Ref
from sumsift.runtime.resources import Resources, WorkerSettings
from sumsift.selection.settings import SPACES, ClusterSettings, Space
from sumsift.summarizers.architectures import Architecture, Name

_ARCHITECTURE_EPOCHS = 5


class RepresentSection(TrainableSection):
    model: ModelChoice = "sentence-transformers/all-MiniLM-L6-v2"
    """An architecture, or a pretrained encoder or seq2seq model: a name on the hub, or a folder."""
    epochs: int = Field(0, ge=0, le=999)
    """The most epochs of training; 0 uses the model as it is. An architecture's default is 5."""
    patience: int = Field(2, ge=1)
    """Training stops after this many epochs without a new lowest validation loss."""
    export: Literal["every", "last"] = "every"
    """The epochs whose vectors and losses are stored."""
    seed: int = Field(0, ge=0, lt=2**31)
    """Drives the first weights and the data order."""
    batch_tokens: int | None = Field(None, ge=1)
    """The most padded tokens in one batch of the export. By default it suits the device."""

    @classmethod
    def architecture_defaults(cls) -> dict[str, Any]:
        return {"epochs": _ARCHITECTURE_EPOCHS}


class ClusterSection(ClusterSettings):
    space: Space = "encoder"
    """Which vectors the selection goes by."""
    analyse: bool = True
    """Also cluster the other space, and study both for the report."""


class RepresentPlan:
    """Adds its tasks only when a method asks for their results."""

    def __init__(
        self, draft: Draft, corpus: CorpusPlan, represent: RepresentSection, cluster: ClusterSection
    ) -> None:
        self._draft, self._corpus = draft, corpus
        self._represent, self._cluster = represent, cluster
        self.reported: tuple[Ref, ...] = ()
        """For the report: the analysis, if one was planned, and then the subset it marks."""

    def mark(self, subset: Ref) -> Ref:
        """Have the report mark these rows in their clusters, unless it has a subset already."""
        if len(self.reported) == 1:
            self.reported += (subset,)
        return subset

    def frozen(self, encoder: str | None) -> "RepresentPlan":
        """This plan if its model will do, or else one for a frozen model, with no analysis."""
        if encoder is None and not self._is_proxy:
            return self
        workers = self._represent.narrow(WorkerSettings).model_dump()
        section = RepresentSection(**workers, model=encoder or RepresentSection().model)
        cluster = self._cluster.model_copy(update={"analyse": False, "space": "encoder"})
        plan = RepresentPlan(self._draft, self._corpus, section, cluster)
        if plan._is_proxy:
            raise InputError(f"select.encoder is {encoder}. Give a pretrained model instead.")
        return plan

    @cached_property
    def vectors(self) -> PoolVectors:
        """Those of the last epoch, which are all that a selection by clusters reads."""
        model, split = self.model, self._corpus.split
        if not isinstance(model, Model) or self._is_proxy:
            return PoolVectors(split=split, parts=(self._export("last"),), frozen=False)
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
        return PoolVectors(split=split, parts=tuple(map(self._draft.add, tasks)), frozen=True)

    @cached_property
    def every_epoch(self) -> PoolVectors:
        """Those of each epoch that the job exports."""
        last = self.vectors
        if self._represent.epochs < 2 or self._represent.export == "last":
            return last
        return last.model_copy(update={"parts": (self._export("earlier"), *last.parts)})

    @cached_property
    def curves(self) -> PoolVectors:
        """Exports that hold each row's loss at several epochs."""
        if self._represent.epochs < 2 or self._represent.export == "last":
            raise InputError(
                "The method trajectory needs a proxy's loss curves. Give represent a model that "
                "can summarize, such as pointer-generator, 2 or more epochs, and export: every."
            )
        return self.every_epoch

    @cached_property
    def clustered(self) -> Clustered:
        return Clustered(vectors=self.vectors, space=self._cluster.space, clusters=self.clusters)

    @cached_property
    def clusters(self) -> Ref:
        clusters, every_epoch = self._clusters(self._cluster.space), self.every_epoch
        if self._cluster.analyse:
            analysis = Analyse(
                vectors=every_epoch,
                clusters={space: self._clusters(space) for space in SPACES},
                stands_for=self.stands_for,
                seed=self._cluster.seed,
                resources=self._one_process,
            )
            self.reported = (self._draft.add(analysis),)
        return clusters

    @cached_property
    def model(self) -> Architecture | Model:
        return chosen_model(self._draft, self._represent, "represent")

    @cached_property
    def proxy(self) -> TrainProxy:
        section, model = self._represent, self.model
        if isinstance(model, Model):
            writing(model, "represent.model")
        elif self.stands_for:
            model = model.model_copy(update={"name": "pointer-generator"})
        return TrainProxy(
            split=self._corpus.split,
            epochs=section.epochs,
            patience=section.patience,
            seed=section.seed,
            **training_fields(self._draft, section, "represent", model),
        )

    @property
    def stands_for(self) -> Name | None:
        """PG-MMR differs from the Pointer-Generator only in decoding, so it shares its tasks."""
        return "pg-mmr" if self._represent.model == "pg-mmr" else None

    @cached_property
    def _is_proxy(self) -> bool:
        model = self.model
        ours = not isinstance(model, Model) or Architecture.saved_as(model)
        return bool(self._represent.epochs or ours)

    @cached_property
    def _one_process(self) -> Resources:
        device = self._draft.device if any(metadata.distributions(name="faiss-gpu")) else "cpu"
        return Resources(place="process", device=device)

    def _export(self, epochs: Literal["last", "earlier"]) -> Ref:
        return self._draft.add(
            Export(
                split=self._corpus.split,
                proxy=self._draft.add(self.proxy),
                epochs=epochs,
                text=self.proxy.text,
                batch_tokens=self._represent.batch_tokens,
                resources=self.proxy.resources,
            )
        )

    def _clusters(self, space: Space) -> Ref:
        return self._draft.add(
            Cluster(
                arm=None if space == self._cluster.space else "for analysis",
                vectors=self.vectors,
                space=space,
                settings=self._cluster.narrow(ClusterSettings),
                resources=self._one_process,
            )
        )
