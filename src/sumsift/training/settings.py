"""How a model is trained. Nothing here depends on the number of workers."""

from typing import Literal

from pydantic import Field

from sumsift.language.models import Precision
from sumsift.settings import Settings, Unkeyed


class TrainingSettings(Settings):
    batch_size: int = Field(16, ge=1, le=4096)
    """Rows in one optimizer step, over all workers."""
    learning_rate: float = Field(5e-5, gt=0)
    """AdamW's peak rate. It rises to this and then falls in a straight line."""
    warmup: float = Field(0.06, ge=0, le=1)
    """The share of the steps over which the rate rises."""
    weight_decay: float = Field(0.01, ge=0)
    """Biases and normalisation layers are exempt."""
    max_gradient_norm: float = Field(1.0, ge=0)
    """Gradients are clipped to this norm. 0 turns clipping off."""
    precision: Precision = "auto"
    """`auto` is bf16 on a GPU that has it, otherwise fp32. Recent CPUs are faster in bf16 too."""
    validation_rows: int = Field(500, ge=1)
    """The most rows on which the validation loss is measured."""
    validate_every_steps: int | None = Field(None, ge=1)
    """By default the validation loss is measured only after the last step."""
    engine: Unkeyed[Literal["auto", "deepspeed", "torch"]] = "auto"
    """`auto` is DeepSpeed where it is installed, which is on Linux."""
    zero_stage: Unkeyed[Literal[1, 2, 3]] = 2
    """What DeepSpeed shards: optimizer state (1), gradients too (2), or weights too (3)."""
    micro_batch_tokens: Unkeyed[int] = Field(8192, ge=1)
    """The most padded tokens in one worker's pass. Lower it when memory runs out."""
    checkpoint_minutes: Unkeyed[float] = Field(10, ge=0)
    """Minutes between checkpoints to the store. 0 saves after every step."""
