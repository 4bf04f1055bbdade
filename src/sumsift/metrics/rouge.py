"""ROUGE F1 with stemming. On English, the values equal those of the rouge-score package."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from sumsift.language.sentences import split_sentences
from sumsift.language.words import stem, words
from sumsift.metrics.lcs import Subsequences
from sumsift.metrics.sample import Sample, Scores

_ASCII_WORD = re.compile(r"[a-z0-9]+")
_OTHER_SCRIPT_SHARE = 0.2


def rouge(samples: Sequence[Sample]) -> list[Scores]:
    """With several references, each variant takes its best."""
    return [_best(sample) for sample in samples]


def _best(sample: Sample) -> Scores:
    # rouge-score drops every letter but a to z, which leaves nothing of other scripts.
    any_script = any(map(_in_another_script, (sample.summary, *sample.references)))
    summary = _Text(sample.summary, any_script)
    scores = [_against(summary, _Text(each, any_script)) for each in sample.references]
    return {name: max(each[name] for each in scores) for name in scores[0]}


def _in_another_script(text: str) -> bool:
    """English with the odd accent or Greek letter is not."""
    if text.isascii():
        return False
    plain = [letter.isascii() for letter in text if letter.isalpha()]
    other = plain.count(False)
    return other > _OTHER_SCRIPT_SHARE * len(plain) and (other >= 3 or other == len(plain))


class _Text:
    def __init__(self, text: str, any_script: bool) -> None:
        # ROUGE-Lsum wants a sentence a line. Text that has lines is taken at its word.
        lines = text.split("\n") if "\n" in text.strip() else split_sentences(text)
        split = words if any_script else _ASCII_WORD.findall
        self.sentences = [list(map(stem, split(line.lower()))) for line in lines]
        self.tokens = [token for sentence in self.sentences for token in sentence]
        self.unigrams = Counter(self.tokens)
        self.bigrams = Counter(pairwise(self.tokens))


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
