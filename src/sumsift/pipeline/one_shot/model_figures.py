"""The figures of `inspect` that depend on a model: what a token limit cuts, and Pyramid."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from sumsift.corpus.rows import Row
from sumsift.errors import InputError
from sumsift.metrics.catalog import METRICS, MetricModels
from sumsift.metrics.sample import Sample
from sumsift.progress import Progress

_WORD_OR_MARK = re.compile(r"[^\W\u3040-\u30ff\u3400-\u9fff]+|\S")
_PYRAMID_BATCH_ROWS = 4


def token_counter(model: str | None) -> Callable[[str], int]:
    """Without a model it counts words and marks, which most tokenizers cut further."""
    if model is None:
        return lambda text: len(_WORD_OR_MARK.findall(text))
    # Not through transformers, which would load torch.
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    try:
        file = Path(model, "tokenizer.json")
        tokenizer = Tokenizer.from_file(
            str(file) if Path(model).is_dir() else hf_hub_download(model, file.name)
        )
    except Exception as error:  # tokenizers raises nothing narrower
        raise InputError(
            f"--tokenizer: {model} gave no tokenizer.json. Name a model on the Hugging Face hub, "
            "or a folder, that has one."
        ) from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return lambda text: len(tokenizer.encode(text))


def cut_percent(rows: Sequence[Row], count_tokens: Callable[[str], int], max_tokens: int) -> float:
    return 100 * fmean(count_tokens(row.source) > max_tokens for row in rows)


def corpus_pyramid(rows: Sequence[Row], model: str | None, progress: Progress) -> float:
    """The Pyramid metric with the source in the summary's place."""
    from sumsift.language.devices import best_device

    models = MetricModels(pyramid=model) if model else MetricModels()
    scorer = METRICS["pyramid"].load(models.resolve("pyramid"), best_device())
    scores: list[float] = []
    for start in range(0, len(rows), _PYRAMID_BATCH_ROWS):
        progress(start, len(rows))
        batch = rows[start : start + _PYRAMID_BATCH_ROWS]
        samples = [Sample(summary=row.source, references=row.references) for row in batch]
        scores += (each["pyramid"] for each in scorer(samples))
    return fmean(scores)
