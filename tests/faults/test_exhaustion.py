"""A disk that is really full, and memory that really runs out."""

import os
import subprocess
import sys

import pytest

from tests.support import tiny
from tests.support.needs import ROOT, need
from tests.support.runs import COMMAND, command, run_here

pytestmark = pytest.mark.slow

JOB = ["--until=select", "--set=select.methods=[random]"]
WITH_LITTLE_MEMORY = """
import resource, sys, psutil, sumsift, sumsift.summarizers.pretrained
from tests.support.runs import run_here
most = psutil.Process().memory_info().data + (1200 << 20)
resource.setrlimit(resource.RLIMIT_DATA, (most, most))
try:
    run_here(*sys.argv[1:], until="finetune")
except sumsift.InputError as error:
    sys.exit(str(error))
"""


def with_a_small_disk_at(folder, arguments, **options):
    """The mount is this one command's own."""
    folder.mkdir()
    mount = ["unshare", "-Urm", "sh", "-c", 'mount -t tmpfs -o size=12k none "$0" && exec "$@"']
    can_mount = sys.platform == "linux" and not subprocess.call([*mount, folder, "true"])
    need(can_mount, "needs Linux with user namespaces, to mount a small disk")
    return subprocess.run(
        [*mount, folder, *COMMAND, *arguments], capture_output=True, text=True, **options
    )


def test_a_full_store_is_named(job_file):
    result = with_a_small_disk_at(job_file.parent / "store", ["run", job_file, *JOB])
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert f"Could not write {job_file.parent}/store" in result.stderr
    assert "No space left on device. Free some space" in result.stderr


def test_a_full_scratch_disk_names_tmpdir_and_loses_nothing(job_file):
    scratch = job_file.parent / "scratch"
    environment = os.environ | {"TMPDIR": str(scratch)}
    result = with_a_small_disk_at(scratch, ["run", job_file, *JOB], env=environment)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert f"filled the disk of {scratch}" in result.stderr
    assert "TMPDIR" in result.stderr
    assert command("run", job_file, *JOB).returncode == 0


def test_running_out_of_memory_names_the_setting_that_cures_it(job_file):
    need(sys.platform == "linux", "needs Linux, which enforces RLIMIT_DATA")
    wide = tiny.save_bart(job_file.parent / "wide", ffn_dim=2**15)
    job = ["select.methods=[random]", "select.budgets=[90]", f"finetune.model={wide}"]
    job += ["finetune.batch_size=256", "finetune.steps=1"]
    run_here(job_file, *job, until="select")

    def train(tokens):
        script = [sys.executable, "-c", WITH_LITTLE_MEMORY, job_file, *job]
        setting = f"finetune.micro_batch_tokens={tokens}"
        # Arrow's own allocator reserves up to a gigabyte, which counts against the limit.
        environment = os.environ | {"ARROW_DEFAULT_MEMORY_POOL": "system"}
        return subprocess.run(
            [*script, setting], cwd=ROOT, env=environment, capture_output=True, text=True
        )

    assert "ran out of memory: lower finetune.micro_batch_tokens" in train(10**7).stderr
    cured = train(256)
    assert cured.returncode == 0, cured.stderr
