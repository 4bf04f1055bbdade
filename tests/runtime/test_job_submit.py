import json

import pytest

from sumsift.store.locations import open_folder
from tests.support.processes import descendants
from tests.support.ray_head import ray_head

PROBE = """
import json, os
before = dict(os.environ)
import ray
from sumsift.runtime.cluster import open_cluster

with open_cluster() as cluster:
    worker = ray.get(ray.remote(lambda: dict(os.environ)).remote())
    names = ("HOME", "NCCL_SOCKET_IFNAME", "RAY_AUTH_TOKEN", "OMP_NUM_THREADS")
    print("PROBE", json.dumps({
        "private": cluster.private,
        "changed": [name for name in names if os.environ.get(name) != before.get(name)],
        "worker": {name: worker.get(name) for name in names[:3]},
        "raylet": ray.get(ray.remote(lambda: os.getppid()).remote()),
    }))
"""


@pytest.fixture(scope="module")
def head(s3_server, tmp_path_factory):
    with ray_head(tmp_path_factory.mktemp("head") / "log", s3_server.environment) as head:
        yield head


def test_a_submitted_job_runs_on_that_cluster_with_its_store_on_s3(head, job_file, bucket):
    # tests/kubernetes represents, clusters and trains with two workers on such a cluster.
    settings = [f"store={bucket}", "select.methods=[random]", "evaluate.metrics=[rouge]"]
    arguments = [part for setting in settings for part in ("--set", setting)]
    job = head.submit(job_file.parent, "sumsift", "run", "job.yaml", *arguments)
    assert job.returncode == 0, job.stdout
    assert "Connected to Ray cluster" in job.stdout
    folder = open_folder(bucket)
    results = json.loads(folder.read("runs/tiny/results.json"))
    assert [arm["method"] for arm in results["arms"]] == ["random"]
    assert folder.stat(f"{results['arms'][0]['model']}/model.safetensors")
    assert not list(folder.walk("checkpoints"))


def test_none_of_the_private_settings_is_applied_there(head, tmp_path):
    (tmp_path / "probe.py").write_text(PROBE)
    job = head.submit(tmp_path, "python", "probe.py")
    assert job.returncode == 0, job.stdout
    seen = json.loads(job.stdout.partition("PROBE ")[2].splitlines()[0])
    assert seen.pop("raylet") in [process.pid for process in descendants(head.pid)]
    assert seen == {
        "private": False,
        "changed": [],
        "worker": {
            "HOME": head.environment["HOME"],
            "NCCL_SOCKET_IFNAME": None,
            "RAY_AUTH_TOKEN": None,
        },
    }


def test_too_many_workers_are_refused_before_any_is_started(head, job_file, bucket):
    settings = ["--set", f"store={bucket}", "--set", "evaluate.workers=3"]
    job = head.submit(job_file.parent, "sumsift", "run", "job.yaml", *settings)
    assert "exit code 2" in job.stdout
    assert "the Ray cluster has room for at most 2" in job.stdout
    assert not [entry for entry in open_folder(bucket).walk() if "embed-" in entry.path]
