from importlib import metadata

import pytest

from sumsift.store.s3 import S3Folder
from tests.support.kubernetes.releases import objects, render


def failures(result):
    lines = (line.split(maxsplit=2) for line in result.out.splitlines())
    return {check: message for verdict, check, message in lines if verdict == "FAIL"}


def test_a_sound_job_passes_and_no_probe_is_left(cli, job_file, bucket):
    result = cli("doctor", job_file, "--set", f"store={bucket}")
    assert (result.status, failures(result)) == (0, {})
    assert "tiny-bert (a folder)" in result.out
    assert not [entry for entry in S3Folder(bucket).walk() if "doctor" in entry.path]


def test_each_fault_is_named_with_its_cure_in_one_go(cli, job_file, bucket, monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong-secret")
    changes = (f"--set=store={bucket}", "--set=finetune.model=.", "--gpus=64")
    result = cli("doctor", job_file, *changes)
    found = failures(result)
    assert (result.status, list(found)) == (2, ["gpus", "store", "models"])
    assert "Use the GPU image" in found["gpus"] or "NVIDIA driver" in found["gpus"]
    assert "Check AWS_ACCESS_KEY_ID" in found["store"]
    assert "save_pretrained" in found["models"]
    assert "wrong-secret" not in result.out


def test_a_server_that_ignores_conditional_writes_is_found_out(cli, job_file, bucket, monkeypatch):
    monkeypatch.setattr(S3Folder, "create", S3Folder.write)
    assert "If-None-Match" in failures(cli("doctor", job_file, f"--set=store={bucket}"))["store"]


def test_a_missing_corpus_is_found(cli, job_file):
    assert (
        "absent.jsonl"
        in failures(cli("doctor", job_file, "--set=corpus.test=absent.jsonl"))["plan"]
    )


@pytest.mark.parametrize(
    ("required", "cure"), [("ray<2", "pip install 'ray<2'"), ("absent", "absent is not installed")]
)
def test_a_library_that_does_not_fit_is_named(cli, monkeypatch, required, cure):
    monkeypatch.setattr(metadata, "requires", lambda _: [required])
    assert cure in failures(cli("doctor"))["versions"]


def test_the_charts_ray_version_must_be_the_images(cli, job_file, tmp_path):
    found = objects(render(tmp_path, job_file, {"ray": {"version": "2.52.0"}}))
    (tmp_path / "release.yaml").write_text(found["ConfigMap", "my-run"]["data"]["release.yaml"])
    result = cli("doctor", "--release", tmp_path / "release.yaml")
    assert f"Set ray.version={metadata.version('ray')}" in failures(result)["versions"]
