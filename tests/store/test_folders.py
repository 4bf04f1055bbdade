import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from sumsift.errors import InputError, StoreError
from sumsift.store.locations import open_folder
from tests.support.processes import free_port


def test_a_file_reads_back_and_a_missing_one_is_none(folder):
    folder.write("a/b c+é.txt", b"first")
    folder.write("a/b c+é.txt", b"second")
    assert folder.read("a/b c+é.txt") == b"second"
    assert folder.stat("a/b c+é.txt").size == 6
    assert folder.read("a/other") is None
    assert folder.stat("a/other") is None


def test_of_many_who_create_one_file_one_wins(folder):
    with ThreadPoolExecutor(8) as pool:
        won = list(pool.map(lambda n: folder.create("lock", bytes([n])), range(8)))
    assert won.count(True) == 1
    assert folder.read("lock") == bytes([won.index(True)])
    assert [entry.path for entry in folder.walk()] == ["lock"]


def test_delete_takes_a_subfolder_and_spares_its_namesakes(folder):
    for path in ("key/a", "key/deep/b", "key2/a"):
        folder.write(path, b"x")
    assert [entry.path for entry in folder.walk("key")] == ["key/a", "key/deep/b"]
    folder.delete("key")
    assert [entry.path for entry in folder.walk()] == ["key2/a"]


@pytest.mark.parametrize("path", ["../out", "/etc/passwd", "a/../../out", ""])
def test_no_path_leads_out_of_the_folder(folder, path):
    with pytest.raises(StoreError, match="outside"):
        folder.write(path, b"x")
    with pytest.raises(StoreError, match="outside"):
        folder.delete(path)


def test_a_large_file_goes_to_s3_in_parts_and_can_be_deleted(bucket, tmp_path):
    folder, content = open_folder(bucket), random.Random(0).randbytes(20 << 20)
    (tmp_path / "large").write_bytes(content)
    folder.upload(tmp_path / "large", "model/weights")
    assert folder.stat("model/weights").version.strip('"').endswith("-3")  # an ETag counts parts
    assert folder.fetch("model/weights", tmp_path).read_bytes() == content
    folder.delete("model")
    assert folder.stat("model/weights") is None


def test_a_missing_bucket_is_named(bucket):
    with pytest.raises(InputError, match="no bucket 'absent'"):
        open_folder("s3://absent/prefix").check()


def test_a_wrong_secret_is_refused_and_not_repeated(bucket, monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "hunter2")
    with pytest.raises(InputError, match="refused the credentials") as caught:
        open_folder(bucket).check()
    assert "hunter2" not in str(caught.value)


def test_missing_credentials_name_the_variables(bucket, monkeypatch):
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    with pytest.raises(InputError, match="Set AWS_ACCESS_KEY_ID"):
        open_folder(bucket).check()


def test_a_server_that_is_down_is_not_the_users_mistake(bucket, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{free_port()}")
    with pytest.raises(StoreError, match="Nothing answers at"):
        open_folder(bucket).check()


def test_a_file_cannot_be_a_store(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="is a file"):
        open_folder(str(tmp_path / "file" / "store")).check()
