"""In processes of their own, as the hub's client reads its variables once."""

import os
import shutil
import subprocess
import sys

import pytest

import sumsift
from sumsift.pipeline.fetching import models_of
from tests.support.model_hub import COMMIT, model_hub
from tests.support.needs import ROOT
from tests.support.runs import command

MODELS = {
    "represent.model": "tiny/encoder",
    "finetune.model": "tiny/bart",
    "evaluate.baselines": "tiny/baseline",
    "evaluate.models.bertscore": "tiny/judge",
}
OVERRIDES = [f"{setting}={name}" for setting, name in MODELS.items()]
OPTIONS = [f"--set={override}" for override in OVERRIDES]
WHOLE_JOB = "import sys; from tests.support.runs import run_here; print(*run_here(*sys.argv[1:]))"


@pytest.mark.slow
def test_a_whole_job_runs_offline_from_what_was_fetched(job_file, tiny_bart, tiny_bert, tmp_path):
    for name, model in {
        "encoder": tiny_bert,
        "judge": tiny_bert,
        "bart": tiny_bart,
        "baseline": tiny_bart,
    }.items():
        shutil.copytree(model, tmp_path / "hub" / name)
    (tmp_path / "hub/bart/tf_model.h5").write_text("the same weights, for another framework")
    outside = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    fetched, carried = tmp_path / "fetched", tmp_path / "carried"
    with model_hub(tmp_path / "hub") as hub:
        outside |= {"HF_ENDPOINT": hub.url, "HF_HUB_DISABLE_TELEMETRY": "1"}
        online = outside | {"HF_HOME": str(tmp_path / "online")}
        # From this side of the air gap, neither the store nor the corpus is in reach.
        away = ("--set=store=/absent/store", "--set=corpus.train=/absent/train.jsonl")
        fetch = command("fetch", job_file, *OPTIONS, *away, f"--to={fetched}", env=online)
        assert fetch.returncode == 0, fetch.stderr
        assert {*fetch.stdout.splitlines()[:-1]} == {f"{it} {COMMIT}" for it in MODELS.values()}
        assert not [file for file in fetched.rglob("*") if file.is_symlink() or "h5" in file.name]

        fetched.rename(carried)
        hub.requests.clear()
        cache = {"HF_HOME": str(tmp_path / "empty"), "HF_HUB_CACHE": str(carried)}
        offline = outside | cache | {"HF_HUB_OFFLINE": "1"}
        whole_job = [sys.executable, "-c", WHOLE_JOB, job_file, *OVERRIDES]
        run = subprocess.run(whole_job, env=offline, cwd=ROOT, capture_output=True, text=True)
        assert run.returncode == 0, run.stderr
        assert run.stdout.split()[-1] == "report"

        next(carried.glob("*judge/snapshots/*/model.safetensors")).unlink()
        doctor = command("doctor", job_file, *OPTIONS, env=offline)
        assert "no weights for tiny/judge. Run `sumsift fetch" in doctor.stdout
        assert hub.requests == []


def test_only_the_models_of_planned_tasks_count_however_deep_they_lie(job_file, tiny_bart):
    changes = [
        *("select.methods=[random]", "represent.model=./never-used", "evaluate.metrics=[rouge]"),
        *("finetune.model=longformer", f"finetune.checkpoint={tiny_bart}"),
    ]
    assert [it.name for it in models_of(sumsift.load_job(job_file, changes))] == [str(tiny_bart)]


def test_a_matrix_jobs_papers_are_not_needed(tmp_path):
    (tmp_path / "job.yaml").write_text("matrix: {papers: absent, aspects: [Data], method: greedy}")
    assert sumsift.fetch_models(sumsift.load_job(tmp_path / "job.yaml"), tmp_path / "to") == []
