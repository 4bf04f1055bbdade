"""Extractive question answering over a text of any length."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from sumsift.language.devices import default_batch_tokens, judging_dtype
from sumsift.language.models import Model
from sumsift.language.tokens import batches_by_length

_WINDOW_TOKENS = 384
_LONGEST_ANSWER_TOKENS = 24


class Answer(NamedTuple):
    score: float
    text: str


NO_ANSWER = Answer(-float("inf"), "")


class Answerer:
    def __init__(self, model: Model, device: str = "cpu") -> None:
        network = model.load(AutoModelForQuestionAnswering, dtype=judging_dtype(device))
        self._network, self._device = network.to(device).eval(), device
        self._tokenizer = model.load(AutoTokenizer)
        self._window = min(_WINDOW_TOKENS, model.max_tokens or _WINDOW_TOKENS)

    def __call__(self, questions: Sequence[str], texts: Sequence[str]) -> list[Answer]:
        """For each question, the best span of its text, which is read in overlapping windows."""
        best = [NO_ANSWER] * len(questions)
        asked = [
            (index, question, window)
            for index, (question, text) in enumerate(zip(questions, texts, strict=True))
            for window in self._windows(text)
        ]
        if not asked:
            return best
        owners, repeated, windows = map(list, zip(*asked, strict=True))
        lengths = self._encode(repeated, windows, return_length=True)["length"]
        for batch in batches_by_length(lengths, default_batch_tokens(self._device)):
            answers = self._read([repeated[at] for at in batch], [windows[at] for at in batch])
            for at, answer in zip(batch, answers, strict=True):
                best[owners[at]] = max(best[owners[at]], answer)
        return best

    def _windows(self, text: str) -> list[str]:
        encoded = self._tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        spans = encoded["offset_mapping"]
        size, overlap = self._window * 7 // 8, self._window // 8  # the rest is the question's
        starts = range(0, max(len(spans) - overlap, 1), size - overlap) if spans else ()
        return [text[spans[at][0] : spans[min(at + size, len(spans)) - 1][1]] for at in starts]

    def _encode(self, questions: list[str], windows: list[str], **options: Any) -> Any:
        return self._tokenizer(
            questions, windows, truncation=True, max_length=self._window, **options
        )

    @torch.inference_mode()
    def _read(self, questions: list[str], windows: list[str]) -> list[Answer]:
        batch = self._encode(
            questions, windows, padding=True, return_offsets_mapping=True, return_tensors="pt"
        )
        offsets = batch.pop("offset_mapping").tolist()
        parts = [batch.sequence_ids(row) for row in range(len(windows))]
        outside = torch.tensor([[part != 1 for part in row] for row in parts], device=self._device)
        output = self._network(**batch.to(self._device))
        starts = output.start_logits.float().masked_fill(outside, -torch.inf)
        ends = output.end_logits.float().masked_fill(outside, -torch.inf)
        ends = torch.nn.functional.pad(ends, (0, _LONGEST_ANSWER_TOKENS - 1), value=-torch.inf)
        # spans[row, start, extra] scores the answer that runs `extra` tokens past `start`.
        spans = starts[:, :, None] + ends.unfold(1, _LONGEST_ANSWER_TOKENS, 1)
        scores, places = spans.flatten(1).max(dim=1)
        answers = []
        for row, (score, place) in enumerate(zip(scores.tolist(), places.tolist(), strict=True)):
            start, extra = divmod(place, _LONGEST_ANSWER_TOKENS)
            first, last = offsets[row][start][0], offsets[row][start + extra][1]
            answers.append(Answer(score, windows[row][first:last].strip()))
        return answers
