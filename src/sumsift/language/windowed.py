"""Running a Longformer's (LED's) encoder in memory that grows linearly with length."""

from typing import Any

import torch
from torch.nn.functional import dropout, pad


def is_windowed(network: Any) -> bool:
    return bool(network.config.model_type == "led")


def windowed_states(encoder: Any, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """The encoder's last states, with global attention on the first token.

    `LEDEncoder.forward` gives the same, but builds a length-by-length mask to read one row of it.
    """
    length = ids.shape[1]
    to_whole_windows = (0, -length % max(encoder.config.attention_window))
    ids, mask = pad(ids, to_whole_windows, value=encoder.padding_idx), pad(mask, to_whole_windows)
    is_global = torch.zeros_like(mask)
    is_global[:, 0] = True
    states = encoder.embed_tokens(ids) + encoder.embed_positions(ids.shape)
    states = dropout(encoder.layernorm_embedding(states), encoder.dropout, encoder.training)
    for layer in encoder.layers:
        states = layer(
            states,
            attention_mask=(is_global | ~mask).to(states.dtype),  # what the windows leave out
            is_index_masked=~mask,
            is_index_global_attn=is_global,
            is_global_attn=True,
        )[0]
    last: torch.Tensor = states[:, :length]
    return last
