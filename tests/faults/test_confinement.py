"""No name leads out of its folder, and no secret into the store or the log."""

import io
import zipfile

import pytest

import sumsift
from sumsift.store.manifest import FileDigest, Manifest
from sumsift.store.store import Store
from tests.corpus.servers import serving
from tests.corpus.support import FORMATS, read
from tests.support import tiny
from tests.support.seaweedfs import SECRET


@pytest.mark.parametrize(
    ("attempt", "name"), [("../../..", "private"), ("a", "../../../../private"), ("a", "/private")]
)
def test_a_manifest_cannot_name_a_file_outside(tmp_path, attempt, name):
    (tmp_path / "private").write_text("mine")
    (tmp_path / "store/artifacts/key/a").mkdir(parents=True)
    files = {name: FileDigest.of(tmp_path / "private")}
    shelf = Store(str(tmp_path / "store")).artifacts
    artifact = shelf.commit(Manifest(key="key", attempt=attempt, files=files))
    with pytest.raises(sumsift.StoreError, match="leads outside"):
        artifact.fetch(name, tmp_path / "scratch")
    with pytest.raises(sumsift.StoreError, match="leads outside"):
        artifact.copy_to(tmp_path / "scratch")


@pytest.mark.parametrize("name", ["..", "../up", "/etc", "a/b", "a\\b"])
def test_a_runs_name_is_no_path(job_file, name):
    with pytest.raises(sumsift.InputError, match="a name is up to"):
        sumsift.load_job(job_file, [f"name='{name}'"])


def test_a_workbooks_members_are_never_unpacked(tmp_path):
    data = io.BytesIO(FORMATS["xlsx"](tiny.pairs(3)))
    with zipfile.ZipFile(data, "a") as archive:
        archive.writestr(f"{'../' * 9}{tmp_path}/escaped", "x")
    (tmp_path / "rows.xlsx").write_bytes(data.getvalue())
    assert len(read(tmp_path / "rows.xlsx")) == 3
    assert not (tmp_path / "escaped").exists()


def stored(location):
    folder = Store(location).folder
    return b"".join(entry.path.encode() + folder.read(entry.path) for entry in folder.walk())


def test_no_credential_or_signature_is_stored_or_shown(
    cli, job_file, bucket, without_ray, monkeypatch
):
    monkeypatch.setenv("SUMSIFT_LOG_FORMAT", "json")
    monkeypatch.setenv("SUMSIFT_SERVER_KEY", "server-key-91c2")
    with serving(job_file.parent) as web:
        train = f"corpus.train={web.url}/train.jsonl?sig=signature-55e1"
        job = (train, f"store={bucket}", "select.methods=[random]", "finetune.engine=torch")
        settings = [f"--set={each}" for each in job]
        said = [cli(command, job_file, *settings) for command in ("run", "status", "doctor")]
        web.faults.append(403)
        said.append(cli("run", job_file, *settings))
    assert [said[0].status, said[-1].status] == [0, 2]
    seen = stored(bucket) + "".join(each.out + each.err for each in said).encode()
    assert b"train.jsonl" in seen
    for secret in (SECRET, "signature-55e1", "server-key-91c2"):
        assert secret.encode() not in seen


def test_a_refused_address_is_named_without_its_signature():
    with pytest.raises(sumsift.InputError, match=r"a\.pdf is no paper"):
        sumsift.read_papers(["http://127.0.0.1/a.pdf?sig=signature-55e1"])


def test_a_password_without_a_user_is_refused_too():
    with pytest.raises(sumsift.InputError, match="no password") as refusal:
        sumsift.inspect("http://:token-7d@127.0.0.1/train.csv")
    assert "token-7d" not in str(refusal.value)
