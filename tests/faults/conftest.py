import pytest

from sumsift.pipeline.planning.draft import Draft
from sumsift.runtime.resources import Resources
from tests.support.faulty_proxy import faulty_proxy


@pytest.fixture
def proxy(bucket, s3_server, monkeypatch):
    """Between SeaweedFS and every client that the test starts."""
    with faulty_proxy(s3_server.endpoint) as proxy:
        monkeypatch.setenv("AWS_ENDPOINT_URL", proxy.url)
        yield proxy


@pytest.fixture
def without_ray(monkeypatch):
    """Whole runs in this process, for faults that have nothing to do with Ray."""
    monkeypatch.setattr(Draft, "team", lambda draft, section: Resources())
