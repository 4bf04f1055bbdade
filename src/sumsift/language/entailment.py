"""How likely one text is to follow from another, by a natural language inference model."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from sumsift.language.devices import default_batch_tokens, judging_dtype
from sumsift.language.evidence import Evidence
from sumsift.language.models import Model
from sumsift.language.tokens import batches_by_length

Pair = tuple[str, str]
"""A premise and a hypothesis."""

_SURE = 0.9


class Entailment:
    def __init__(self, model: Model, device: str = "cpu") -> None:
        network = model.load(AutoModelForSequenceClassification, dtype=judging_dtype(device))
        self._network, self._device = network.to(device).eval(), device
        self._tokenizer = model.load(AutoTokenizer)
        self._window = min(self._tokenizer.model_max_length, model.max_tokens or 512)
        self._entailment = model.labels.index("entailment")

    def __call__(self, pairs: Sequence[Pair]) -> list[float]:
        """Each pair's probability of entailment. An empty premise entails nothing."""
        distinct = sorted({pair for pair in pairs if pair[0]})
        if not distinct:
            return [0.0] * len(pairs)
        encoded = self._tokenizer(
            *map(list, zip(*distinct, strict=True)), truncation=True, max_length=self._window
        )
        lengths = [len(ids) for ids in encoded["input_ids"]]
        found: dict[Pair, float] = {}
        for batch in batches_by_length(lengths, default_batch_tokens(self._device)):
            inputs = {name: [rows[index] for index in batch] for name, rows in encoded.items()}
            found.update(
                zip((distinct[index] for index in batch), self._judge(inputs), strict=True)
            )
        return [found.get(pair, 0.0) for pair in pairs]

    def of_claims(self, claims: Sequence[tuple[Evidence, str]], passage_words: int) -> list[float]:
        """How likely each text is to entail its claim: by its closest sentence, or else a passage.

        The sentence goes first because others around it can distract the model from a plain match.
        """
        found = self([(text.passage(claim, 0), claim) for text, claim in claims])
        unsure = {at: claims[at] for at, entailed in enumerate(found) if entailed < _SURE}
        wider = [(text.passage(claim, passage_words), claim) for text, claim in unsure.values()]
        for at, entailed in zip(unsure, self(wider), strict=True):
            found[at] = max(found[at], entailed)
        return found

    @torch.inference_mode()
    def _judge(self, inputs: dict[str, list[list[int]]]) -> list[float]:
        batch = self._tokenizer.pad(inputs, return_tensors="pt").to(self._device)
        probabilities = self._network(**batch).logits.float().softmax(dim=-1)
        entailed: list[float] = probabilities[:, self._entailment].tolist()
        return entailed
