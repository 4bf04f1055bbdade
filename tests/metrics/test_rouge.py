import random

import pytest
from rouge_score.rouge_scorer import RougeScorer

from sumsift.metrics.rouge import rouge
from sumsift.metrics.sample import Sample

PEER = RougeScorer(["rouge1", "rouge2", "rougeL", "rougeLsum"], use_stemmer=True)
WORDS = [
    "the",
    "a",
    "cats",
    "cat",
    "running",
    "runs",
    "U.S.",
    "it's",
    "3,000",
    "was",
    "Generously",
    "café",
]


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


@pytest.mark.parametrize(
    "text", ["今天下雨。明天晴。", "Кошка спит дома", "मौसम अच्छा है", "วันนี้ฝนตก"]
)
def test_other_scripts_are_scored_too(text):
    same, part, other = rouge([Sample(each, (text,)) for each in (text, text[:5], "ελληνικά")])
    assert set(same.values()) == {100}
    assert 0 < part["rouge1"] < 100
    assert other["rouge1"] == 0


def test_english_with_a_foreign_letter_is_still_scored_as_rouge_score_does():
    summary, reference = "Beyoncé sang with α = 2", "Beyonc sang"
    expected = 100 * PEER.score(reference, summary)["rouge1"].fmeasure
    assert rouge([Sample(summary, (reference,))])[0]["rouge1"] == pytest.approx(expected)
