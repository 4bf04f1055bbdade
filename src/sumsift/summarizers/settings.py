"""How a summarizer reads its rows, and how it writes."""

from typing import Self

from pydantic import Field, model_validator

from sumsift.settings import Settings


class TextSettings(Settings):
    max_source_tokens: int = Field(512, ge=8)
    """A longer source is cut. Its documents share the tokens evenly."""
    max_summary_tokens: int = Field(128, ge=4)
    """A longer reference is cut for training."""


class Regularization(Settings):
    dropout: float | None = Field(None, ge=0, lt=1)
    """Replaces every dropout rate of the model. By default it keeps its own."""
    label_smoothing: float = Field(0.0, ge=0, lt=1)
    """Applies to the training loss, never to the validation loss."""


class Decoding(Settings):
    beams: int = Field(4, ge=1)
    """1 is greedy decoding."""
    min_tokens: int = Field(0, ge=0)
    """The shortest summary that may be written."""
    max_tokens: int = Field(128, ge=1)
    """The longest summary that may be written."""
    length_penalty: float = 1.0
    """A beam's log probability is divided by its length to this power."""
    no_repeat_ngram: int = Field(3, ge=0)
    """No run of this many tokens is written twice. 0 allows any."""

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        if self.min_tokens > self.max_tokens:
            raise ValueError(
                f"min_tokens ({self.min_tokens}) is above max_tokens ({self.max_tokens})"
            )
        return self
