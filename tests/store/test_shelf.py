import json

import pytest

from sumsift.errors import InputError, StoreError
from sumsift.store.manifest import Manifest
from sumsift.store.shelf import Shelf


@pytest.fixture
def shelf(folder):
    return Shelf(folder, "artifacts")


def attempt(shelf, tmp_path, name):
    (tmp_path / name / "model").mkdir(parents=True)
    (tmp_path / name / "model" / "weights").write_text(f"by {name}")
    return Manifest(key="key", attempt=name, files=shelf.upload("key", name, tmp_path / name))


def test_files_without_a_manifest_are_no_artifact(shelf, tmp_path):
    manifest = attempt(shelf, tmp_path, "one")
    assert shelf.find("key") is None
    assert shelf.finished() == []
    shelf.commit(manifest)
    assert shelf.finished() == ["key"]
    assert (shelf.get("key").fetch_folder("model", tmp_path) / "weights").read_text() == "by one"


def test_the_loser_adopts_the_winners_artifact_and_clears_its_own(shelf, tmp_path):
    slow, quick = attempt(shelf, tmp_path, "slow"), attempt(shelf, tmp_path, "quick")
    shelf.commit(quick)
    assert shelf.commit(slow).fetch("model/weights", tmp_path).read_text() == "by quick"
    assert not list(shelf.folder.walk("artifacts/key/slow"))


def test_an_altered_file_is_named_and_not_used(shelf, tmp_path):
    artifact = shelf.commit(attempt(shelf, tmp_path, "one"))
    shelf.folder.write(artifact.path("model/weights"), b"by two")
    with pytest.raises(StoreError, match="model/weights is not the file that was written"):
        artifact.fetch("model/weights", tmp_path)


def test_a_newer_format_is_refused_by_name(shelf):
    shelf.folder.write("artifacts/key/manifest.json", json.dumps({"format": 99}).encode())
    with pytest.raises(InputError, match="manifest format 99"):
        shelf.find("key")
