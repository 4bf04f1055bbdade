"""Hi-MAP (Fabbri et al. 2019, section 5): learned MMR weights scale each sentence's attention.

This follows the paper's equations, at every decoder step. The authors' released code differs.
"""

import torch
from torch import Tensor, nn

from sumsift.summarizers.beam_search import State
from sumsift.summarizers.pointer_generator import PointerGenerator
from sumsift.summarizers.word_model import Sources

_RELEVANCE_WEIGHT = 0.5


class HiMap(PointerGenerator):
    def build(self) -> None:
        super().build()
        encoder, decoder = self.architecture.shape.encoder, self.architecture.shape.decoder
        self.sentence_encoder = nn.LSTM(encoder, decoder, batch_first=True)
        self.relevance = nn.Linear(decoder, decoder, bias=False)
        self.likeness = nn.Linear(decoder, decoder, bias=False)

    def begin(self, sources: Sources, encoded: Tensor) -> tuple[State, State]:
        memory, state = super().begin(sources, encoded)
        lengths = sources.ids.new_zeros(len(encoded), int(sources.sentences.max()) + 1)
        lengths.scatter_add_(1, sources.sentences, sources.mask.long())
        last_words = encoded.take_along_dim(lengths.cumsum(dim=1)[..., None] - 1, dim=1)
        sentences, real = self.sentence_encoder(last_words)[0], lengths > 0
        return memory | {
            "sentence_of": sources.sentences,
            "relevance": self.relevance(sentences),
            "redundancy": self._redundancy(sentences, real).masked_fill(~real, torch.inf),
        }, state

    def attend(self, memory: State, state: State) -> Tensor:
        # As in the paper, the product is not normalised again.
        weights = self.sentence_weights(memory, state).gather(1, memory["sentence_of"])
        return super().attend(memory, state) * weights

    def sentence_weights(self, memory: State, state: State) -> Tensor:
        relevance = (memory["relevance"] @ state["hidden"][..., None]).squeeze(2)
        scores = _RELEVANCE_WEIGHT * relevance - (1 - _RELEVANCE_WEIGHT) * memory["redundancy"]
        return scores.softmax(dim=1)

    def _redundancy(self, sentences: Tensor, real: Tensor) -> Tensor:
        """The most attention that each sentence pays to any one other."""
        likeness: Tensor = (self.likeness(sentences) @ sentences.mT).tanh()
        others = real[:, None] & ~torch.eye(real.shape[1], dtype=torch.bool, device=self.device)
        # A finite floor, as a source of one sentence has no others.
        attention = likeness.masked_fill(~others, torch.finfo(likeness.dtype).min).softmax(dim=2)
        return (attention * others).amax(dim=2)
