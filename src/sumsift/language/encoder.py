"""What a frozen pretrained model makes of a text, at its first layer and its encoder's last."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from sumsift.language.devices import autocast, default_batch_tokens
from sumsift.language.models import Model
from sumsift.language.tokens import batches_by_length, encode_sources, mean_pooled, padded
from sumsift.language.windowed import is_windowed, windowed_states


class Vectors(NamedTuple):
    embedding: NDArray[np.float32]
    encoder: NDArray[np.float32]


class Encoder:
    """The encoder of a seq2seq model, or the whole of an encoder-only one."""

    def __init__(self, model: Model, device: str = "cpu") -> None:
        network = model.load(AutoModel, dtype=torch.float32)
        self._network = (network.get_encoder() if model.seq2seq else network).to(device).eval()
        self._tokenizer = model.load(AutoTokenizer)
        self._device = device

    @torch.inference_mode()
    def vectors(
        self, sources: Sequence[Sequence[str]], max_tokens: int, batch_tokens: int | None = None
    ) -> Vectors:
        """A row of each matrix for each source, which is one or more documents."""
        max_tokens = min(max_tokens, self._tokenizer.model_max_length)
        ids = encode_sources(self._tokenizer, sources, max_tokens)
        batches = batches_by_length(
            [len(row) for row in ids], batch_tokens or default_batch_tokens(self._device)
        )
        pooled = [self._pool([ids[index] for index in batch]) for batch in batches]
        back_in_order = np.argsort(np.concatenate(batches))
        spaces = zip(*pooled, strict=True)
        return Vectors(*(np.concatenate(space)[back_in_order] for space in spaces))

    def _pool(self, batch: list[list[int]]) -> Vectors:
        ids, mask = padded(batch, self._tokenizer.pad_token_id or 0, self._device)
        with autocast(self._device):
            embedded = self._network.get_input_embeddings()(ids)
            if is_windowed(self._network):
                encoded = windowed_states(self._network, ids, mask)
            else:
                encoded = self._network(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        return Vectors(*(mean_pooled(states, mask).cpu().numpy() for states in (embedded, encoded)))
