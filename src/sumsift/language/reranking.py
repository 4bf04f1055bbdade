"""How well a passage answers a query, by a cross-encoder that reads the two together."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from sumsift.language.devices import judging_dtype
from sumsift.language.models import Model
from sumsift.language.tokens import batches_by_length

_WINDOW_TOKENS = 160
# Small, since a query's passages are few and padding would be most of one batch.
_BATCH_TOKENS = 512


class Reranker:
    def __init__(self, model: Model, device: str = "cpu") -> None:
        network = model.load(AutoModelForSequenceClassification, dtype=judging_dtype(device))
        self._network, self._device = network.to(device).eval(), device
        self._tokenizer = model.load(AutoTokenizer)

    @torch.inference_mode()
    def __call__(self, query: str, passages: Sequence[str]) -> list[float]:
        """A logit for each passage."""
        encoded = [
            self._tokenizer(query, passage, truncation=True, max_length=_WINDOW_TOKENS)
            for passage in passages
        ]
        logits: dict[int, float] = {}
        for batch in batches_by_length([len(it["input_ids"]) for it in encoded], _BATCH_TOKENS):
            inputs = self._tokenizer.pad([encoded[at] for at in batch], return_tensors="pt")
            found = self._network(**inputs.to(self._device)).logits[:, -1].tolist()
            logits.update(zip(batch, found, strict=True))
        return [logits[at] for at in range(len(passages))]
