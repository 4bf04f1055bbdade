import json

import pytest

from sumsift.pipeline.work import Work
from sumsift.store.shelf import Shelf
from sumsift.store.store import Store
from tests.support.processes import running, wait_until
from tests.support.runs import COMMAND, run_here, wait_for

JOB = ("select.methods=[random]", "finetune.checkpoint_minutes=0", "evaluate.metrics=[rouge]")


def test_two_at_once_end_with_one_whole_result(job_file, bucket, proxy, tmp_path):
    """Their dropout differs with their workers, so their models differ and a mix would show."""
    settings = [f"--set={each}" for each in (*JOB, f"store={bucket}", "finetune.engine=torch")]
    run, logs = [*COMMAND, "run", job_file, *settings], [tmp_path / "one", tmp_path / "two"]
    two_workers = ["--set=finetune.workers=2", "--set=evaluate.workers=2"]
    with running(run, logs[0]) as slow, running([*run, *two_workers], logs[1]) as quick:
        # Whichever has its model first is held until the other has put its own in place.
        with proxy.holding("PUT .*artifacts/finetune-.*/manifest.json") as reached:
            wait_for(reached, slow, logs[0])
            wait_until(lambda: proxy.matching("PUT .*artifacts/generate-"), "the other", 600)
        assert [slow.wait(600), quick.wait(600)] == [0, 0], [log.read_text() for log in logs]

    assert len(proxy.matching("PUT .*artifacts/finetune-.*/model.safetensors")) == 2
    store = Store(bucket)
    places = {tuple(entry.path.split("/")[1:3]) for entry in store.folder.walk("artifacts")}
    winners = {(key, store.artifacts.get(key).manifest.attempt) for key, _ in places}
    assert {place for place in places if place[1] != "manifest.json"} == winners
    [arm] = json.loads(store.folder.read("runs/tiny/results.json"))["arms"]
    assert tuple(arm["model"].split("/")[1:3]) in winners
    tables = [log.read_text().partition("Corpus:")[2] for log in logs]
    assert tables[0] == tables[1] != ""


def test_a_run_goes_on_when_another_clears_the_checkpoints_under_it(job_file, monkeypatch):
    upload = Shelf.upload

    def upload_and_lose(shelf, *arguments):
        files = upload(shelf, *arguments)
        if shelf.prefix.startswith("checkpoints"):
            shelf.folder.create = lambda *_: shelf.clear()
        else:
            vars(shelf.folder).pop("create", None)
        return files

    monkeypatch.setattr(Shelf, "upload", upload_and_lose)
    assert (
        run_here(job_file, *JOB, until="finetune")["finetune random/13/seed1"].facts["steps"] == 6
    )


def test_a_proxy_never_takes_an_epoch_from_a_run_with_other_weights(job_file, monkeypatch):
    import torch

    job = ("represent.epochs=1", "represent.engine=torch", "represent.batch_size=45")
    alone = run_here(job_file, *job, "store=alone", until="represent")["train tiny-bart"]
    seed, write_folder = torch.manual_seed, Work.write_folder
    with monkeypatch.context() as other_run:
        other_run.setattr(torch, "manual_seed", lambda number: seed(number + 1))
        other_run.setattr(Work, "save_state", lambda *_: None)
        other_run.setattr(Work, "write_folder", lambda *given: write_folder(*given) or 1 / 0)
        with pytest.raises(ZeroDivisionError):
            run_here(job_file, *job, until="represent")
    ours = run_here(job_file, *job, until="represent")["train tiny-bart"]
    assert ours.manifest.files == alone.manifest.files
