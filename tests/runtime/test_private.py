import ipaddress
import json
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from sumsift.runtime.private import QUIET_ENVIRONMENT
from tests.support.processes import descendants, is_alive, running
from tests.support.runs import COMMAND, command


def is_loopback(address):
    ip = ipaddress.ip_address(address.ip)
    return (getattr(ip, "ipv4_mapped", None) or ip).is_loopback


@pytest.mark.slow
def test_a_run_starts_its_own_ray_on_loopback_and_leaves_nothing(job_file, tmp_path):
    # Without the variables that the tests set, and with no compiler on the PATH.
    environment = {name: os.environ[name] for name in os.environ.keys() - QUIET_ENVIRONMENT.keys()}
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/bash").symlink_to(shutil.which("bash"))  # Ray starts its workers through it
    environment["PATH"] = str(tmp_path / "bin")
    two_workers = [f"--set={stage}.workers=2" for stage in ("represent", "finetune", "evaluate")]
    run_it = ["run", job_file, "--set=cluster.analyse=false"]
    family, addresses, head_settings = set(), set(), {}
    with running([*COMMAND, *run_it, *two_workers], tmp_path / "log", env=environment) as run:
        while run.poll() is None:
            for process in descendants(run.pid):
                family.add(process)
                with suppress(psutil.Error):
                    sockets = process.net_connections("inet")
                    addresses |= {
                        end for each in sockets for end in (each.laddr, each.raddr) if end
                    }
                    if not head_settings and process.name() == "gcs_server":
                        head_settings = process.environ()
                        home = Path(head_settings.get("HOME", "absent"))
                        knows_its_cloud = (home / "ray_bootstrap_config.yaml").exists()
            time.sleep(0.5)
        assert run.returncode == 0, (tmp_path / "log").read_text()
        assert not [process for process in family if is_alive(process)]

    assert addresses
    assert all(map(is_loopback, addresses)), addresses
    assert QUIET_ENVIRONMENT.items() <= head_settings.items()
    assert knows_its_cloud
    assert not home.exists()

    manifests = [json.loads(file.read_text()) for file in tmp_path.glob("store/*/*/manifest.json")]
    workers = {each["key"].rpartition("-")[0]: each["workers"] for each in manifests}
    assert [workers[kind] for kind in ("embed", "finetune", "generate", "score")] == [2, 2, 2, 2]
    again = command(*run_it, env=environment)
    assert f"0 computed, {len(manifests)} reused" in again.stdout
