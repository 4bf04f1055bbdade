import hashlib
import os

from sumsift.store.digests import Digests
from sumsift.store.locations import open_folder
from sumsift.store.manifest import FileDigest


def test_a_file_is_read_once_until_it_changes(folder, tmp_path, monkeypatch):
    digests, location = Digests(open_folder(str(tmp_path / "memory"))), folder.uri("train")
    folder.write("train", b"one")
    assert digests.of(location) == hashlib.sha256(b"one").hexdigest()
    with monkeypatch.context() as patch:
        patch.delattr(FileDigest, "of")
        assert digests.of(location) == hashlib.sha256(b"one").hexdigest()
    folder.write("train", b"three")
    assert digests.of(location) == hashlib.sha256(b"three").hexdigest()


def test_an_edit_that_keeps_the_size_and_date_is_noticed(tmp_path):
    digests, file = Digests(open_folder(str(tmp_path / "memory"))), tmp_path / "train"
    file.write_text("one")
    before, stat = digests.of(str(file)), file.stat()
    file.write_text("two")
    os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert digests.of(str(file)) != before
