"""What training and evaluation need of a model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from sumsift.corpus.rows import Row
from sumsift.language.tokens import batches_by_length, mean_pooled
from sumsift.summarizers.settings import Decoding


@dataclass(frozen=True)
class Example:
    """A row as token ids."""

    source: list[int]
    target: list[int]
    sentences: Sequence[int] = ()
    """The number of each source token's sentence, for the models that read sentences."""
    unknown_words: Sequence[str] = ()
    """The words behind the source's ids past the vocabulary's end, for the models that copy."""


class Trace(NamedTuple):
    """One pass over a batch. All but the losses are rows by source positions."""

    ids: torch.Tensor
    mask: torch.Tensor
    encoded: torch.Tensor
    losses: torch.Tensor
    """Each example's loss, summed over its target tokens."""


class Summarizer(torch.nn.Module, ABC):
    shardable: ClassVar[bool] = True
    """Whether every pass calls the same layers equally often, as sharding the weights needs."""
    share_trained = 1.0
    """The share of the training steps already taken, for a loss that changes along the way."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @abstractmethod
    def encode(self, rows: Sequence[Row]) -> list[Example]: ...

    @abstractmethod
    def embed(self, ids: torch.Tensor) -> torch.Tensor:
        """What the embedding layer makes of each token, before positions are added."""

    @abstractmethod
    def trace(self, examples: Sequence[Example]) -> Trace: ...

    @abstractmethod
    def generate(self, examples: Sequence[Example], decoding: Decoding) -> list[str]: ...

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    def forward(self, examples: Sequence[Example]) -> torch.Tensor:
        return self.trace(examples).losses

    @torch.inference_mode()
    def represent(self, rows: Sequence[Row], batch_tokens: int) -> dict[str, NDArray[np.float32]]:
        """Each row's mean `embedding` and `encoder` vectors, and its `loss` a target token."""
        self.eval()
        examples = self.encode(rows)
        lengths = [len(example.source) + len(example.target) for example in examples]
        batches, found = batches_by_length(lengths, batch_tokens), []
        for batch in batches:
            ids, mask, encoded, losses = self.trace([examples[index] for index in batch])
            losses = losses / losses.new_tensor([len(examples[index].target) for index in batch])
            found.append((mean_pooled(self.embed(ids), mask), mean_pooled(encoded, mask), losses))
        back_in_order = np.argsort(np.concatenate(batches))
        columns = (torch.cat(parts).cpu().numpy() for parts in zip(*found, strict=True))
        named = zip(("embedding", "encoder", "loss"), columns, strict=True)
        return {name: column[back_in_order] for name, column in named}

    @torch.inference_mode()
    def summarize(self, rows: Sequence[Row], decoding: Decoding, batch_tokens: int) -> list[str]:
        """A summary for each row, in order, written in batches of like length."""
        self.eval()
        examples = self.encode(rows)
        summaries: dict[int, str] = {}
        lengths = [len(example.source) + decoding.max_tokens for example in examples]
        for batch in batches_by_length(lengths, batch_tokens):
            written = self.generate([examples[index] for index in batch], decoding)
            summaries.update(zip(batch, written, strict=True))
        return [summaries[index] for index in range(len(rows))]
