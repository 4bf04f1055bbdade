"""A decoder's say on the next word: generate it, or copy it from the source."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import pad

from sumsift.summarizers.vocabulary import PAD

_LEAST_PROBABILITY = 1e-12


@dataclass(frozen=True)
class Prediction:
    """Each tensor starts with rows by target positions."""

    logits: Tensor
    """Over the vocabulary."""
    attention: Tensor
    """Over the source's positions."""
    switch: Tensor | None = None
    """The logit of generating rather than copying. None for a model that cannot copy."""

    def losses(self, source: Tensor, target: Tensor, smoothing: float = 0) -> Tensor:
        """Each target word's negative log likelihood."""
        generated = self.logits.float().log_softmax(dim=2)
        known = target < generated.shape[2]
        likelihood = generated.gather(2, target.where(known, PAD)[..., None])
        if self.switch is not None:
            copied = (self.attention.float() * (source[:, None] == target[..., None])).sum(dim=2)
            likelihood = self._mixed(likelihood.exp() * known[..., None], copied[..., None])
        losses = -likelihood.squeeze(2)
        return losses.lerp(-generated.mean(dim=2), smoothing) if smoothing else losses

    def log_probabilities(self, source: Tensor) -> Tensor:
        """Over the vocabulary, and after it the unknown words of the row's source."""
        generated = self.logits.float().log_softmax(dim=2)
        if self.switch is None:
            return generated
        generated = pad(generated.exp(), (0, max(0, int(source.max()) + 1 - generated.shape[2])))
        positions = source[:, None].expand_as(self.attention)
        copied = torch.zeros_like(generated).scatter_add(2, positions, self.attention.float())
        # Exactly zero for what only another row of the batch could copy.
        return self._mixed(generated, copied, least=0)

    def _mixed(
        self, generated: Tensor, copied: Tensor, least: float = _LEAST_PROBABILITY
    ) -> Tensor:
        assert self.switch is not None
        return (copied.lerp(generated, self.switch.float().sigmoid()) + least).log()
