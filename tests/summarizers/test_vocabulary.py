from collections import Counter

import pytest

from sumsift.corpus.rows import Row
from sumsift.summarizers.mmr import _common_length
from sumsift.summarizers.settings import TextSettings
from sumsift.summarizers.vocabulary import END, UNKNOWN, Vocabulary


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Zoë didn’t pay $5.", "zoë didn’t pay $ 5 ."),
        ("</s>", "< / s >"),
        ("港のferry", "港 の ferry"),
        ("नमस्ते दुनिया।", "नमस्ते दुनिया ।"),
    ],
)
def test_words_in_several_scripts(text, words):
    assert Vocabulary([]).split(text) == words.split()


def test_an_unknown_word_can_be_copied_only_if_the_source_has_it():
    vocabulary, row = Vocabulary(["met", "."]), Row(("Ann met Bo. Ann",), ("Bo met Cy.",))
    example = vocabulary.example(row, TextSettings(), copies=True)
    assert (example.source, example.sentences) == ([6, 4, 7, 5, 6], [0, 0, 0, 0, 1])
    assert example.target == [7, 4, UNKNOWN, 5, END]
    assert vocabulary.text(example.source, example.unknown_words) == "ann met bo. ann"
    assert vocabulary.example(row, TextSettings(), copies=False).target[0] == UNKNOWN


def test_documents_share_the_words_and_their_sentences_are_numbered_on():
    row = Row(("iron " * 50 + ". Cut off.", "pear pear", "tide " * 50), ("",))
    example = Vocabulary([]).example(row, TextSettings(max_source_tokens=22), copies=True)
    assert Counter(example.sentences) == {0: 10, 1: 2, 2: 10}
    assert example.unknown_words == ("iron", "pear", "tide")


@pytest.mark.parametrize(
    ("first", "second", "length"), [("ABCBDAB", "BDCABA", 4), ("AAAA", "AA", 2), ("AB", "", 0)]
)
def test_redundancy_counts_the_longest_common_subsequence(first, second, length):
    assert _common_length(first, second) == length
