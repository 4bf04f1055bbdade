from itertools import product

import pytest
import torch

from sumsift.summarizers.beam_search import beam_search
from sumsift.summarizers.settings import Decoding
from sumsift.summarizers.vocabulary import END, START

WORDS = (4, 5, 6)
ROWS = 6
# For each row, the next word's log probability given the word before last and the last.
TABLES = (2 * torch.randn(ROWS, 7, 7, 7, generator=torch.Generator().manual_seed(0))).log_softmax(3)


def search(**settings):
    def advance(state, written):
        scores = TABLES[state["row"], state["before"], written[:, -1]]
        return scores, {"row": state["row"], "before": written[:, -1]}

    rows = torch.arange(ROWS).repeat_interleave(settings["beams"])
    state = {"row": rows, "before": torch.full_like(rows, START)}
    return beam_search(advance, state, Decoding(**{"no_repeat_ngram": 0, **settings}))


@pytest.mark.parametrize("penalty", [0, 1, 2])
def test_a_beam_wide_enough_finds_the_best_of_all_summaries(penalty):
    def score(row, words):
        path = [START, START, *words]
        total = sum(TABLES[row, *path[at : at + 3]] for at in range(len(words)))
        return total / len(words) ** penalty

    ended = [[*words, END] for length in (1, 2) for words in product(WORDS, repeat=length)]
    every = ended + [list(words) for words in product(WORDS, repeat=3)]
    best = [max(every, key=lambda words: score(row, words)) for row in range(ROWS)]
    settings = {"min_tokens": 1, "max_tokens": 3, "length_penalty": penalty}
    assert search(beams=40, **settings) == best
    assert search(beams=1, **settings) != best


@pytest.mark.parametrize(("size", "length"), [(1, 3), (2, 5), (3, 9)])
def test_no_ngram_is_written_twice(size, length):
    def repeats(words):
        ngrams = [tuple(words[at : at + size]) for at in range(len(words) - size + 1)]
        return len(words) != length or len(set(ngrams)) < len(ngrams)

    settings = {"beams": 4, "min_tokens": length, "max_tokens": length}
    assert any(map(repeats, search(**settings)))
    assert not any(map(repeats, search(**settings, no_repeat_ngram=size)))
