"""One model in training: its steps, its validation loss and its saved state."""

import math
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from importlib.util import find_spec
from pathlib import Path

import torch
from pydantic import BaseModel
from safetensors import safe_open
from safetensors.torch import save_file

from sumsift.corpus.row_files import RowTable
from sumsift.corpus.rows import Row
from sumsift.errors import InputError
from sumsift.language.devices import uses_bf16
from sumsift.summarizers.base import Example, Summarizer
from sumsift.team import Team
from sumsift.training.batches import group_by_length, step_rows
from sumsift.training.cpu_kernels import CpuKernels
from sumsift.training.engine import SLOTS, Slot
from sumsift.training.plain import PlainEngine
from sumsift.training.settings import TrainingSettings
from sumsift.training.zero import ZeroEngine

# What one more pass costs, as the number of padded tokens that would take as long.
_PASS_COST_TOKENS = {"cpu": 128, "gpu": 4096}
_VALIDATION_CHUNK_ROWS = 256


class History(BaseModel):
    losses: list[float] = []
    """Each step's loss, averaged over its target tokens."""
    validation: dict[int, float] = {}
    """The validation loss, by the number of steps taken before it."""
    tokens_seen: int = 0


def learning_rate(settings: TrainingSettings, step: int, steps: int) -> float:
    """Up in a straight line, then down in one. No step has a rate of zero."""
    warmup_steps = round(settings.warmup * steps)
    if step < warmup_steps:
        return settings.learning_rate * (step + 1) / warmup_steps
    return settings.learning_rate * (steps - step) / (steps - warmup_steps)


class Trainer:
    """Every member of the team holds one, and makes the same calls in the same order."""

    def __init__(
        self,
        model: Summarizer,
        rows: RowTable,
        settings: TrainingSettings,
        *,
        steps: int,
        seed: int,
        team: Team,
    ) -> None:
        self.model, self.rows, self.settings = model.to(team.device), rows, settings
        self.steps, self.seed, self.team = steps, seed, team
        self.history = History()
        self.precision = "bf16" if uses_bf16(team.device, settings.precision) else "fp32"
        use_zero = settings.engine != "torch" and find_spec("deepspeed")
        engine = ZeroEngine if use_zero else PlainEngine
        self.engine = engine(self.model, settings, team, bf16=self.precision == "bf16")

    @property
    def steps_taken(self) -> int:
        return len(self.history.losses)

    def take_step(self) -> float:
        step = self.steps_taken
        positions = step_rows(len(self.rows), self.settings.batch_size, self.seed, step)
        examples = self.model.encode(self.rows.take(positions))
        target_tokens = sum(len(example.target) for example in examples)
        # Dropout follows from the step, so a resumed run needs no saved random state.
        torch.manual_seed(hash((self.seed, step, self.team.rank)))
        self.model.train()
        self.model.share_trained = step / self.steps
        total = 0.0
        for summed in self._passes(examples):
            # The engine averages over workers, and this is to be a sum over them.
            self.engine.backward(summed * (self.team.size / target_tokens))
            total += summed.item()
        loss = sum(self.team.gather(total)) / target_tokens
        self._check_finite(loss, step + 1)
        self.engine.step(learning_rate(self.settings, step, self.steps))
        self.history.losses.append(loss)
        self.history.tokens_seen += target_tokens + sum(len(each.source) for each in examples)
        return loss

    @torch.no_grad()
    def validate(self, rows: Sequence[Row]) -> float:
        """Record and return the loss on `rows`, averaged over their target tokens."""
        self.model.eval()
        total, target_tokens = 0.0, 0
        for start in range(0, len(rows), _VALIDATION_CHUNK_ROWS):
            examples = self.model.encode(rows[start : start + _VALIDATION_CHUNK_ROWS])
            target_tokens += sum(len(example.target) for example in examples)
            total += sum(summed.item() for summed in self._passes(examples))
        loss = sum(self.team.gather(total)) / target_tokens
        self._check_finite(loss, self.steps_taken)  # the last step may be the one that diverged
        self.history.validation[self.steps_taken] = loss
        return loss

    def tensors(self, slot: Slot = "weight") -> dict[str, torch.Tensor]:
        """Whole tensors by parameter name for the leader, and nothing for the others."""
        gathered = {}
        for name, parameter in self.engine.parameters.items():
            whole = self.engine.read(parameter, slot)
            if self.team.leads:
                gathered[name] = whole.detach().to("cpu", copy=True).contiguous()
        return gathered

    def save(self, folder: Path) -> None:
        """The leader writes whole tensors, so any engine and any team can go on from them."""
        for slot in SLOTS:
            tensors = self.tensors(slot)
            if self.team.leads:
                save_file(tensors, folder / f"{slot}.safetensors")
        if self.team.leads:
            (folder / "history.json").write_text(self.history.model_dump_json())

    def restore(self, folder: Path) -> None:
        self.history = History.model_validate_json((folder / "history.json").read_bytes())
        self._take_idle_step()  # AdamW makes its moments at its first step
        self._write(folder, "weight")
        self._take_idle_step()  # ZeRO copies its master weights into the model at a step
        self._write(folder, "exp_avg")
        self._write(folder, "exp_avg_sq")
        self.engine.set_steps_taken(self.steps_taken)

    def _check_finite(self, loss: float, step: int) -> None:
        if not math.isfinite(loss):
            raise InputError(
                f"The loss became {loss} at step {step}. The likely cause is a learning_rate "
                f"({self.settings.learning_rate:g}) that is too high. Else try precision: fp32."
            )

    def _write(self, folder: Path, slot: Slot) -> None:
        with safe_open(folder / f"{slot}.safetensors", framework="pt") as saved:
            for name, parameter in self.engine.parameters.items():
                self.engine.write(parameter, slot, saved.get_tensor(name))

    def _take_idle_step(self) -> None:
        self.model.train()
        self.engine.backward(self.engine.losses(self.model.encode(self.rows.take([0]))).sum() * 0)
        self.engine.step(learning_rate=0.0)

    def _passes(self, examples: Sequence[Example]) -> Iterator[torch.Tensor]:
        """This member's summed loss for each pass. All members make the same number of passes."""
        cost = _PASS_COST_TOKENS["gpu" if self.team.on_gpu else "cpu"]
        limit = self.settings.micro_batch_tokens
        for group in group_by_length(examples, self.team.size, limit, cost):
            mine = self.team.share(group)
            with nullcontext() if self.team.on_gpu else CpuKernels():
                # A member that sat out would leave the others waiting for its gradients.
                losses = self.engine.losses(mine or group[:1])
            yield losses.sum() * bool(mine)
