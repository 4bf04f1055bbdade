"""What `sumsift status` shows of unfinished tasks, and a run's logs and metrics."""

import json
from datetime import UTC, datetime, timedelta

import pytest

import sumsift
from sumsift.pipeline import recording
from sumsift.pipeline.stages.prepare import Split
from sumsift.store.records import Record
from tests.support.processes import wait_until
from tests.support.runs import planned


def split_of(job_file):
    return next(it for it in sumsift.status(sumsift.load_job(job_file)) if it.title == "split")


def test_a_running_task_shows_its_progress_and_then_why_it_failed(cli, job_file, monkeypatch):
    def gets_halfway(self, work):
        work.progress(3, 6, "still fine")
        wait_until(lambda: split_of(job_file).progress == 0.5, "the record")
        assert (split_of(job_file).state, split_of(job_file).note) == ("running", "still fine")
        raise KeyError("a bug")

    with monkeypatch.context() as patch:
        patch.setattr(recording, "_SECONDS_BETWEEN_WRITES", 0.05)
        patch.setattr(Split, "run", gets_halfway)
        with pytest.raises(KeyError):
            cli("run", job_file)
    for named in (job_file, job_file.parent / "store/runs/tiny"):
        shown = cli("status", named).out
        assert "split: failed at 50%. KeyError: 'a bug'" in shown
        assert ["prepare", "failed", "3/4", "87%"] in map(str.split, shown.splitlines())

    assert cli("run", job_file, "--until", "prepare").status == 0
    assert (split_of(job_file).state, split_of(job_file).note) == ("done", "")
    assert not list(job_file.parent.glob("store/progress/*"))


@pytest.mark.parametrize(("was", "is_now"), [("running", "interrupted"), ("waiting", "pending")])
def test_a_task_whose_process_has_died_is_not_shown_as_alive(job_file, was, is_now):
    store, _ = planned(job_file)
    store.records.write(split_of(job_file).key, Record(state=was))
    assert split_of(job_file).state == was
    earlier = datetime.now(UTC) - timedelta(minutes=3)
    store.records.write(split_of(job_file).key, Record(state=was, updated=earlier))
    assert split_of(job_file).state == is_now


def test_a_budget_that_the_pool_rules_out_is_shown_on_its_task(cli, job_file):
    assert cli("run", job_file, "--set", "select.budgets=[91]").status == 2
    tasks = json.loads(cli("status", job_file.parent / "store/runs/tiny", "--json").out)["stages"]
    [refused] = (task for task in tasks if task["state"] == "failed")
    assert (refused["stage"], "91 rows is more" in refused["note"]) == ("select", True)


def test_a_folder_without_a_run_is_refused(cli, tmp_path):
    result = cli("status", tmp_path)
    assert (result.status, "STORE/runs/NAME" in result.err) == (2, True)


def test_a_json_log_holds_a_crash_too(cli, job_file, monkeypatch):
    monkeypatch.setenv("SUMSIFT_LOG_FORMAT", "json")
    monkeypatch.setattr(Split, "run", lambda *_: 1 / 0)
    result = cli("run", job_file)
    *_, task, last = map(json.loads, result.err.splitlines())
    assert result.status == 1
    assert (task["run"], task["stage"], task["event"]) == ("tiny", "prepare", "failed")
    assert last["message"] == "ZeroDivisionError: division by zero"
    assert "Traceback" in last["traceback"]


@pytest.mark.parametrize("name", ["SUMSIFT_LOG_FORMAT", "SUMSIFT_METRICS_ADDRESS"])
def test_a_wrong_variable_is_named(cli, job_file, monkeypatch, name):
    monkeypatch.setenv(name, "9090")
    result = cli("run", job_file)
    assert (result.status, f"{name} is '9090'" in result.err) == (2, True)
