"""Files that are cut, altered or lost in the store."""

import json
import shutil
import signal

import pytest

import sumsift
from sumsift.pipeline.events import ignore
from sumsift.pipeline.execute import execute
from sumsift.pipeline.stages.summarize import Generate
from sumsift.pipeline.work import Work
from sumsift.store.store import Store
from sumsift.summarizers.base import Summarizer
from sumsift.team import Team
from tests.support import tiny
from tests.support.runs import planned, run_here

JOB = ("select.methods=[random]", "evaluate.metrics=[rouge]", "evaluate.baselines=[]")
DAMAGES = {
    "cut": lambda folder, path: folder.write(path, folder.read(path)[:-9]),
    "altered": lambda folder, path: folder.write(path, folder.read(path).replace(b"r", b"s", 1)),
    "lost": lambda folder, path: folder.remove(path),
}


def run(cli, job_file, store, *arguments):
    return cli("run", job_file, *(f"--set={each}" for each in (*JOB, f"store={store}")), *arguments)


def attempts(job_file, store):
    opened, tasks = planned(job_file, *JOB, f"store={store}")
    return {task.kind: opened.artifacts.get(task.key).manifest.attempt for task in tasks}


@pytest.mark.parametrize(
    ("damage", "on_s3"),
    [*((damage, False) for damage in DAMAGES), pytest.param("lost", True, marks=pytest.mark.slow)],
)
def test_it_is_named_and_not_used_and_a_repair_redoes_nothing_else(
    cli, job_file, request, damage, on_s3
):
    store = request.getfixturevalue("bucket") if on_s3 else "store"
    split = run_here(job_file, *JOB, f"store={store}")["split"]
    before = attempts(job_file, store)
    DAMAGES[damage](split.folder, split.path("train.parquet"))

    refused = run(cli, job_file, store, "--set=select.seeds=[2]", "--until=select")
    assert refused.status == 1
    assert split.uri("train.parquet") in refused.err
    assert "--repair" in refused.err

    assert run(cli, job_file, store, "--repair").status == 0
    after = attempts(job_file, store)
    assert {kind for kind in before if before[kind] != after[kind]} == {"split", "report"}
    assert run(cli, job_file, store, "--set=select.seeds=[2]", "--until=select").status == 0


def test_an_altered_manifest_is_caught_and_its_task_is_redone(job_file, without_ray):
    made = run_here(job_file, *JOB)
    store, model = job_file.parent / "store", made["finetune random/13/seed1"]
    before, file = attempts(job_file, store), store / model.home / "manifest.json"
    fields = json.loads(file.read_text())
    fields["facts"]["validation_loss"] = 0.1
    file.write_text(json.dumps(fields))
    job = sumsift.load_job(job_file, (*JOB, "finetune.engine=torch"))
    with pytest.raises(sumsift.StoreError, match=f"{file} is damaged"):
        sumsift.run(job)
    [arm] = sumsift.run(job, repair=True).report.results.arms
    assert arm.validation_loss == model.facts["validation_loss"]
    after = attempts(job_file, store)
    redone = {kind for kind in before if before[kind] != after[kind]}
    assert redone == {"finetune", "report"}


def with_other_weights(monkeypatch):
    """As on a GPU, or with another number of workers."""
    import torch

    seed = torch.manual_seed
    monkeypatch.setattr(torch, "manual_seed", lambda number: seed(number + 1))


def test_what_rests_on_a_model_that_came_out_otherwise_is_redone_even_after_a_break(
    job_file, without_ray, monkeypatch
):
    model = run_here(job_file, *JOB)["finetune random/13/seed1"]
    before, job = attempts(job_file, "store"), (*JOB, "finetune.engine=torch")
    model.folder.write(model.path("model/model.safetensors"), b"cut")
    with_other_weights(monkeypatch)
    with monkeypatch.context() as patch:
        patch.setattr(Generate, "run", lambda *_: signal.default_int_handler(2, None))
        with pytest.raises(KeyboardInterrupt):
            sumsift.run(sumsift.load_job(job_file, job), repair=True)
    states = {task.stage: task.state for task in sumsift.status(sumsift.load_job(job_file, job))}
    assert (states["finetune"], states["report"]) == ("done", "pending")
    [arm] = sumsift.run(sumsift.load_job(job_file, job)).report.results.arms
    after = attempts(job_file, "store")
    assert before["generate"] != after["generate"]
    assert after["finetune"] in arm.model


