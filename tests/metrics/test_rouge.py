import random

import pytest
from rouge_score.rouge_scorer import RougeScorer

from sumsift.metrics.rouge import rouge
from sumsift.metrics.sample import Sample

PEER = RougeScorer(["rouge1", "rouge2", "rougeL", "rougeLsum"], use_stemmer=True)
WORDS = ["the", "a", "cats", "cat", "running", "runs", "U.S.", "it's", "3,000", "was", "Generously"]


def text(chance):
    lines = (chance.choices(WORDS, k=chance.randint(1, 12)) for _ in range(chance.randint(2, 4)))
    return "\n".join(map(" ".join, lines))


def test_values_equal_rouge_scores_with_one_reference_or_several():
    chance = random.Random(0)
    for _ in range(300):
        sample = Sample(text(chance), tuple(text(chance) for _ in range(chance.randint(1, 3))))
        expected = PEER.score_multi(sample.references, sample.summary)
        assert rouge([sample]) == [
            pytest.approx({name: 100 * score.fmeasure for name, score in expected.items()})
        ]


def test_text_without_lines_is_split_into_sentences_for_lsum():
    [scores] = rouge([Sample("Dogs bark. Cats purr.", ("Cats purr. Dogs bark.",))])
    assert (scores["rougeL"], scores["rougeLsum"]) == (50, 100)


def test_an_empty_summary_scores_zero():
    assert set(rouge([Sample("", ("Cats purr.",))])[0].values()) == {0}
