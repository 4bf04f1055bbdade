"""What a run makes of its corpus, up to the end of the prepare stage."""

import numpy as np
import pytest

from sumsift.corpus.row_files import read_rows
from sumsift.errors import InputError
from tests.support import tiny
from tests.support.runs import run_here


def prepared(folder, corpus, *overrides):
    job = folder / "job.yaml"
    job.write_text(f"corpus: {corpus}\nselect: {{methods: [random]}}\n")
    return run_here(job, *overrides, until="prepare")


@pytest.fixture
def leaky(tmp_path, tiny_models):
    train = tiny.pairs(40)
    retyped = {"source": train[3]["source"].upper().replace(".", " !"), "summary": "Another."}
    tiny.write_jsonl(tmp_path / "train.jsonl", [*train, train[7]])
    tiny.write_jsonl(tmp_path / "test.jsonl", [retyped, train[7], *tiny.pairs(5, seed=2)])
    tiny.write_jsonl(tmp_path / "val.jsonl", tiny.pairs(5, seed=1))
    corpus = "{train: train.jsonl, validation: val.jsonl, test: test.jsonl}"
    return lambda *overrides: prepared(tmp_path, corpus, *tiny_models, *overrides)["split"]


def test_rows_whose_source_is_in_test_leave_the_pool(leaky, tmp_path):
    split = leaky()
    assert split.facts["rows"] == {"train": 38, "validation": 5, "test": 7}
    assert split.facts["leaked_rows"] == 3
    assert "3 leaked rows" in split.facts["note"]
    assert np.flatnonzero(~np.load(split.fetch("in_pool.npy", tmp_path))).tolist() == [3, 7, 40]
    words = [len(row.source.split()) for row in read_rows(split.fetch("train.parquet", tmp_path))]
    assert split.facts["statistics"]["mean_source_words"] == pytest.approx(np.mean(words))


def test_leaks_stay_on_request_and_the_note_says_so(leaky):
    facts = leaky("corpus.keep_leaks=true").facts
    assert (facts["rows"]["train"], facts["leaked_rows"]) == (41, 0)
    assert "kept in train" in facts["note"]


def test_a_test_set_that_is_the_training_set_is_refused(leaky):
    with pytest.raises(InputError, match="none to train on"):
        leaky("corpus.test=train.jsonl")
