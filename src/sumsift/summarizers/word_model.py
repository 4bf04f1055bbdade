"""What the five networks of our own share: words in and out, the loss, and beam search."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import torch
from safetensors.torch import save_file
from torch import Tensor

from sumsift.corpus.rows import Row
from sumsift.language.tokens import padded
from sumsift.summarizers.architectures import Architecture
from sumsift.summarizers.base import Example, Summarizer, Trace
from sumsift.summarizers.beam_search import Advance, State, beam_search
from sumsift.summarizers.prediction import Prediction
from sumsift.summarizers.settings import Decoding, Regularization, TextSettings
from sumsift.summarizers.vocabulary import PAD, START, UNKNOWN, Vocabulary

WEIGHTS = "model.safetensors"


@dataclass(frozen=True)
class Sources:
    """A batch of sources: rows by positions."""

    ids: Tensor
    mask: Tensor
    sentences: Tensor

    @classmethod
    def of(cls, examples: Sequence[Example], device: torch.device) -> Self:
        ids, mask = padded([example.source for example in examples], PAD, device)
        return cls(ids, mask, padded([example.sentences for example in examples], 0, device)[0])


class WordModel(Summarizer):
    copies: ClassVar[bool] = True

    def __init__(
        self,
        architecture: Architecture,
        vocabulary: Vocabulary,
        text: TextSettings,
        regularization: Regularization,
    ) -> None:
        super().__init__()
        self.architecture, self.vocabulary, self._text = architecture, vocabulary, text
        self._smoothing = regularization.label_smoothing
        shape, rate = architecture.shape, regularization.dropout
        self.dropout = torch.nn.Dropout(shape.dropout if rate is None else rate)
        self.embedding = torch.nn.Embedding(len(vocabulary), shape.embedding)
        self.build()

    @abstractmethod
    def build(self) -> None:
        """Add the layers that follow the embedding."""

    @abstractmethod
    def read(self, sources: Sources, embedded: Tensor) -> Tensor:
        """The encoder's state at each position."""

    @abstractmethod
    def begin(self, sources: Sources, encoded: Tensor) -> tuple[State, State]:
        """What the decoder keeps of the source, and its own first state."""

    @abstractmethod
    def predict(self, memory: State, state: State, embedded: Tensor) -> tuple[Prediction, State]:
        """What follows each of these words: a whole reference, or one word of a hypothesis."""

    def penalties(self, prediction: Prediction) -> Tensor | float:
        """What training adds to each target word's loss."""
        return 0.0

    def embed(self, ids: Tensor) -> Tensor:
        embedded: Tensor = self.embedding(ids.where(ids < len(self.vocabulary), UNKNOWN))
        return embedded

    def encode(self, rows: Sequence[Row]) -> list[Example]:
        return [self.vocabulary.example(row, self._text, copies=self.copies) for row in rows]

    def trace(self, examples: Sequence[Example]) -> Trace:
        sources = Sources.of(examples, self.device)
        encoded = self.read(sources, self.embed(sources.ids))
        words, real = padded([[START, *each.target] for each in examples], PAD, self.device)
        prediction, _ = self.predict(*self.begin(sources, encoded), self.embed(words[:, :-1]))
        losses = prediction.losses(sources.ids, words[:, 1:], self._smoothing * self.training)
        if self.training:
            losses = losses + self.penalties(prediction)
        return Trace(sources.ids, sources.mask, encoded, (losses * real[:, 1:]).sum(dim=1))

    def generate(self, examples: Sequence[Example], decoding: Decoding) -> list[str]:
        sources = Sources.of(examples, self.device)
        memory, state = self.begin(sources, self.read(sources, self.embed(sources.ids)))
        memory, state = (
            {name: tensor.repeat_interleave(decoding.beams, dim=0) for name, tensor in part.items()}
            for part in ({**memory, "ids": sources.ids}, state)
        )
        written = beam_search(self.advancing(examples, memory), state, decoding)
        return list(map(self.vocabulary.text, written, (each.unknown_words for each in examples)))

    def advancing(self, examples: Sequence[Example], memory: State) -> Advance:
        def advance(state: State, written: Tensor) -> tuple[Tensor, State]:
            prediction, state = self.predict(memory, state, self.embed(written[:, -1:]))
            return prediction.log_probabilities(memory["ids"])[:, 0], state

        return advance

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.architecture.save(folder)
        self.vocabulary.save(folder)
        save_file(self.state_dict(), folder / WEIGHTS)
