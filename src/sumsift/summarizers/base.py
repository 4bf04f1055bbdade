"""What training and evaluation need of a model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from sumsift.corpus.rows import Row
from sumsift.language.tokens import batches_by_length
from sumsift.summarizers.settings import Decoding


@dataclass(frozen=True)
class Example:
    """A row as token ids."""

    source: list[int]
    target: list[int]


class Summarizer(torch.nn.Module, ABC):
    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @abstractmethod
    def encode(self, rows: Sequence[Row]) -> list[Example]: ...

    @abstractmethod
    def forward(self, examples: Sequence[Example]) -> torch.Tensor:
        """Each example's loss, summed over its target tokens."""

    @abstractmethod
    def generate(self, examples: Sequence[Example], decoding: Decoding) -> list[str]: ...

    @abstractmethod
    def save(self, folder: Path) -> None: ...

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
