"""What each stage leaves in the store, on a whole tiny run."""

import json
from collections import Counter

import numpy as np
import pyarrow.parquet as pq
import pytest

import sumsift
from sumsift.corpus.row_files import read_rows
from sumsift.errors import InputError
from sumsift.language.encoder import Encoder
from sumsift.language.models import resolve_model
from sumsift.metrics.rouge import rouge
from sumsift.metrics.sample import Sample
from tests.support import tiny
from tests.support.runs import planned, run_here

JOB = (
    "select.methods=[cluster, random, full]",
    "finetune.steps=15",
    "finetune.validate_every_steps=5",
    "evaluate.baselines=[lead-3, untuned]",
    "evaluate.limit=18",
)


@pytest.fixture(scope="module")
def finished(tmp_path_factory, tiny_bart, tiny_bert):
    return run_here(tiny.write_job(tmp_path_factory.mktemp("run"), tiny_bart, tiny_bert), *JOB)


@pytest.fixture(scope="module")
def results(finished, tmp_path_factory):
    file = finished["report"].fetch("results.json", tmp_path_factory.mktemp("results"))
    return json.loads(file.read_text())


def test_subset_arms_get_equal_steps_and_full_sees_every_row(results):
    arms = [
        (arm["method"], arm["budget"], arm["steps"], arm["rows_seen"]) for arm in results["arms"]
    ]
    assert arms == [("cluster", 13, 15, 75), ("random", 13, 15, 75), ("full", None, 18, 90)]


def test_training_lowers_the_validation_loss_and_raises_rouge(finished, results, tmp_path):
    history = json.loads(
        finished["finetune full/seed1"].fetch("history.json", tmp_path).read_text()
    )
    assert list(history["validation"]) == ["5", "10", "15", "18"]
    assert history["validation"]["18"] < history["validation"]["5"]
    untuned = next(each for each in results["baselines"] if each["name"] == "untuned")
    assert results["arms"][-1]["metrics"]["rouge1"] > untuned["metrics"]["rouge1"]


def test_each_rows_summary_and_scores_are_kept(finished, results, tmp_path):
    test = {row.id: row for row in read_rows(finished["split"].fetch("test.parquet", tmp_path))}
    rows = pq.read_table(finished["report"].fetch("rows.parquet", tmp_path)).to_pylist()
    assert set(Counter(row["system"] for row in rows).values()) == {18}
    assert len({row["id"] for row in rows}) == 18
    for row in rows:
        [expected] = rouge([Sample(row["summary"], test[row["id"]].references)])
        assert row["rouge1"] == expected["rouge1"]
    lead = [row for row in rows if row["system"] == "lead-3"]
    assert max(row["summary"].count(".") for row in lead) == 3
    assert all(test[row["id"]].source.startswith(" ".join(row["summary"].split())) for row in lead)
    mean = np.mean([row["bertscore"] for row in lead])
    assert results["baselines"][0]["metrics"]["bertscore"] == pytest.approx(mean)


def test_a_manifest_says_what_made_it(finished):
    manifest = finished["finetune random/13/seed1"].manifest
    assert finished["select random/13/seed1"].manifest.key in manifest.inputs
    assert manifest.settings["training"]["batch_size"] == 5
    assert manifest.device_seconds > 0
    assert {"torch", "transformers", "sumsift"} <= manifest.versions.keys()
    assert {"model/config.json", "model/tokenizer.json"} <= manifest.files.keys()


def test_vectors_of_several_files_line_up_with_the_pool(job_file, tiny_bart, tmp_path):
    tiny.write_jsonl(tmp_path / "more.jsonl", tiny.pairs(70, seed=5))
    found = run_here(job_file, "corpus={train: [train.jsonl, more.jsonl]}", until="cluster")
    assert "validation and test held out" in found["split"].facts["note"]
    pool = list(read_rows(found["split"].fetch("train.parquet", tmp_path)))
    assert len(pool) < 160
    vectors = Encoder(resolve_model(str(tiny_bart))).vectors([row.documents for row in pool], 128)
    units = vectors.encoder / np.linalg.norm(vectors.encoder, axis=1, keepdims=True)
    cosines = units @ np.load(found["cluster"].fetch("centres.npy", tmp_path)).T
    clusters = pq.read_table(found["cluster"].fetch("clusters.parquet", tmp_path))
    assert clusters["id"].to_pylist() == [row.id for row in pool]
    np.testing.assert_allclose(clusters["similarity"], cosines.max(axis=1), atol=1e-5)


def test_an_interrupted_task_keeps_its_finished_shards(job_file, monkeypatch):
    vectors, shard_sizes = Encoder.vectors, []

    def second_call_fails(self, sources, *arguments):
        shard_sizes.append(len(sources))
        if len(shard_sizes) == 2:
            raise InterruptedError
        return vectors(self, sources, *arguments)

    monkeypatch.setattr(Encoder, "vectors", second_call_fails)
    with pytest.raises(InterruptedError):
        run_here(job_file, until="represent")
    assert len(run_here(job_file, until="represent")["embed"].names("vectors")) == 2
    assert shard_sizes == [64, 26, 26]
    assert not list(job_file.parent.glob("store/checkpoints/*"))


@pytest.mark.parametrize(("precision", "in_bf16"), [("auto", False), ("bf16", True)])
def test_summaries_are_written_at_the_precision_asked_for(
    job_file, monkeypatch, precision, in_bf16
):
    import torch

    from sumsift.summarizers.pretrained import PretrainedSummarizer

    generate, seen = PretrainedSummarizer.generate, set()

    def watched(*arguments):
        seen.add(torch.is_autocast_enabled("cpu"))
        return generate(*arguments)

    monkeypatch.setattr(PretrainedSummarizer, "generate", watched)
    job = ("select.methods=random", "evaluate.metrics=rouge", f"evaluate.precision={precision}")
    run_here(job_file, *job, until="evaluate")
    assert seen == {in_bf16}


def test_a_diverging_loss_stops_with_its_step_and_likely_cause(job_file):
    with pytest.raises(InputError, match=r"became nan at step \d.*learning_rate"):
        run_here(job_file, "select.methods=random", "finetune.learning_rate=1e30")


def test_earlier_reports_stay_beside_the_latest(job_file):
    for metrics in ("[rouge]", "[rouge, bertscore]", "[rouge]"):
        overrides = ["select.methods=random", f"evaluate.metrics={metrics}"]
        run_here(job_file, *overrides)
        outcome = sumsift.run(sumsift.load_job(job_file, overrides))
    assert outcome.computed == []
    run = job_file.parent / "store/runs/tiny"
    assert "bertscore" not in json.loads((run / "results.json").read_text())["arms"][0]["metrics"]
    assert len(list(run.glob("results-*.json"))) == len(list(run.glob("report-*.html"))) == 2


def test_a_file_that_changes_after_planning_is_not_stored_under_the_old_key(job_file):
    from sumsift.pipeline.events import ignore
    from sumsift.pipeline.execute import execute
    from sumsift.team import Team

    store, tasks = planned(job_file, until="prepare")
    tiny.write_jsonl(job_file.parent / "train.jsonl", tiny.pairs(3))
    with pytest.raises(InputError, match="has changed"):
        execute(tasks, store.location, ignore, Team())
    assert store.artifacts.find(tasks[0].key) is None
