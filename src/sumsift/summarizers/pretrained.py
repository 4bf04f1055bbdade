"""Any Hugging Face seq2seq model as a summarizer."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import (
    AutoConfig,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    DynamicCache,
    EncoderDecoderCache,
)
from transformers.models.led.modeling_led import LEDEncoderBaseModelOutput

from sumsift.corpus.rows import Row
from sumsift.language.models import Model
from sumsift.language.tokens import encode_sources, padded
from sumsift.language.windowed import is_windowed, windowed_states
from sumsift.summarizers.base import Example, Summarizer, Trace
from sumsift.summarizers.settings import Decoding, Regularization, TextSettings

_IGNORED_LABEL = -100


class _BeamCache(EncoderDecoderCache):
    def reorder_cache(self, beam_idx: torch.Tensor) -> None:
        """A row's beams share its source, so that half, by far the larger, need not be copied."""
        self.self_attention_cache.reorder_cache(beam_idx)


class PretrainedSummarizer(Summarizer):
    def __init__(
        self, model: Model, text: TextSettings, regularization: Regularization | None = None
    ) -> None:
        super().__init__()
        self._text = text
        self._regularization = regularization or Regularization()
        config = _with_dropout(model.load(AutoConfig), self._regularization.dropout)
        self.network = model.load(AutoModelForSeq2SeqLM, config=config, dtype=torch.float32)
        _spare_embedding_gradients(self.network)
        self._tokenizer = model.load(AutoTokenizer)
        # T5 expects "summarize: " before the source, and says so in its config.
        tasks = getattr(config, "task_specific_params", None) or {}
        self._prefix = tasks.get("summarization", {}).get("prefix", "")

    def encode(self, rows: Sequence[Row]) -> list[Example]:
        documents = [row.documents for row in rows]
        sources = encode_sources(
            self._tokenizer, documents, self._text.max_source_tokens, self._prefix
        )
        targets = self._tokenizer(
            text_target=[row.summary for row in rows],
            truncation=True,
            max_length=self._text.max_summary_tokens,
        )["input_ids"]
        return [Example(*pair) for pair in zip(sources, targets, strict=True)]

    def trace(self, examples: Sequence[Example]) -> Trace:
        labels, _ = padded([example.target for example in examples], _IGNORED_LABEL, self.device)
        inputs = self._inputs(examples)
        output = self.network(
            **inputs, decoder_input_ids=self._decoder_inputs(labels), use_cache=False
        )
        losses = torch.nn.functional.cross_entropy(
            output.logits.float().flatten(end_dim=1),
            labels.flatten(),
            ignore_index=_IGNORED_LABEL,
            label_smoothing=self._regularization.label_smoothing if self.training else 0.0,
            reduction="none",
        )
        return Trace(
            inputs["input_ids"],
            inputs["attention_mask"].bool(),
            output.encoder_last_hidden_state,
            losses.view_as(labels).sum(dim=1),
        )

    def embed(self, ids: torch.Tensor) -> torch.Tensor:
        embedded: torch.Tensor = self.network.get_encoder().get_input_embeddings()(ids)
        return embedded

    def generate(self, examples: Sequence[Example], decoding: Decoding) -> list[str]:
        # Every choice is spelt out, so that no checkpoint's own defaults give it an edge.
        written = self.network.generate(
            **self._inputs(examples),
            cache=_BeamCache(DynamicCache(), DynamicCache()),
            use_cache=True,
            cache_implementation=None,
            do_sample=False,
            num_beams=decoding.beams,
            min_length=0,
            min_new_tokens=decoding.min_tokens,
            max_new_tokens=decoding.max_tokens,
            length_penalty=decoding.length_penalty,
            no_repeat_ngram_size=decoding.no_repeat_ngram,
            repetition_penalty=1.0,
            early_stopping=decoding.beams > 1,
        )
        texts = self._tokenizer.batch_decode(written, skip_special_tokens=True)
        return [text.strip() for text in texts]

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)

    def _inputs(self, examples: Sequence[Example]) -> dict[str, Any]:
        sources = [example.source for example in examples]
        ids, mask = padded(sources, self._tokenizer.pad_token_id, self.device)
        inputs: dict[str, Any] = {"input_ids": ids, "attention_mask": mask.long()}
        if is_windowed(self.network):
            states = windowed_states(self.network.get_encoder(), ids, mask)
            inputs["encoder_outputs"] = LEDEncoderBaseModelOutput(last_hidden_state=states)
        return inputs

    def _decoder_inputs(self, labels: torch.Tensor) -> torch.Tensor:
        if hasattr(self.network, "prepare_decoder_input_ids_from_labels"):
            shifted: torch.Tensor = self.network.prepare_decoder_input_ids_from_labels(
                labels=labels
            )
            return shifted
        shifted = labels.roll(1, dims=1)
        shifted[:, 0] = self.network.config.decoder_start_token_id
        return shifted.masked_fill(shifted == _IGNORED_LABEL, self._tokenizer.pad_token_id)


def _spare_embedding_gradients(network: Any) -> None:
    """A look-up would fill a gradient of the whole vocabulary's size in every pass. Where the
    output layer shares its matrix, a sparse one is added to that layer's, and the sum is dense."""
    shared = network.get_output_embeddings().weight
    for module in network.modules():
        if isinstance(module, torch.nn.Embedding) and module.weight is shared:
            module.sparse = True


def _with_dropout(config: Any, dropout: float | None) -> Any:
    for name, value in config.to_dict().items():
        if name.endswith("layerdrop"):
            # Workers that skip different layers would wait for each other's gradients for ever.
            setattr(config, name, 0.0)
        elif dropout is not None and "dropout" in name and isinstance(value, int | float):
            setattr(config, name, dropout)
    return config
