import os
import sys
import uuid
from pathlib import Path
from types import SimpleNamespace

import pytest

from sumsift.cli.app import main
from sumsift.runtime.private import QUIET_ENVIRONMENT
from tests.support import tiny
from tests.support.seaweedfs import seaweedfs

# Nothing that the tests start may call out, or find the developer's own cluster or account.
for name in [name for name in os.environ if name.startswith(("AWS_", "RAY_"))]:
    del os.environ[name]
os.environ.update(
    QUIET_ENVIRONMENT,
    AWS_EC2_METADATA_DISABLED="true",
    AWS_CONFIG_FILE=os.devnull,
    AWS_SHARED_CREDENTIALS_FILE=os.devnull,
    HF_HUB_DISABLE_TELEMETRY="1",
)
# Test files run side by side, and their libraries' threads would spin against each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Every Python that the tests start then loads the sitecustomize.py in this folder.
os.environ["PYTHONPATH"] = str(Path(__file__).parent / "support/startup")

SLOW_FIXTURES = {"s3_server", "local_ray", "browser", "cluster"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def _no_users_cache(tmp_path_factory):
    os.environ["SUMSIFT_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def tiny_bart(tmp_path_factory):
    return tiny.save_bart(tmp_path_factory.mktemp("models") / "tiny-bart")


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    return tiny.save_bert(tmp_path_factory.mktemp("models") / "tiny-bert")


@pytest.fixture
def job_file(tmp_path, tiny_bart, tiny_bert):
    """A whole job that takes seconds, with its corpus and store beside it."""
    return tiny.write_job(tmp_path, tiny_bart, tiny_bert)


@pytest.fixture(scope="session")
def s3_server(tmp_path_factory):
    with seaweedfs(tmp_path_factory.mktemp("seaweedfs")) as server:
        yield server


@pytest.fixture
def bucket(s3_server, monkeypatch):
    """An s3:// prefix of this test's own, with the AWS variables set to reach it."""
    for name, value in s3_server.environment.items():
        monkeypatch.setenv(name, value)
    return f"s3://{s3_server.bucket}/{uuid.uuid4().hex}"


@pytest.fixture(scope="module")
def local_ray():
    """A private Ray that the runs in this process join."""
    from sumsift.runtime.cluster import open_cluster

    with open_cluster() as cluster:
        yield cluster


@pytest.fixture(scope="module")
def browser():
    from tests.support.chromium import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def cli(monkeypatch, capsys):
    """The command line in this process. An exception that would be a traceback fails the test."""

    def call(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["sumsift", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ended.value.code or 0, out=out, err=err)

    return call
