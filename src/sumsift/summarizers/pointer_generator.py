"""The Pointer-Generator with coverage (See, Liu and Manning 2017)."""

from typing import ClassVar

import torch
from torch import Tensor, nn

from sumsift.summarizers.beam_search import State
from sumsift.summarizers.prediction import Prediction
from sumsift.summarizers.word_model import Sources, WordModel

# The authors add the penalty only for a last phase: from the start, it hinders learning.
_COVERAGE_FROM = 0.8


def coverage_penalties(attention: Tensor) -> Tensor:
    """For each target position, the attention that falls where earlier attention already has."""
    return torch.minimum(attention, attention.cumsum(dim=1) - attention).sum(dim=2)


class PointerGenerator(WordModel):
    shardable: ClassVar[bool] = False

    def build(self) -> None:
        shape = self.architecture.shape
        embedding, encoder, decoder = shape.embedding, shape.encoder, shape.decoder
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.rightwards = nn.LSTM(embedding, encoder // 2, batch_first=True)
        self.leftwards = nn.LSTM(embedding, encoder // 2, batch_first=True)
        self.bridge = nn.Linear(encoder, 2 * decoder)
        self.feed = nn.Linear(embedding + encoder, embedding)
        self.cell = nn.LSTMCell(embedding, decoder)
        self.source_features = nn.Linear(encoder, encoder, bias=False)
        self.state_features = nn.Linear(2 * decoder, encoder)
        self.coverage_features = nn.Parameter(torch.zeros(encoder))
        self.energy = nn.Linear(encoder, 1, bias=False)
        self.switch = nn.Linear(encoder + 2 * decoder + embedding, 1)
        self.output = nn.Sequential(
            nn.Linear(encoder + decoder, decoder), nn.Linear(decoder, len(self.vocabulary))
        )

    def read(self, sources: Sources, embedded: Tensor) -> Tensor:
        # Each row is reversed within its own length: several times faster than packing on a CPU.
        positions = torch.arange(embedded.shape[1], device=self.device)
        mirror = (sources.mask.sum(dim=1, keepdim=True) - 1 - positions).clamp(min=0)[..., None]
        embedded = self.dropout(embedded)
        leftwards = self.leftwards(embedded.take_along_dim(mirror, dim=1))[0]
        return torch.cat([self.rightwards(embedded)[0], leftwards.take_along_dim(mirror, dim=1)], 2)

    def begin(self, sources: Sources, encoded: Tensor) -> tuple[State, State]:
        rightwards, leftwards = encoded.chunk(2, dim=2)
        last = rightwards[torch.arange(len(encoded)), sources.mask.sum(dim=1) - 1]
        hidden, cell = self.bridge(torch.cat([last, leftwards[:, 0]], 1)).relu().chunk(2, dim=1)
        return {"encoded": encoded, "features": self.source_features(encoded)}, {
            "hidden": hidden,
            "cell": cell,
            "context": torch.zeros_like(encoded[:, 0]),
            "coverage": torch.zeros_like(encoded[..., 0]),
            "visible": sources.mask,
        }

    def predict(self, memory: State, state: State, embedded: Tensor) -> tuple[Prediction, State]:
        steps = []
        for word in self.dropout(embedded).unbind(dim=1):
            fed = self.feed(torch.cat([word, state["context"]], dim=1))
            hidden, cell = self.cell(fed, (state["hidden"], state["cell"]))
            state = {**state, "hidden": hidden, "cell": cell}
            attention = self.attend(memory, state)
            context = (attention[:, None] @ memory["encoded"]).squeeze(1)
            state |= {"context": context, "coverage": state["coverage"] + attention}
            steps.append((attention, context, hidden, cell, fed))
        attention, context, hidden, cell, fed = (
            torch.stack(each, dim=1) for each in zip(*steps, strict=True)
        )
        logits = self.output(self.dropout(torch.cat([hidden, context], dim=2)))
        switch = self.switch(torch.cat([context, cell, hidden, fed], dim=2))
        return Prediction(logits, attention, switch), state

    def attend(self, memory: State, state: State) -> Tensor:
        asked = self.state_features(torch.cat([state["cell"], state["hidden"]], dim=1))
        features = memory["features"] + asked[:, None]
        features = features.addcmul(state["coverage"][..., None], self.coverage_features)
        energies: Tensor = self.energy(features.tanh_()).squeeze(2)
        return energies.masked_fill(~state["visible"], -torch.inf).softmax(dim=1)

    def penalties(self, prediction: Prediction) -> Tensor | float:
        if self.share_trained < _COVERAGE_FROM:
            return 0.0
        return coverage_penalties(prediction.attention.float())