def test_no_shard_of_a_lost_model_is_mixed_with_those_of_its_successor(job_file, monkeypatch):
    summarize, shards = Summarizer.summarize, []

    def second_fails(model, rows, *arguments):
        shards.append(len(rows))
        assert len(shards) != 2
        return summarize(model, rows, *arguments)

    monkeypatch.setattr(Summarizer, "summarize", second_fails)
    model = run_here(job_file, *JOB, until="finetune")["finetune random/13/seed1"]
    with pytest.raises(AssertionError):
        run_here(job_file, *JOB)
    model.folder.delete(model.home)
    with_other_weights(monkeypatch)
    run_here(job_file, *JOB)
    assert shards == [16, 4, 16, 4]


def test_a_model_folder_that_changes_after_planning_is_noticed(job_file, tiny_bart, tmp_path):
    mine = shutil.copytree(tiny_bart, tmp_path / "mine")
    store, tasks = planned(job_file, *JOB, f"finetune.model={mine}", until="finetune")
    tiny.save_bart(mine, ffn_dim=8)
    with pytest.raises(sumsift.InputError, match="mine has changed since the run began"):
        execute(tasks, store.location, ignore, Team())


def test_a_manifest_without_its_seal_is_not_trusted(job_file):
    split = run_here(job_file, *JOB, until="prepare")["split"]
    file = job_file.parent / "store" / split.home / "manifest.json"
    file.write_text(file.read_text().replace('"seal"', '"seam"'))
    with pytest.raises(sumsift.StoreError, match=f"{file} is damaged"):
        sumsift.status(sumsift.load_job(job_file, JOB))


def test_a_damaged_checkpoint_is_passed_over(job_file, monkeypatch):
    job, title = (*JOB, "finetune.checkpoint_minutes=0"), "finetune random/13/seed1"
    whole = run_here(job_file, *job, "store=whole", until="finetune")[title]
    save_state, events = Work.save_state, []
    with monkeypatch.context() as patch:
        patch.setattr(Work, "save_state", lambda *arguments: save_state(*arguments) or 1 / 0)
        with pytest.raises(ZeroDivisionError):
            run_here(job_file, *job, until="finetune")
    [weights] = job_file.parent.glob("store/checkpoints/**/weight.safetensors")
    weights.write_bytes(weights.read_bytes()[:-4] + b"\x7f" * 4)
    resumed = run_here(job_file, *job, until="finetune", listener=events.append)[title]
    assert (resumed.facts["resumed_at_step"], resumed.manifest.files) == (0, whole.manifest.files)
    assert [str(weights) in event.note for event in events if event.state == "setback"] == [True]


def test_a_later_epoch_never_passes_for_one_whose_model_was_damaged(job_file, monkeypatch):
    job = ("represent.epochs=2", "represent.engine=torch", "represent.batch_size=45")
    save_state = Work.save_state

    def save_and_stop_in_epoch_2(work, step, write):
        save_state(work, step, write)
        assert step <= 2

    with monkeypatch.context() as patch:
        patch.setattr(Work, "save_state", save_and_stop_in_epoch_2)
        with pytest.raises(AssertionError):
            run_here(job_file, *job, until="represent")
    [weights] = job_file.parent.glob("store/checkpoints/**/epoch-001/model.safetensors")
    weights.write_bytes(b"cut")
    with pytest.raises(sumsift.StoreError, match="epoch-001 was damaged"):
        run_here(job_file, *job, until="represent")
    made = run_here(job_file, *job, until="represent")["train tiny-bart"]
    assert (made.facts["resumed_at_step"], made.facts["steps"]) == (0, 4)


def test_damaged_notes_and_records_cost_nothing(job_file):
    run_here(job_file, *JOB, until="prepare")
    job = sumsift.load_job(job_file, JOB)
    before = sumsift.status(job)
    for note in job_file.parent.glob("store/digests/*"):
        note.write_bytes(b"0" * 64 + note.read_bytes()[64:])
    Store(job.store).folder.write(f"progress/{before[-1].key}/record.json", b"{")
    assert sumsift.status(job) == before


def test_a_changed_input_under_the_same_name_is_read_anew(job_file, bucket):
    train, job = job_file.parent / "train.jsonl", (*JOB, f"corpus.train={bucket}/train.jsonl")
    lines, folder = train.read_bytes().splitlines(keepends=True), Store(bucket).folder
    for count in (90, 60):
        folder.write("train.jsonl", b"".join(lines[:count]))
        assert run_here(job_file, *job, until="prepare")["split"].facts["rows"]["train"] == count
