"""What a run makes of its corpus, up to the end of the prepare stage."""

import numpy as np
import pytest

from sumsift.corpus.row_files import read_rows
from sumsift.errors import InputError
from tests.corpus.support import save
from tests.support import tiny
from tests.support.runs import run_here


def prepared(folder, corpus, *overrides):
    job = folder / "job.yaml"
    job.write_text(f"store: store\ncorpus: {corpus}\nselect: {{methods: [random]}}\n")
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


def test_a_job_reads_a_folders_splits_from_anywhere(tmp_path, tiny_models, published):
    served, rows = tmp_path / "served", tiny.pairs(40)
    save(served / "train-0.csv", [*rows[:20], rows[0] | {"summary": ""}])
    save(served / "train-1.parquet", rows[20:30])
    save(served / "val.source", "a\nb\n")
    save(served / "val.target", "c\nd\n")
    save(served / "test.jsonl.zst", rows[30:])
    found = prepared(tmp_path, f"{{train: '{published()}'}}", *tiny_models)
    facts = found["split"].facts
    assert (facts["rows"], facts["skipped_rows"]) == ({"train": 30, "validation": 2, "test": 10}, 1)
    assert "1 empty or broken row left out" in facts["note"]
    listing = found["read train-0.csv"].fetch("skipped.csv", tmp_path).read_text()
    assert listing.splitlines()[1:] == ["train-0.csv,line 22,'summary' is empty"]


def test_a_job_reads_a_signed_address(tmp_path, tiny_models, web):
    save(tmp_path / "served/a.csv", tiny.pairs(60))
    found = prepared(tmp_path, f"{{train: '{web.url}/a.csv?key=1'}}", *tiny_models)
    assert found["read a.csv"].facts["rows"] == 60


@pytest.mark.parametrize("location", ["stories", "'stories/*.story'"])
def test_a_heap_of_stories_is_one_task_that_notices_a_change(tmp_path, tiny_models, location):
    for row in tiny.pairs(300):
        story = f"{row['source']}\n\n@highlight\n\n{row['summary']}"
        last = save(tmp_path / f"stories/{row['id']}.story", story)
    before = prepared(tmp_path, f"{{train: {location}}}", *tiny_models)
    assert [each.facts["rows"] for title, each in before.items() if title != "split"] == [300]
    assert len(list((tmp_path / "store/digests").iterdir())) < 10
    save(last, "Other news.\n@highlight\nNews.")
    after = prepared(tmp_path, f"{{train: {location}}}", *tiny_models)
    assert after["split"].manifest.key != before["split"].manifest.key


def test_a_change_to_the_summaries_of_a_pair_is_noticed(tmp_path, tiny_models):
    save(tmp_path / "a.src", "a\nb\nc\nd\n")
    keys = set()
    for summaries in ("w\nx\ny\nz\n", "w\nx\ny\nZ\n"):
        save(tmp_path / "a.tgt", summaries)
        keys.add(prepared(tmp_path, "{train: a.src}", *tiny_models)["read a.src"].manifest.key)
    assert len(keys) == 2


def test_links_to_a_pair_are_read_by_their_own_names(tmp_path, tiny_models):
    (tmp_path / "a.src").symlink_to(save(tmp_path / "blobs/1", "a\nb\nc\nd\n"))
    (tmp_path / "a.tgt").symlink_to(save(tmp_path / "blobs/2", "w\nx\ny\nz\n"))
    assert prepared(tmp_path, "{train: a.src}", *tiny_models)["read a.src"].facts["rows"] == 4
