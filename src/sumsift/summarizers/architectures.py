"""The six architectures: their names, their sizes, and the settings they train well with."""

import json
from pathlib import Path
from typing import Literal, Self, get_args

from sumsift.documents import refuse_newer
from sumsift.language.models import Model
from sumsift.settings import Settings

Name = Literal[
    "pointer-generator", "pg-mmr", "hi-map", "transformer", "copy-transformer", "longformer"
]
NAMES: tuple[Name, ...] = get_args(Name)
Size = Literal["tiny", "published"]

CONFIG = "config.json"
LONGFORMER_SUMMARY_POSITIONS = 1024

_FORMAT = 1


class Shape(Settings):
    """A field that an architecture has no use for is 0."""

    vocabulary: int
    embedding: int
    encoder: int
    """The width of the encoder's output. Each direction of a BiLSTM gives half."""
    decoder: int
    dropout: float = 0.0
    layers: int = 0
    heads: int = 0
    feed_forward: int = 0
    window: int = 0
    """The tokens that a token attends to, on both sides together."""
    positions: int = 0


def _attentional(vocabulary: int, width: int, **rest: float) -> Shape:
    widths = dict.fromkeys(("embedding", "encoder", "decoder"), width)
    return Shape.model_validate(
        {"vocabulary": vocabulary, "feed_forward": 4 * width, **widths, **rest}
    )


_TINY_LSTM = Shape(vocabulary=4_000, embedding=64, encoder=128, decoder=64)
_POINTER: dict[Size, Shape] = {
    "tiny": _TINY_LSTM,
    "published": Shape(vocabulary=50_000, embedding=128, encoder=512, decoder=256),
}
_TRANSFORMER: dict[Size, Shape] = {
    "tiny": _attentional(4_000, 64, layers=2, heads=4, dropout=0.1),
    "published": _attentional(50_000, 512, layers=4, heads=8, dropout=0.2),
}
_SHAPES: dict[Name, dict[Size, Shape]] = {
    "pointer-generator": _POINTER,
    "pg-mmr": _POINTER,
    "hi-map": {
        "tiny": _TINY_LSTM,
        "published": Shape(vocabulary=50_000, embedding=128, encoder=512, decoder=512),
    },
    "transformer": _TRANSFORMER,
    "copy-transformer": _TRANSFORMER,
    "longformer": {
        "tiny": _attentional(4_000, 64, layers=2, heads=4, dropout=0.1, window=32, positions=4096),
        "published": _attentional(
            50_000, 768, layers=6, heads=12, dropout=0.1, window=1024, positions=16_384
        ),
    },
}


class Architecture(Settings):
    name: Name
    shape: Shape
    checkpoint: Model | None = None
    """The BART or LED model that a Longformer starts from."""

    @classmethod
    def sized(cls, name: Name, size: Size, checkpoint: Model | None = None) -> Self:
        return cls(name=name, shape=_SHAPES[name][size], checkpoint=checkpoint)

    @classmethod
    def saved_as(cls, model: Model) -> Self | None:
        """What a folder holds, if it is one of our own networks and not one of transformers'."""
        config = Path(model.name, CONFIG)
        saved = json.loads(config.read_bytes()).get("sumsift") if config.is_file() else None
        if not saved:
            return None
        refuse_newer("model", saved.pop("format", _FORMAT), _FORMAT, str(config))
        return cls.model_validate(saved)

    def save(self, folder: Path) -> None:
        ours = {"format": _FORMAT, **self.model_dump(exclude_none=True)}
        config = {"is_encoder_decoder": True, "sumsift": ours}
        (folder / CONFIG).write_text(json.dumps(config, indent=2))


def recipe(name: Name, size: Size, *, pretrained: bool) -> dict[str, float]:
    """The job settings that suit an architecture better than those for fine-tuning BART.

    Lengths, clipping and smoothing are the published ones. The rates are for AdamW.
    """
    lstm_rate, attention_rate = (5e-3, 3e-3) if size == "tiny" else (1e-3, 3e-4)
    multi_news = {"max_source_tokens": 500, "max_summary_tokens": 300}
    match name:
        case "pointer-generator" | "pg-mmr":
            lengths = {"max_source_tokens": 400, "max_summary_tokens": 100}
            return {**lengths, "learning_rate": lstm_rate, "max_gradient_norm": 2}
        case "hi-map":
            return {**multi_news, "learning_rate": lstm_rate, "max_gradient_norm": 4}
        case "transformer" | "copy-transformer":
            return {**multi_news, "learning_rate": attention_rate, "label_smoothing": 0.1}
        case "longformer":
            lengths = {"max_source_tokens": 4096, "max_summary_tokens": 256}
            return {**lengths, "learning_rate": 3e-5 if pretrained else attention_rate}
