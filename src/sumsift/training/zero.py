"""Training on DeepSpeed ZeRO, on GPUs or CPUs, without a compiler."""

import logging
import os
from collections.abc import Sequence
from typing import Any

import torch

from sumsift.summarizers.base import Example, Summarizer
from sumsift.team import Team
from sumsift.training.engine import Engine, Slot
from sumsift.training.settings import TrainingSettings

# DeepSpeed allocates its buckets whole, and by default each is 2 GB whatever the model's size.
_LARGEST_BUCKET = 50_000_000


class ZeroEngine(Engine):
    """Needs torch.distributed to be set up, also for one worker."""

    def __init__(
        self, model: Summarizer, settings: TrainingSettings, team: Team, *, bf16: bool
    ) -> None:
        super().__init__(model, settings)
        stage = min(settings.zero_stage, 3 if model.shardable else 2)
        self.name = f"deepspeed zero-{stage}"
        self._deepspeed = _import_deepspeed(team)
        self._device = team.device
        weights = sum(map(torch.numel, self.parameters.values()))
        bucket = min(_LARGEST_BUCKET, weights + weights % 2)  # DeepSpeed refuses an odd size
        config = {
            # The loop decides how many passes make a step, and scales their losses itself.
            "managed_gradient_accumulation": False,
            "train_micro_batch_size_per_gpu": 1,
            "gradient_clipping": settings.max_gradient_norm,
            "bf16": {"enabled": bf16},
            "zero_optimization": {
                "stage": stage,
                "overlap_comm": False,
                "reduce_bucket_size": bucket,
                "allgather_bucket_size": bucket,
                "stage3_prefetch_bucket_size": bucket,
            },
        }
        self._engine, *_ = self._deepspeed.initialize(
            model=model, optimizer=self.optimizer, config=config
        )

    def losses(self, examples: Sequence[Example]) -> torch.Tensor:
        losses: torch.Tensor = self._engine(examples)
        return losses

    def backward(self, loss: torch.Tensor) -> None:
        self._engine.backward(loss)

    def _apply_gradients(self) -> None:
        first = not any(self.optimizer.state.values())
        self._engine.step()
        if first and self._engine.zero_optimization_stage() < 3:
            # ZeRO 1 and 2 find the moments as soon as one parameter group has stepped, and so
            # miss those of the other.
            self._engine.optimizer._relink_hp_params_optimizer_state()

    def read(self, parameter: torch.nn.Parameter, slot: Slot) -> torch.Tensor:
        utils = self._deepspeed.utils
        whole: torch.Tensor = (
            utils.safe_get_full_fp32_param(parameter)
            if slot == "weight"
            else utils.safe_get_full_optimizer_state(parameter, slot)
        )
        return whole

    def write(self, parameter: torch.nn.Parameter, slot: Slot, value: torch.Tensor) -> None:
        utils, value = self._deepspeed.utils, value.to(self._device)
        if slot == "weight":
            utils.safe_set_full_fp32_param(parameter, value)
        else:
            utils.safe_set_full_optimizer_state(parameter, value, slot)

    def close(self) -> None:
        self._engine.destroy()
        self.optimizer.state.clear()


def _import_deepspeed(team: Team) -> Any:
    if not team.on_gpu:
        # Read at import. Without it, DeepSpeed would take a GPU that this worker was not given.
        os.environ.setdefault("DS_ACCELERATOR", "cpu")
    import deepspeed

    deepspeed.utils.logger.setLevel(logging.ERROR)
    # This op serves only inference, yet `initialize` would compile it on a CPU.
    deepspeed.ops.__compatible_ops__["deepspeed_shm_comm"] = False
    return deepspeed
