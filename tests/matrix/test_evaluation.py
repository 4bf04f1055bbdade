import json

import pytest

import sumsift

REFERENCE = {
    "a": {"Method": ["CRF", "maximum entropy", "decision trees"], "Data": ["newswire articles"]},
    "b": {"Method": ["CRF"], "Data": []},
}
FOUND = {
    "a": {"Method": {"text": "Maximum entropy and CRFs"}, "Data": {"text": "newswire articles"}},
    "c": {"Method": {"text": "Not in the reference"}},
}


@pytest.fixture
def files(tmp_path):
    for name, cells in {"found": FOUND, "reference": REFERENCE}.items():
        (tmp_path / name).write_text(json.dumps({"cells": cells}))
    return tmp_path / "found", tmp_path / "reference"


def test_scores_worked_out_by_hand(cli, files):
    scores = json.loads(cli("score-matrix", *files, "--json").out)
    overall = scores["overall"]
    assert (overall["cells"], overall["empty"], scores["coverage"]) == (3, 1, "words")
    assert overall["automated_coverage_micro"] == pytest.approx(100 * (2 + 1 + 0) / 5)
    assert overall["automated_coverage_macro"] == pytest.approx(100 * (2 / 3 + 1 + 0) / 3)
    assert overall["rouge1"] == pytest.approx(100 * (2 * 3 / (4 + 5) + 1 + 0) / 3)
    assert scores["aspects"]["Data"]["rouge2"] == 100
    assert "automated coverage" in cli("score-matrix", *files).out


def test_a_passage_is_several_units(files):
    passage = "We train a neural tagger on tweets, and it beats the strongest baseline system."
    files[1].write_text(json.dumps({"cells": {"a": {"Method": passage}}}))
    files[0].write_text(
        json.dumps({"cells": {"a": {"Method": "Neural taggers trained on tweets"}}})
    )
    assert sumsift.score_matrix(*files).overall.automated_coverage_micro == 50


def test_a_matrix_is_its_own_perfect_reference(papers):
    matrix = sumsift.build_matrix(papers, ["Approach"], sumsift.MethodSettings(method="greedy"))
    assert sumsift.score_matrix(matrix, matrix).overall.figures == [100] * 5


@pytest.mark.parametrize(
    ("text", "message"),
    [("{", "line 1: this is not JSON"), ("[]", "is not a matrix"), ('{"cells": {}}', "in common")],
)
def test_a_wrong_file_is_refused(files, text, message):
    files[0].write_text(text)
    with pytest.raises(sumsift.InputError, match=message):
        sumsift.score_matrix(*files)


@pytest.mark.slow
def test_entailment_tells_a_claim_from_its_denial_where_words_cannot(files):
    texts = {"Said": "The tagger uses gazetteers.", "Denied": "The tagger never uses gazetteers."}
    files[0].write_text(json.dumps({"cells": {"a": texts}}))
    files[1].write_text(json.dumps({"cells": {"a": dict.fromkeys(texts, texts["Said"])}}))

    def coverage(judge):
        scores = sumsift.score_matrix(*files, coverage=judge)
        return [each.automated_coverage_micro for each in scores.aspects.values()]

    said, denied = coverage("entailment")
    assert coverage("words") == [100, 100]
    assert said > denied + 20
