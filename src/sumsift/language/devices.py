"""What the device at hand can do."""

from contextlib import AbstractContextManager
from typing import Any

import torch

from sumsift.language.models import Precision


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def uses_bf16(device: str, precision: Precision = "auto") -> bool:
    """When asked to, or by default where a GPU has it."""
    if precision != "auto":
        return precision == "bf16"
    return device.startswith("cuda") and torch.cuda.is_bf16_supported(including_emulation=False)


def autocast(device: str, precision: Precision = "auto") -> AbstractContextManager[Any]:
    enabled = uses_bf16(device, precision)
    return torch.autocast(torch.device(device).type, torch.bfloat16, enabled=enabled)


def default_batch_tokens(device: str) -> int:
    """Padded tokens for one pass without gradients. Past a few thousand, a CPU gains nothing."""
    return 16_384 if device.startswith("cuda") else 2_048


def judging_dtype(device: str) -> torch.dtype:
    """bf16 where the hardware has it, a CPU included. It is about three times as fast there, and
    models that classify, answer or ask do not need more."""
    on_cpu = device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if on_cpu or uses_bf16(device) else torch.float32
