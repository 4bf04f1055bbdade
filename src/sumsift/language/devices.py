"""What the device at hand can do."""

from contextlib import AbstractContextManager
from typing import Any

import torch


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def has_fast_bf16(device: str) -> bool:
    return device.startswith("cuda") and torch.cuda.is_bf16_supported(including_emulation=False)


def autocast(device: str, *, bf16: bool | None = None) -> AbstractContextManager[Any]:
    """Run in bf16: when asked to, or by default where a GPU has it."""
    enabled = has_fast_bf16(device) if bf16 is None else bf16
    return torch.autocast(torch.device(device).type, torch.bfloat16, enabled=enabled)


def default_batch_tokens(device: str) -> int:
    """Padded tokens for one pass without gradients. Past a few thousand, a CPU gains nothing."""
    return 16_384 if device.startswith("cuda") else 2_048


def judging_dtype(device: str) -> torch.dtype:
    """bf16 where the hardware has it, a CPU included. It is about three times as fast there, and
    models that classify, answer or ask do not need more."""
    on_cpu = device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if on_cpu or has_fast_bf16(device) else torch.float32
