"""Writing a question to which a given span of a sentence is the answer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from sumsift.language.devices import default_batch_tokens, judging_dtype
from sumsift.language.models import Model
from sumsift.language.tokens import batches_by_length, encode_sources, padded

_PROMPT = '{sentence}\n\nWrite a question about the text above to which the answer is "{answer}".'
_LONGEST_QUESTION_TOKENS = 32
_LONGEST_PROMPT_TOKENS = 256

_ARTICLE = re.compile(r"\b(?:an?|the|his|her|its|their|this|some) $", re.IGNORECASE)
_TIME = re.compile(
    r"\b(?:1\d{3}|20\d\d|\w+day|tomorrow|tonight|january|february|march|april|june|july|august|"
    r"september|october|november|december)\b",
    re.IGNORECASE,
)


class Span(NamedTuple):
    sentence: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.sentence[self.start : self.end]

    def gap_question(self) -> str:
        """The sentence with a question word in the span's place: clumsy, but always on target."""
        if _TIME.search(self.text):
            word = "when"
        elif any(character.isdigit() for character in self.text):
            word = "how many"
        else:
            word = "who or what"
        before = _ARTICLE.sub("", self.sentence[: self.start])
        return f"{before}{word}{self.sentence[self.end :]}".rstrip(".!? ") + "?"


class Asker:
    """A seq2seq model that follows instructions."""

    def __init__(self, model: Model, device: str = "cpu") -> None:
        network = model.load(AutoModelForSeq2SeqLM, dtype=judging_dtype(device))
        self._network, self._device = network.to(device).eval(), device
        self._tokenizer = model.load(AutoTokenizer)
        self._window = min(_LONGEST_PROMPT_TOKENS, model.max_tokens or _LONGEST_PROMPT_TOKENS)

    @torch.inference_mode()
    def __call__(self, spans: Sequence[Span]) -> list[str]:
        if not spans:
            return []
        prompts = [[_PROMPT.format(sentence=span.sentence, answer=span.text)] for span in spans]
        ids = encode_sources(self._tokenizer, prompts, self._window)
        questions: dict[int, str] = {}
        for batch in batches_by_length(list(map(len, ids)), default_batch_tokens(self._device)):
            inputs, mask = padded(
                [ids[at] for at in batch], self._tokenizer.pad_token_id, self._device
            )
            written = self._network.generate(
                input_ids=inputs,
                attention_mask=mask.long(),
                do_sample=False,
                num_beams=1,
                max_new_tokens=_LONGEST_QUESTION_TOKENS,
            )
            texts = self._tokenizer.batch_decode(written, skip_special_tokens=True)
            questions.update(zip(batch, texts, strict=True))
        return [questions[at].strip() for at in range(len(spans))]
