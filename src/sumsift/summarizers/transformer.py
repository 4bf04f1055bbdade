"""The Transformer (Vaswani et al. 2017), and the CopyTransformer (Gehrmann et al. 2018)."""

from typing import Any, ClassVar

from torch import Tensor, nn

from sumsift.summarizers.beam_search import State
from sumsift.summarizers.prediction import Prediction
from sumsift.summarizers.transformer_layers import DecoderLayer, EncoderLayer, first_head, sinusoids
from sumsift.summarizers.word_model import Sources, WordModel


class Transformer(WordModel):
    copies: ClassVar[bool] = False

    def build(self) -> None:
        shape, rate = self.architecture.shape, self.dropout.p
        nn.init.normal_(self.embedding.weight, std=shape.embedding**-0.5)
        self.encoder = nn.ModuleList(EncoderLayer(shape, rate) for _ in range(shape.layers))
        self.decoder: Any = nn.ModuleList(DecoderLayer(shape, rate) for _ in range(shape.layers))
        self.encoder_norm = nn.LayerNorm(shape.encoder)
        self.decoder_norm = nn.LayerNorm(shape.decoder)
        self.output = nn.Linear(shape.decoder, len(self.vocabulary))
        self.switch = nn.Linear(shape.decoder, 1) if self.copies else None

    def read(self, sources: Sources, embedded: Tensor) -> Tensor:
        states = self._placed(embedded, first=0)
        for layer in self.encoder:
            states = layer(states, sources.mask[:, None, None])
        encoded: Tensor = self.encoder_norm(states)
        return encoded

    def begin(self, sources: Sources, encoded: Tensor) -> tuple[State, State]:
        memory = {str(n): layer.source.remember(encoded) for n, layer in enumerate(self.decoder)}
        no_words_yet = {depth: remembered[:, :, :0] for depth, remembered in memory.items()}
        return memory | {"visible": sources.mask[:, None, None]}, no_words_yet

    def predict(self, memory: State, state: State, embedded: Tensor) -> tuple[Prediction, State]:
        states, so_far = self._placed(embedded, first=state["0"].shape[2]), {}
        for depth, layer in zip(state, self.decoder, strict=True):
            source = memory[depth]
            states, so_far[depth], queries = layer(states, state[depth], source, memory["visible"])
        states = self.decoder_norm(states)
        attention = first_head(queries, source, memory["visible"])
        switch = self.switch(states) if self.switch else None
        return Prediction(self.output(states), attention, switch), so_far

    def _placed(self, embedded: Tensor, first: int) -> Tensor:
        scaled = embedded * embedded.shape[2] ** 0.5
        placed: Tensor = self.dropout(scaled + sinusoids(first, embedded))
        return placed


class CopyTransformer(Transformer):
    """Copies by the first head of the last layer's attention to the source."""

    copies: ClassVar[bool] = True
