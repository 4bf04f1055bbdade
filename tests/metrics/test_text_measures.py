import pytest

from sumsift.language.evidence import Evidence, statements
from sumsift.metrics.content_units import content_units
from sumsift.metrics.sample import Sample
from sumsift.metrics.surface import surface


def test_length_repetition_and_novelty():
    [found, empty] = surface([Sample("a b c a b c d", source="A b c."), Sample(" ", source="a")])
    assert found == {
        "empty": False,
        "summary_words": 7,
        "repeated_3grams": 20,
        "novel_1grams": pytest.approx(100 / 7),
        "novel_2grams": pytest.approx(100 / 3),
        "novel_3grams": 60,
    }
    assert empty["empty"]


def test_a_reference_comes_apart_at_its_clauses():
    reference = (
        "The storm closed the harbour , but ferries resumed service at dawn . Nobody was hurt ."
    )
    assert content_units(reference) == [
        "The storm closed the harbour",
        "ferries resumed service at dawn",
        "Nobody was hurt",
    ]


def test_a_passage_covers_the_whole_claim_in_the_texts_order():
    text = "Ann bought a boat. " + "The boat is red. " * 3 + "It rained. She sailed to Crete."
    passage = Evidence(text).passage("Ann sailed a boat to Crete", most_words=8)
    assert passage == "Ann bought a boat. She sailed to Crete."


def test_text_without_punctuation_is_cut_into_pieces_and_loses_no_word():
    pieces = statements("word " * 1000)
    assert max(len(piece.split()) for piece in pieces) <= 80
    assert sum(len(piece.split()) for piece in pieces) == 1000
