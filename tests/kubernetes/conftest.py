import pytest
import yaml

from tests.support.kubernetes.control_plane import control_plane
from tests.support.kubernetes.kuberay import Operator
from tests.support.kubernetes.releases import new_release


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("control-plane")) as cluster:
        yield cluster


@pytest.fixture
def release(cluster, tmp_path):
    """Not yet installed. Its pods share this test's folder, and its launcher is quick to retry."""
    release = new_release(cluster, tmp_path)
    release.values = {
        "store": str(tmp_path / "store"),
        "sharedVolumes": [{"claimName": "data", "mountPath": str(tmp_path)}],
        "gpu": {"enabled": False},
        "launcher": {"retrySeconds": 0, "pollSeconds": 1},
    }
    return release


@pytest.fixture
def operator(release):
    return Operator(release.namespace)


@pytest.fixture
def pod_job(job_file):
    """The tiny job with absolute paths and two random arms, for `Operator.work` to run."""
    job = yaml.safe_load(job_file.read_text())
    job["corpus"] = {split: str(job_file.parent / name) for split, name in job["corpus"].items()}
    job["select"] |= {"methods": ["random"], "seeds": [1, 2]}
    job["finetune"] |= {"engine": "torch", "steps": 2}
    job["evaluate"] |= {"metrics": ["rouge"], "limit": 4}
    job_file.write_text(yaml.safe_dump(job))
    return job_file
