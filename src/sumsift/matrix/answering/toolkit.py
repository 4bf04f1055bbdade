"""The models that answer, each loaded when it is first needed."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import numpy as np

from sumsift.errors import InputError
from sumsift.language.models import Model
from sumsift.matrix.index import Floats
from sumsift.settings import Settings

T = TypeVar("T")

_SENTENCE_TOKENS = 96
_BATCH_TOKENS = 1024


class Models(Settings):
    """Those that one piece of work needs, and no others, since they are part of its key."""

    embedder: Model
    reranker: Model | None = None
    judge: Model | None = None

    def check(self) -> None:
        """A model of another kind would load, with a head that was never trained."""
        wanted = {
            "reranker": "ForSequenceClassification",
            "judge": "T5ForConditionalGeneration",
        }
        for role, ending in wanted.items():
            if (model := getattr(self, role)) and not model.architecture.endswith(ending):
                raise InputError(
                    f"models.{role} is {model.name}, which is a {model.architecture or '?'}. "
                    f"Give one whose architecture ends with {ending}."
                )


class Toolkit:
    def __init__(self, models: Models) -> None:
        self._models = models
        self._queries: dict[tuple[str, ...], Floats] = {}
        self._judged: dict[tuple[str, ...], list[float]] = {}

    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each."""
        from sumsift.language.encoder import Encoder

        encoder, sources = _loaded(Encoder, self._models.embedder), [[text] for text in texts]
        vectors = encoder.vectors(sources, _SENTENCE_TOKENS, _BATCH_TOKENS).encoder
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float64)

    def embed_query(self, texts: Sequence[str]) -> Floats:
        """For the few texts that every paper is asked about."""
        if (key := tuple(texts)) not in self._queries:
            self._queries[key] = self.embed(texts)
        return self._queries[key]

    def rerank(self, query: str, passages: Sequence[str]) -> list[float]:
        from sumsift.language.reranking import Reranker

        return _loaded(Reranker, self._models.reranker)(query, passages)

    def judge(self, prompt: str, replies: Sequence[str]) -> list[float]:
        from sumsift.language.judging import Judge

        return _loaded(Judge, self._models.judge)(prompt, replies)

    def judge_query(self, prompt: str, replies: Sequence[str]) -> list[float]:
        """For a prompt that holds nothing of a paper, and so recurs."""
        if (key := (prompt, *replies)) not in self._judged:
            self._judged[key] = self.judge(prompt, replies)
        return self._judged[key]


_IN_MEMORY: dict[object, tuple[Model, Any]] = {}


def _loaded(kind: Callable[[Model, str], T], model: Model | None) -> T:
    """A process keeps one model of each kind, from one task to the next."""
    from sumsift.language.devices import best_device

    assert model is not None
    if kind not in _IN_MEMORY or _IN_MEMORY[kind][0] != model:
        _IN_MEMORY[kind] = model, kind(model, best_device())
    return cast(T, _IN_MEMORY[kind][1])
