"""What the loop needs of whatever holds the weights and takes the steps."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal

import torch

from sumsift.summarizers.base import Example, Summarizer
from sumsift.training.settings import TrainingSettings

Slot = Literal["weight", "exp_avg", "exp_avg_sq"]
SLOTS: tuple[Slot, ...] = ("weight", "exp_avg", "exp_avg_sq")
"""What is kept for each parameter: its value and AdamW's two moments."""


class Engine(ABC):
    """Every worker makes the same calls in the same order. Gradients are averaged over them."""

    name: str

    def __init__(self, model: Summarizer, settings: TrainingSettings) -> None:
        self.parameters = {
            name: parameter
            for name, parameter in model.named_parameters()
            if parameter.requires_grad
        }
        matrices = [parameter for parameter in self.parameters.values() if parameter.ndim > 1]
        vectors = [parameter for parameter in self.parameters.values() if parameter.ndim <= 1]
        groups = [
            {"params": matrices, "weight_decay": settings.weight_decay},
            {"params": vectors, "weight_decay": 0.0},
        ]
        # PyTorch's own optimizer: DeepSpeed's would be compiled on first use.
        self.optimizer = torch.optim.AdamW(groups, fused=True)

    def step(self, learning_rate: float) -> None:
        """Apply the gradients of the `backward` calls since the last step."""
        for group in self.optimizer.param_groups:
            group["lr"] = learning_rate
        self._apply_gradients()

    def set_steps_taken(self, steps: int) -> None:
        """AdamW corrects its moments by the number of steps behind them."""
        for state in self.optimizer.state.values():
            state["step"].fill_(steps)

    @abstractmethod
    def losses(self, examples: Sequence[Example]) -> torch.Tensor: ...

    @abstractmethod
    def backward(self, loss: torch.Tensor) -> None: ...

    @abstractmethod
    def _apply_gradients(self) -> None: ...

    @abstractmethod
    def read(self, parameter: torch.nn.Parameter, slot: Slot) -> torch.Tensor:
        """The whole tensor in fp32, however it is sharded. Moments exist after the first step."""

    @abstractmethod
    def write(self, parameter: torch.nn.Parameter, slot: Slot, value: torch.Tensor) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Free the memory for the next model that this process trains."""
