"""Pre-norm Transformer layers whose attention can be read, and whose keys can be kept."""

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from sumsift.summarizers.architectures import Shape


def sinusoids(first: int, embedded: Tensor) -> Tensor:
    """Position signals to add to `embedded`, whose first word is at position `first`."""
    _, length, width = embedded.shape
    positions = torch.arange(first, first + length, device=embedded.device)
    angles = positions[:, None] / 10_000 ** (torch.arange(0, width, 2).to(positions) / width)
    return torch.stack([angles.sin(), angles.cos()], dim=2).flatten(1).to(embedded.dtype)


class Attention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self._heads = shape.heads
        self.query = nn.Linear(shape.encoder, shape.encoder)
        self.key_and_value = nn.Linear(shape.encoder, 2 * shape.encoder)
        self.output = nn.Linear(shape.encoder, shape.encoder)

    def remember(self, states: Tensor) -> Tensor:
        """Keys and values, side by side: rows, heads, positions, twice a head's width."""
        return self._by_head(self.key_and_value(states))

    def forward(self, states: Tensor, remembered: Tensor, visible: Tensor) -> tuple[Tensor, Tensor]:
        """What the heads gather, and their queries."""
        queries = self._by_head(self.query(states))
        keys, values = remembered.chunk(2, dim=3)
        gathered = scaled_dot_product_attention(queries, keys, values, visible)
        return self.output(gathered.transpose(1, 2).flatten(2)), queries

    def _by_head(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:2], self._heads, -1).transpose(1, 2)


def first_head(queries: Tensor, remembered: Tensor, visible: Tensor) -> Tensor:
    """The attention weights of head 0, which the fused kernel does not give."""
    keys, _ = remembered[:, 0].chunk(2, dim=2)
    scores = queries[:, 0] @ keys.mT * keys.shape[2] ** -0.5
    weights: Tensor = scores.masked_fill(~visible[:, 0], -torch.inf).softmax(dim=2)
    return weights


def _feed_forward(shape: Shape) -> nn.Module:
    return nn.Sequential(
        nn.LayerNorm(shape.encoder),
        nn.Linear(shape.encoder, shape.feed_forward),
        nn.ReLU(),
        nn.Linear(shape.feed_forward, shape.encoder),
    )


class EncoderLayer(nn.Module):
    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.norm, self.attention = nn.LayerNorm(shape.encoder), Attention(shape)
        self.feed_forward, self.dropout = _feed_forward(shape), nn.Dropout(dropout)

    def forward(self, states: Tensor, visible: Tensor) -> Tensor:
        normed = self.norm(states)
        gathered, _ = self.attention(normed, self.attention.remember(normed), visible)
        states = states + self.dropout(gathered)
        return torch.add(states, self.dropout(self.feed_forward(states)))


class DecoderLayer(nn.Module):
    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.own_norm, self.own = nn.LayerNorm(shape.decoder), Attention(shape)
        self.source_norm, self.source = nn.LayerNorm(shape.decoder), Attention(shape)
        self.feed_forward, self.dropout = _feed_forward(shape), nn.Dropout(dropout)

    def forward(
        self, states: Tensor, earlier: Tensor, source: Tensor, visible: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The new states, the keys and values of all words so far, and the source queries."""
        normed = self.own_norm(states)
        so_far = torch.cat([earlier, self.own.remember(normed)], dim=2)
        causal = visible.new_ones(states.shape[1], so_far.shape[2]).tril(earlier.shape[2])
        states = states + self.dropout(self.own(normed, so_far, causal)[0])
        gathered, queries = self.source(self.source_norm(states), source, visible)
        states = states + self.dropout(gathered)
        return states + self.dropout(self.feed_forward(states)), so_far, queries
