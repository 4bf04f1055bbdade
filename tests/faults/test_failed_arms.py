import json

import pytest

import sumsift
from sumsift.errors import WorkerLost
from sumsift.pipeline.stages.finetune import Finetune
from tests.support.runs import command, run_here

JOB = (
    "select.methods=[random, full]",
    "select.seeds=[1, 2, 3]",
    "finetune.engine=torch",
    "evaluate.metrics=[rouge]",
)


def results_of(job_file):
    return json.loads((job_file.parent / "store/runs/tiny/results.json").read_text())


def failing(monkeypatch, arm, error):
    """The list grows with each attempt at that arm."""
    run, tries = Finetune.run, []

    def run_or_fail(task, work):
        if task.arm != arm:
            return run(task, work)
        tries.append(task)
        raise error

    monkeypatch.setattr(Finetune, "run", run_or_fail)
    return tries


def test_the_others_are_paired_by_seed_and_the_next_run_tries_it_again(
    job_file, without_ray, monkeypatch
):
    job = sumsift.load_job(job_file, JOB)
    with monkeypatch.context() as patch:
        failing(patch, "random/13/seed2", RuntimeError("a <b>bug</b>"))
        with pytest.raises(sumsift.SumsiftError, match=r"random/13/seed2 failed. RuntimeError: a"):
            sumsift.run(job)
    results = results_of(job_file)
    scores = {(arm["method"], arm["seed"]): arm["metrics"]["rouge1"] for arm in results["arms"]}
    [comparison] = results["comparisons"]
    paired = sum(scores["random", seed] - scores["full", seed] for seed in (1, 3)) / 2
    assert (len(scores), comparison["seeds"]) == (5, 2)
    assert comparison["adjusted"]["mean"] == pytest.approx(paired)
    page = (job_file.parent / "store/runs/tiny/report.html").read_text()
    assert "random/13/seed2 is left out" in page
    assert "a &lt;b&gt;bug" in page

    outcome = sumsift.run(job)
    assert sum(key.startswith("finetune") for key in outcome.computed) == 1
    assert (len(outcome.report.results.arms), outcome.report.results.failed) == (6, {})


def test_a_worker_that_is_lost_again_and_again_fails_its_arm(job_file, without_ray, monkeypatch):
    tries = failing(monkeypatch, "random/13/seed1", WorkerLost())
    with pytest.raises(sumsift.SumsiftError, match=r"3 times.*lower finetune.micro_batch_tokens"):
        sumsift.run(sumsift.load_job(job_file, (*JOB, "select.seeds=[1]")))
    assert len(tries) == 3
    assert [arm["method"] for arm in results_of(job_file)["arms"]] == ["full"]


@pytest.mark.slow
def test_a_nan_loss_on_ray_stops_its_arm_alone(job_file):
    # One huge step does no harm yet. The full arm, which takes many, then diverges.
    job = (*JOB, "select.seeds=[1]", "finetune.steps=1", "finetune.learning_rate=100")
    job += ("finetune.weight_decay=1",)
    result = command("run", job_file, *(f"--set={each}" for each in job))
    assert (result.returncode, "Traceback" in result.stderr) == (2, False), result.stderr
    results = results_of(job_file)
    assert [arm["method"] for arm in results["arms"]] == ["random"]
    [reason] = results["failed"].values()
    assert "The loss became nan at step" in reason
    assert "learning_rate" in reason


def test_a_model_that_diverges_at_its_last_step_is_not_kept(job_file):
    with pytest.raises(sumsift.InputError, match="The loss became nan at step 1"):
        run_here(job_file, *JOB, "finetune.steps=1", "finetune.learning_rate=1e6")
