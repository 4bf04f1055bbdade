"""ROUGE F1 with stemming. The values equal those of the rouge-score package."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from nltk.stem.porter import PorterStemmer

from sumsift.language.sentences import split_sentences
from sumsift.metrics.lcs import Subsequences
from sumsift.metrics.sample import Sample, Scores

_WORD = re.compile(r"[a-z0-9]+")
_STEMMER = PorterStemmer()


def rouge(samples: Sequence[Sample]) -> list[Scores]:
    """With several references, each variant takes its best."""
    return [_best(_Text(sample.summary), sample.references) for sample in samples]


class _Text:
    def __init__(self, text: str) -> None:
        # ROUGE-Lsum wants a sentence a line. Text that has lines is taken at its word.
        lines = text.split("\n") if "\n" in text.strip() else split_sentences(text)
        self.sentences = [[_stem(word) for word in _WORD.findall(line.lower())] for line in lines]
        self.tokens = [token for sentence in self.sentences for token in sentence]
        self.unigrams = Counter(self.tokens)
        self.bigrams = Counter(pairwise(self.tokens))


@lru_cache(maxsize=1 << 18)
def _stem(word: str) -> str:
    return str(_STEMMER.stem(word)) if len(word) > 3 else word


def _best(summary: _Text, references: Sequence[str]) -> Scores:
    scores = [_against(summary, _Text(reference)) for reference in references]
    return {name: max(each[name] for each in scores) for name in scores[0]}


def _against(summary: _Text, reference: _Text) -> Scores:
    tokens = len(summary.tokens) + len(reference.tokens)
    bigrams = summary.bigrams.total() + reference.bigrams.total()
    return {
        "rouge1": _f1((summary.unigrams & reference.unigrams).total(), tokens),
        "rouge2": _f1((summary.bigrams & reference.bigrams).total(), bigrams),
        "rougeL": _f1(Subsequences(reference.tokens).length(summary.tokens), tokens),
        "rougeLsum": _f1(_union_hits(summary, reference), tokens),
    }


def _union_hits(summary: _Text, reference: _Text) -> int:
    """Reference tokens in a longest subsequence with any summary sentence, none counted twice."""
    hits: Counter[str] = Counter()
    for sentence in reference.sentences:
        subsequences = Subsequences(sentence)
        union = {place for other in summary.sentences for place in subsequences.positions(other)}
        hits.update(sentence[place] for place in union)
    return (hits & summary.unigrams).total()


def _f1(hits: int, both_lengths: int) -> float:
    return 200 * hits / both_lengths if hits else 0.0
