"""How likely a T5 model that follows instructions is to give each of several replies."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from sumsift.language.devices import judging_dtype
from sumsift.language.models import Model

_WINDOW_TOKENS = 768


class Judge:
    def __init__(self, model: Model, device: str = "cpu") -> None:
        network = model.load(AutoModelForSeq2SeqLM, dtype=judging_dtype(device))
        self._network, self._device = network.to(device).eval(), device
        # A prompt ends with its question, so it is the start that may be lost.
        self._tokenizer = model.load(AutoTokenizer, truncation_side="left")

    @torch.inference_mode()
    def __call__(self, prompt: str, replies: Sequence[str]) -> list[float]:
        """The log probability of each whole reply."""
        inputs = self._tokenizer(
            prompt, truncation=True, max_length=_WINDOW_TOKENS, return_tensors="pt"
        ).to(self._device)
        each = self._tokenizer(list(replies))["input_ids"]
        start = self._network.config.decoder_start_token_id
        given, wanted, owners = (
            torch.tensor(row, device=self._device)
            for row in (
                [token for ids in each for token in (start, *ids[:-1])],
                [token for ids in each for token in ids],
                [owner for owner, ids in enumerate(each) for _ in ids],
            )
        )
        # The replies go end to end in one row, each blind to the others, so that the prompt is
        # attended to once. T5 allows it, since its positions are relative.
        dtype = self._network.dtype
        hidden = ~(owners[:, None] == owners).tril()
        logits = self._network(
            **inputs,
            decoder_input_ids=given[None],
            decoder_attention_mask=(hidden.to(dtype) * torch.finfo(dtype).min)[None, None],
            use_cache=False,
        ).logits[0]
        losses = torch.nn.functional.cross_entropy(logits.float(), wanted, reduction="none")
        return [-float(losses[owners == owner].sum()) for owner in range(len(each))]
