"""Quicker stand-ins for the operations that take a third of a training step on a CPU."""

import math
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from torch.overrides import TorchFunctionMode

_LEVELS = 2**16


class CpuKernels(TorchFunctionMode):
    """While it is entered, any model's calls of these operations come here."""

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Collection[type],
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        return _STAND_INS.get(func, func)(*args, **kwargs or {})


def _dropout(
    states: torch.Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> torch.Tensor:
    """Spends 16 bits of a quick generator on each value. The seed is drawn from torch's own."""
    dropped = round(p * _LEVELS)
    if not training or not 0 < dropped < _LEVELS:
        return functional.dropout(states, p, training, inplace)
    bits = np.random.SFC64(int(torch.randint(2**62, ()))).random_raw(-(-states.numel() // 4))
    kept = bits.view(np.uint16)[: states.numel()] >= dropped
    scales = np.multiply(kept, np.float32(_LEVELS / (_LEVELS - dropped)))
    return (states * torch.from_numpy(scales).view(states.shape)).to(states.dtype)


def _attention(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attn_mask: torch.Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    **options: Any,
) -> torch.Tensor:
    """PyTorch's fused attention has no dropout on a CPU, and what it falls back on is slow."""
    if not dropout_p or options.get("enable_gqa"):
        return functional.scaled_dot_product_attention(
            query, key, value, attn_mask, dropout_p, is_causal, **options
        )
    scores = (query * (options.get("scale") or 1 / math.sqrt(query.size(-1)))) @ key.mT
    if is_causal:
        attn_mask = torch.ones(scores.shape[-2:], dtype=torch.bool).tril()
    if attn_mask is not None and attn_mask.dtype == torch.bool:
        attn_mask = torch.where(attn_mask, 0.0, torch.finfo(scores.dtype).min)
    if attn_mask is not None:
        scores += attn_mask
    return _dropout(scores.softmax(dim=-1), dropout_p) @ value


_STAND_INS: dict[Callable[..., Any], Callable[..., Any]] = {
    functional.dropout: _dropout,
    functional.scaled_dot_product_attention: _attention,
}
