"""Training on PyTorch alone, for where DeepSpeed does not run."""

from collections.abc import Sequence

import torch
import torch.distributed

from sumsift.language.devices import autocast
from sumsift.summarizers.base import Example, Summarizer
from sumsift.team import Team
from sumsift.training.engine import Engine, Slot
from sumsift.training.settings import TrainingSettings


class PlainEngine(Engine):
    name = "torch"

    def __init__(
        self, model: Summarizer, settings: TrainingSettings, team: Team, *, bf16: bool
    ) -> None:
        super().__init__(model, settings)
        self._model, self._team, self._bf16 = model, team, bf16
        self._max_gradient_norm = settings.max_gradient_norm

    def losses(self, examples: Sequence[Example]) -> torch.Tensor:
        with autocast(self._team.device, "bf16" if self._bf16 else "fp32"):
            losses: torch.Tensor = self._model(examples)
        return losses

    def backward(self, loss: torch.Tensor) -> None:
        loss.backward()

    def _apply_gradients(self) -> None:
        for parameter in self.parameters.values():
            if parameter.grad is None:  # as under ZeRO, an unused parameter has a zero gradient
                parameter.grad = torch.zeros_like(parameter)
            if self._team.size > 1:
                torch.distributed.all_reduce(parameter.grad.div_(self._team.size))
        if self._max_gradient_norm:
            torch.nn.utils.clip_grad_norm_(self.parameters.values(), self._max_gradient_norm)
        self.optimizer.step()
        self.optimizer.zero_grad()

    def read(self, parameter: torch.nn.Parameter, slot: Slot) -> torch.Tensor:
        return parameter.data if slot == "weight" else self.optimizer.state[parameter][slot]

    def write(self, parameter: torch.nn.Parameter, slot: Slot, value: torch.Tensor) -> None:
        self.read(parameter, slot).copy_(value)

    def close(self) -> None:
        self.optimizer.state.clear()
