"""From a model as a job names it to a summarizer."""

from collections.abc import Iterator
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

from sumsift.corpus.row_files import RowTable
from sumsift.corpus.rows import Row
from sumsift.errors import InputError
from sumsift.language.models import Model
from sumsift.summarizers.architectures import Architecture, Name
from sumsift.summarizers.base import Summarizer
from sumsift.summarizers.hi_map import HiMap
from sumsift.summarizers.pg_mmr import PgMmr
from sumsift.summarizers.pointer_generator import PointerGenerator
from sumsift.summarizers.settings import Regularization, TextSettings
from sumsift.summarizers.transformer import CopyTransformer, Transformer
from sumsift.summarizers.vocabulary import Vocabulary
from sumsift.summarizers.word_model import WEIGHTS, WordModel

_NETWORKS: dict[Name, type[WordModel]] = {
    "pointer-generator": PointerGenerator,
    "pg-mmr": PgMmr,
    "hi-map": HiMap,
    "transformer": Transformer,
    "copy-transformer": CopyTransformer,
}
_MOST_VOCABULARY_ROWS = 50_000


def load_summarizer(
    model: Model,
    text: TextSettings,
    regularization: Regularization | None = None,
    *,
    decode_as: Name | None = None,
) -> Summarizer:
    """`decode_as` loads the weights into another architecture that has the same layers."""
    architecture = Architecture.saved_as(model)
    if architecture is None:
        # Only here, as transformers takes seconds to import.
        from sumsift.summarizers.pretrained import PretrainedSummarizer

        return PretrainedSummarizer(model, text, regularization)
    folder, network = Path(model.name), _NETWORKS[decode_as or architecture.name]
    try:
        vocabulary = Vocabulary.load(folder)
        loaded = network(architecture, vocabulary, text, regularization or Regularization())
        loaded.load_state_dict(load_file(folder / WEIGHTS))
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise InputError(
            f"The model {folder} could not be loaded: {str(error).splitlines()[0]} "
            "Give the whole folder, as it was saved."
        ) from error
    return loaded


def starting_model(
    model: Architecture | Model, rows: RowTable, text: TextSettings, seed: int, folder: Path
) -> Model:
    """The model before training. An architecture's is saved in `folder`, with its words taken
    from `rows` and its weights from `seed`, so that every worker makes the same."""
    if isinstance(model, Model):
        return model
    if model.checkpoint:
        from sumsift.summarizers.longformer import from_checkpoint

        return from_checkpoint(model.shape, model.checkpoint, folder)
    vocabulary = Vocabulary.of(_evenly_spaced(rows), model.shape.vocabulary, text)
    torch.manual_seed(seed)
    if model.name == "longformer":
        from sumsift.summarizers.longformer import save_untrained

        save_untrained(model.shape, vocabulary, folder)
    else:
        _NETWORKS[model.name](model, vocabulary, text, Regularization()).save(folder)
    return Model(name=str(folder), revision=f"seed {seed}", seq2seq=True)


def _evenly_spaced(rows: RowTable) -> Iterator[Row]:
    count = min(len(rows), _MOST_VOCABULARY_ROWS)
    for number in range(count):
        yield from rows.take([number * len(rows) // count])
