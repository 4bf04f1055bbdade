"""A key changes with what decides the result, and with nothing else."""

import shutil

import pytest

import sumsift
from sumsift.pipeline.plan import Plan
from sumsift.pipeline.stages.cluster import Cluster
from tests.support import tiny
from tests.support.runs import planned


def new_kinds(job_file, *overrides, since):
    known = {task.key for task in since}
    return {task.kind for task in planned(job_file, *overrides)[1] if task.key not in known}


@pytest.mark.parametrize(
    "override",
    [
        "store=elsewhere",
        "device=cpu",
        "represent.workers=2",
        "finetune.workers=2",
        "finetune.zero_stage=3",
        "finetune.engine=torch",
        "finetune.micro_batch_tokens=64",
        "finetune.full_epochs=3",
        "evaluate.workers=2",
        "evaluate.batch_tokens=100",
        "select.budgets=['13']",
    ],
)
def test_where_and_how_fast_costs_no_work(job_file, override):
    assert new_kinds(job_file, override, since=planned(job_file)[1]) <= {"report"}


@pytest.mark.parametrize(
    ("override", "kinds"),
    [
        ("name=other", ""),
        ("evaluate.beams=2", "generate score"),
        ("evaluate.limit=5", "lead generate score"),
        ("finetune.batch_size=4", "finetune generate score"),
        ("select.quotas=proportional", "select-cluster finetune generate score"),
        ("select.budgets=[20]", "select-cluster select-random finetune generate score"),
        ("cluster.k=2", "cluster analyse select-cluster finetune generate score"),
    ],
)
def test_a_setting_costs_only_the_tasks_that_depend_on_it(job_file, override, kinds):
    assert new_kinds(job_file, override, since=planned(job_file)[1]) == {*kinds.split(), "report"}


def test_moving_the_corpus_and_the_model_changes_no_key(job_file, tiny_bart, tmp_path_factory):
    moved = shutil.copytree(job_file.parent, tmp_path_factory.mktemp("moved") / "job")
    shutil.copytree(tiny_bart, moved / "tiny-bart")
    tasks = planned(job_file)[1]
    assert not new_kinds(moved / "job.yaml", "finetune.model=tiny-bart", since=tasks)


def test_changed_weights_under_one_name_are_a_new_model(job_file, tiny_bart):
    copy = shutil.copytree(tiny_bart, job_file.parent / "model")
    tasks = planned(job_file, "finetune.model=model")[1]
    (copy / "model.safetensors").write_bytes(b"other weights")
    assert "finetune" in new_kinds(job_file, "finetune.model=model", since=tasks)


def test_next_months_file_costs_only_its_own_vectors(job_file):
    before = {task.key for task in planned(job_file)[1] if task.kind == "embed"}
    tiny.write_jsonl(job_file.parent / "more.jsonl", tiny.pairs(5, seed=9))
    _, tasks = planned(job_file, "corpus.train=[train.jsonl, more.jsonl]")
    after = {task.key for task in tasks if task.kind == "embed"}
    assert before < after
    assert len(after) == 2


def test_a_new_code_revision_is_a_new_key(job_file, monkeypatch):
    tasks = planned(job_file)[1]
    known = {task.key for task in tasks}
    monkeypatch.setattr(Cluster, "revision", Cluster.revision + 1)
    assert not known & {task.key for task in planned(job_file)[1] if task.kind == "cluster"}


def test_random_needs_no_vectors(job_file):
    _, tasks = planned(job_file, "select.methods=[random, full]", "represent.model=./absent")
    assert not {task.stage for task in tasks} & {"represent", "cluster"}


def test_the_stored_plan_reads_back_with_inputs_before_their_tasks(job_file):
    overrides = ("select.methods=[cluster, full]", "evaluate.baselines=[lead-3, untuned]")
    sumsift.run(sumsift.load_job(job_file, overrides), until="prepare")
    store, tasks = planned(job_file, *overrides)
    stored = Plan.stored(store, "tiny").tasks
    assert [task.key for task in stored] == [task.key for task in tasks]
    for position, task in enumerate(stored):
        assert set(task.inputs) <= {earlier.key for earlier in stored[:position]}
    assert len(stored[-1].inputs) > 10


def test_the_default_store_is_beside_the_job_file_wherever_it_is_run_from(job_file):
    job_file.write_text(job_file.read_text().replace("store: store\n", ""))
    assert planned(job_file)[0].location == str(job_file.parent / "sumsift-store")
