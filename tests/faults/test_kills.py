"""The real command on Ray, DeepSpeed and S3, killed at points that the proxy picks."""

import json
from contextlib import suppress

import psutil
import pytest
import yaml

import sumsift
from sumsift.store.store import Store
from tests.support import tiny
from tests.support.processes import descendants, running
from tests.support.runs import COMMAND, command, wait_for

PROXY_TRAINING = "PUT .*checkpoints/proxy-.*/state-0+4/"
EXPORT = "PUT .*checkpoints/export-.*/epoch-001-00002/"
STAGES = {
    "prepare": "PUT .*artifacts/split-.*/train.parquet",
    "represent": PROXY_TRAINING,
    "cluster": "PUT .*artifacts/cluster-.*/manifest.json",
    "select": "PUT .*artifacts/select-.*/subset.parquet",
    "finetune": "PUT .*checkpoints/finetune-.*/state-0+4/",
    "evaluate": "PUT .*artifacts/generate-.*/manifest.json",
    "report": "PUT .*artifacts/report-.*/results.json",
}


@pytest.fixture(scope="module")
def job_file(tmp_path_factory, tiny_bart, tiny_bert):
    """Dropout is on, so a resume that lost the random state would end elsewhere."""
    file = tiny.write_job(tmp_path_factory.mktemp("kills"), tiny_bart, tiny_bert)
    tiny.write_jsonl(file.parent / "train.jsonl", tiny.pairs(300))
    job, often = yaml.safe_load(file.read_text()), {"checkpoint_minutes": 0}
    job["represent"] |= {"epochs": 1, "batch_size": 50, "workers": 2, **often}
    job["cluster"] |= {"analyse": False}
    job["select"] |= {"methods": ["cluster"]}
    job["finetune"] |= often
    job["evaluate"] |= {"metrics": ["rouge"], "baselines": []}
    file.write_text(yaml.safe_dump(job))
    return file


def manifests(job_file, store):
    tasks = sumsift.status(sumsift.load_job(job_file, [f"store={store}"]))
    found = (Store(str(store)).artifacts.get(task.key).manifest for task in tasks)
    return {manifest.key.rpartition("-")[0]: manifest for manifest in found}


def outcome(job_file, store):
    """The subset, the weights and the scores."""
    made = manifests(job_file, store)
    [arm] = json.loads(Store(str(store)).folder.read("runs/tiny/results.json"))["arms"]
    return made["select-cluster"].files, made["finetune"].files, arm["metrics"]


@pytest.fixture(scope="module")
def unbroken(job_file):
    result = command("run", job_file)
    assert result.returncode == 0, result.stderr
    return outcome(job_file, job_file.parent / "store")


def test_a_driver_killed_in_every_stage_ends_as_an_unbroken_run(
    job_file, unbroken, bucket, proxy, tmp_path
):
    run = ["run", job_file, f"--set=store={bucket}"]
    for stage, request in STAGES.items():
        with proxy.holding(request) as reached, running([*COMMAND, *run], tmp_path / "log") as it:
            wait_for(reached, it, tmp_path / "log")
        tasks = sumsift.status_of_run(f"{bucket}/runs/tiny")
        assert next(task.stage for task in tasks if task.state != "done") == stage
    assert command(*run).returncode == 0
    assert outcome(job_file, bucket) == unbroken
    made = manifests(job_file, bucket)
    assert [made[kind].facts["resumed_at_step"] for kind in ("proxy", "finetune")] == [3, 3]
    assert not list(Store(bucket).folder.walk("checkpoints"))


def kill_a_worker(driver):
    for process in descendants(driver.pid):
        with suppress(psutil.Error):
            if "RayTrainWorker" in "".join(process.cmdline()):
                return process.kill()
    pytest.fail("there is no worker")


def test_a_worker_killed_in_training_and_in_export_is_replaced(
    job_file, unbroken, bucket, proxy, tmp_path
):
    log = tmp_path / "log"
    with running([*COMMAND, "run", job_file, f"--set=store={bucket}"], log) as driver:
        for request in (PROXY_TRAINING, EXPORT):
            with proxy.holding(request) as reached:
                wait_for(reached, driver, log)
                if request == PROXY_TRAINING:
                    states = Store(bucket).folder.walk("checkpoints")
                    assert len({entry.path.split("/")[2] for entry in states}) == 1  # pruned
                kill_a_worker(driver)
        assert driver.wait(600) == 0, log.read_text()
    assert log.read_text().count("A worker was lost") == 2
    assert outcome(job_file, bucket) == unbroken
    assert manifests(job_file, bucket)["proxy"].facts["resumed_at_step"] >= 3
    assert len(proxy.matching("PUT .*/epoch-001-00000/manifest.json")) == 1
