"""S3 at its worst."""

import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import pytest

from sumsift import StoreError
from sumsift.store import s3_patience
from sumsift.store.locations import open_folder
from sumsift.store.store import Store
from tests.support.faulty_proxy import FAULTS
from tests.support.runs import command, planned, run_here

JOB = ("select.methods=[random]", "corpus.validation=[]")


def select_on(store, job_file):
    settings = [f"--set={each}" for each in (*JOB, f"store={store}")]
    result = command("run", job_file, "--until=select", *settings)
    assert result.returncode == 0, result.stderr
    _, tasks = planned(job_file, *JOB, until="select")
    return Store(store).artifacts.get(tasks[-1].key).manifest.files


def undisturbed(job_file):
    return run_here(job_file, *JOB, until="select")["select random/13/seed1"].manifest.files


def test_a_run_in_which_every_fourth_request_fails_ends_the_same(job_file, bucket, proxy):
    faults = cycle(each for fault in FAULTS for each in (fault, None, None, None))
    proxy.fault = lambda request: next(faults)
    assert select_on(bucket, job_file) == undisturbed(job_file)
    assert len(proxy.requests) > 8 * len(FAULTS)


def test_a_run_outlasts_30_seconds_without_the_store(job_file, bucket, proxy):
    def go_away(request):
        if request.startswith("PUT") and "train.parquet" in request:
            proxy.fault = lambda request: "request lost"
            threading.Timer(30, proxy.mend).start()
        return "request lost" if proxy.fault is not go_away else None

    proxy.fault = go_away
    assert select_on(bucket, job_file) == undisturbed(job_file)
    assert 3 < len(proxy.matching("PUT .*train.parquet")) < 100


@pytest.mark.parametrize("fault", FAULTS)
def test_each_request_outlasts_more_faults_than_botocore_retries(bucket, proxy, tmp_path, fault):
    folder, data = open_folder(bucket), hashlib.sha256().digest() * 1000
    (tmp_path / "up").write_bytes(data)

    def despite_faults(request, *arguments):
        faults = iter([fault] * 3)
        proxy.fault = lambda request: next(faults, None)
        return request(*arguments)

    assert despite_faults(folder.create, "a/new", data)
    assert despite_faults(folder.read, "a/new") == data
    despite_faults(folder.upload, tmp_path / "up", "a/up")
    assert despite_faults(folder.fetch, "a/up", tmp_path).read_bytes() == data


def test_patience_ends_with_a_clear_error(bucket, proxy, monkeypatch):
    monkeypatch.setattr(s3_patience, "PATIENCE_SECONDS", 1)
    monkeypatch.setattr(s3_patience, "_impatient_until", 0)
    proxy.fault = lambda request: 503
    with pytest.raises(StoreError, match=r"S3 failed on s3://.*/file.*503.*run again"):
        open_folder(bucket).read("file")


def test_more_than_1000_keys_are_listed_and_deleted_despite_a_failed_page(bucket, proxy):
    folder, paths = open_folder(bucket), [f"many/{number:04}" for number in range(1010)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda path: folder.write(path, b"x"), paths))
    faults = iter([500])
    proxy.fault = lambda request: next(faults, None) if "continuation-token" in request else None
    assert [entry.path for entry in folder.walk("many")] == paths
    assert len(proxy.matching("continuation-token")) == 2
    folder.delete("many")
    assert not list(folder.walk("many"))
