"""The bias analysis of whole tiny runs, in a report's section and side by side."""

import json
import re

import numpy as np
import pyarrow.parquet as pq
import pytest

import sumsift
from sumsift.errors import InputError
from sumsift.pipeline.plan import Plan
from sumsift.pipeline.stages.bias import gather_bias
from sumsift.pipeline.task import Ref
from sumsift.pipeline.work import Work
from sumsift.progress import unwatched
from sumsift.report.bias_section import render_bias
from sumsift.team import Team
from tests.support import tiny
from tests.support.runs import command, planned, run_here

MARKUP = "<script>alert(1)</script>"
PROXY = (
    "name=mmr",
    "represent={model: pg-mmr, epochs: 2, batch_size: 45, max_source_tokens: 16, engine: torch}",
    "cluster={space: embedding, k: 3, k_max: 4}",
)


def run(job_file, *overrides, until=None):
    """As `run_here`, with the plan stored as `sumsift run` stores it."""
    store, tasks = planned(job_file, *overrides)
    Plan.of(sumsift.load_job(job_file, overrides), tasks).publish(store)
    return run_here(job_file, *overrides, until=until)


def gathered(job_file, artifacts, root, *, with_text=True):
    keys = [each.manifest.key for each in artifacts.values()]
    refs = [Ref(key=key) for key in keys if key.startswith(("analyse", "select-cluster"))]
    work = Work(planned(job_file)[0], "test", Team(), unwatched, root)
    return gather_bias(work, refs, with_text=with_text)


@pytest.fixture(scope="module")
def shared_job(tmp_path_factory, tiny_bart, tiny_bert):
    job_file = tiny.write_job(tmp_path_factory.mktemp("bias"), tiny_bart, tiny_bert)
    rows = [{**row, "source": f"{row['source']} {MARKUP}"} for row in tiny.pairs(90)]
    tiny.write_jsonl(job_file.parent / "train.jsonl", rows)
    return job_file


@pytest.fixture(scope="module")
def artifacts(shared_job):
    return run(shared_job, *PROXY, until="select")


@pytest.fixture(scope="module")
def bias(shared_job, artifacts, tmp_path_factory):
    return gathered(shared_job, artifacts, tmp_path_factory.mktemp("work"))


@pytest.fixture(scope="module")
def section(bias):
    return render_bias(bias)


def test_each_planted_topic_is_a_cluster_told_by_its_own_words(bias):
    topics = {name: set(words.split()) for name, words in tiny.TOPICS.items()}
    told = [
        name
        for cluster in bias.spaces["embedding"].clusters
        for name, words in topics.items()
        if set(cluster.words[:4]) <= words and cluster.nearest[0].split()[1] in words
    ]
    assert sorted(told) == sorted(topics)


def test_the_overlap_adds_up_to_each_spaces_cluster_sizes(bias, artifacts):
    assert np.sum(bias.overlap, axis=1).tolist() == artifacts["cluster"].facts["sizes"]
    assert np.sum(bias.overlap, axis=0).tolist() == artifacts["cluster for analysis"].facts["sizes"]


def test_each_epochs_figures_come_from_that_epochs_vectors(bias, artifacts, tmp_path):
    exports = (artifacts["export earlier epochs"], artifacts["export last epoch"])
    for summary, export in zip(bias.epochs, exports, strict=True):
        table = pq.read_table(export.fetch_folder(f"epoch-00{summary.epoch}", tmp_path))
        units = np.array([row / np.linalg.norm(row) for row in table["encoder"].to_pylist()])
        cosine = (units @ units.T)[~np.eye(len(units), dtype=bool)].mean()
        assert summary.spaces["encoder"].mean_cosine == pytest.approx(cosine, abs=1e-5)
        assert summary.loss == pytest.approx(np.mean(table["loss"].to_pylist()))


def test_the_chosen_rows_are_marked_evenly_along_their_cluster(bias):
    chosen = bias.chosen
    assert (chosen.space, sorted(chosen.counts)) == ("embedding", [4, 4, 5])
    assert len(chosen.marks) == chosen.counts[chosen.cluster]
    assert set(chosen.marks) <= set(chosen.curve)
    assert sorted(chosen.curve, key=lambda point: point[1]) == chosen.curve
    assert np.ptp(np.diff([place for place, _ in chosen.marks])) <= 1


@pytest.mark.slow
def test_the_section_draws_every_figure_and_keeps_text_as_text(section):
    assert section.count("<img ") == 2 + 2 + 2 + 1 + 4
    assert "the very vectors of pointer-generator" in section
    assert "&lt;script&gt;" in section
    assert "<script" not in section


def test_without_text_no_word_of_the_corpus_is_left(shared_job, artifacts, bias, tmp_path):
    bare = gathered(shared_job, artifacts, tmp_path, with_text=False)
    corpus_words = re.compile(rf"\b({'|'.join(' '.join(tiny.TOPICS.values()).split())})\b")
    assert corpus_words.search(bias.model_dump_json())
    assert not corpus_words.search(bare.model_dump_json())
    assert len(bias.model_dump_json()) < 8_000


@pytest.mark.slow
@pytest.mark.parametrize("rows", [1, 9])
def test_a_pool_of_one_or_of_identical_rows_still_has_a_section(job_file, rows, tmp_path):
    tiny.write_jsonl(job_file.parent / "train.jsonl", tiny.pairs(1) * rows)
    artifacts = run_here(job_file, "select.budgets=1", until="select")
    assert "0.0 / 0.0" in render_bias(gathered(job_file, artifacts, tmp_path))


@pytest.mark.slow
def test_runs_are_laid_side_by_side(shared_job, artifacts, tmp_path):
    finished = run(shared_job, "select.methods=cluster", "evaluate.metrics=rouge")
    runs, page = (shared_job, shared_job.parent / "store/runs/mmr"), tmp_path / "new/page.html"
    done = command("compare", *runs, "--out", page, "--json")
    frozen, proxy = json.loads(done.stdout)["runs"]
    results = json.loads(finished["report"].fetch("results.json", tmp_path).read_text())
    [arm] = results["arms"]
    assert sum(results["bias"]["chosen"]["counts"]) == arm["rows"]
    assert frozen["arms"][0]["metrics"] == arm["metrics"]
    assert (proxy["name"], proxy["arms"], len(proxy["bias"]["epochs"])) == ("mmr", [], 2)
    assert page.read_text().count("<img ") == 7 + 2 * 6
    assert "alert" not in page.read_text() + done.stdout


def test_what_cannot_be_compared_is_refused(job_file):
    with pytest.raises(InputError, match=r"No run has left its plan in .*runs/tiny"):
        sumsift.compare_runs([job_file])
    with pytest.raises(InputError, match="Give a job file, or STORE/runs/NAME"):
        sumsift.compare_runs([job_file.parent])
    with pytest.raises(InputError, match=r"ends in \.html"):
        sumsift.compare_runs([job_file], out=job_file)
    run(job_file, until="prepare")
    with pytest.raises(InputError, match="no bias analysis"):
        sumsift.compare_runs([job_file])
