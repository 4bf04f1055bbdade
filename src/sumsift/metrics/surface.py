"""What a summary looks like, apart from its quality: length, repetition and novelty."""

from collections.abc import Sequence

from sumsift.language.words import ngrams, words
from sumsift.metrics.sample import Sample, Scores


def surface(samples: Sequence[Sample]) -> list[Scores]:
    return [_describe(sample) for sample in samples]


def _describe(sample: Sample) -> Scores:
    summary, source = words(sample.summary), words(sample.source)
    trigrams = ngrams(summary, 3)
    return {
        "empty": not sample.summary.strip(),
        "summary_words": float(len(summary)),
        "repeated_3grams": _percent(len(trigrams) - len(set(trigrams)), len(trigrams)),
        **{f"novel_{n}grams": _novel(summary, source, n) for n in (1, 2, 3)},
    }


def _novel(summary: list[str], source: list[str], n: int) -> float:
    known, written = set(ngrams(source, n)), ngrams(summary, n)
    return _percent(sum(each not in known for each in written), len(written))


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0
