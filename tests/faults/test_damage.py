"""Files that are cut, altered or lost in the store."""

import json

import pytest

import sumsift
from sumsift.pipeline.work import Work
from sumsift.store.store import Store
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


def test_an_altered_manifest_is_caught_and_what_rests_on_it_is_redone(job_file, without_ray):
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
    assert redone == {"finetune", "generate", "score", "report"}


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
