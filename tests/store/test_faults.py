from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

from sumsift import InputError
from sumsift.store.faults import watching_faults
from sumsift.store.locations import open_folder
from tests.support.cable import cable_to


def test_a_retried_request_counts_but_a_missing_file_or_lost_race_does_not(
    bucket, s3_server, monkeypatch
):
    with cable_to(urlsplit(s3_server.endpoint).port) as cable:
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{cable.port}")
        folder, outer = open_folder(bucket), Mock()
        inner = Mock(side_effect=lambda: setattr(cable, "plugged", True))
        with watching_faults(outer), watching_faults(inner):
            assert folder.read("file") is None
            assert [folder.create("file", data) for data in (b"a", b"b")] == [True, False]
            assert inner.call_count == 0
            cable.plugged = False
            assert open_folder(bucket).read("file") == b"a"
    assert (inner.call_count, outer.call_count) == (1, 0)


def test_a_refusal_counts(bucket, monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    with watching_faults(watcher := Mock()), pytest.raises(InputError):
        open_folder(bucket).write("file", b"a")
    assert watcher.called
