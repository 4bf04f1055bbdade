"""A Ray head as an operator would start it, but on loopback and calling nobody."""

import os
import secrets
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.processes import free_port, running, wait_until

BIN = Path(sys.executable).parent


@dataclass
class RayHead:
    dashboard: str
    environment: dict
    pid: int

    def submit(self, working_dir, *command):
        submit = [BIN / "ray", "job", "submit", "--address", self.dashboard]
        return subprocess.run(
            [*submit, "--working-dir", working_dir, "--", *command],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def answers(self):
        try:
            return (
                urllib.request.urlopen(f"{self.dashboard}/api/gcs_healthz", timeout=5).status == 200
            )
        except OSError:
            return False


@contextmanager
def ray_head(log, environment):
    with tempfile.TemporaryDirectory(
        prefix="head-", dir="/tmp", ignore_cleanup_errors=True
    ) as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        Path(home, "token").touch(mode=0o600)
        Path(home, "token").write_text(secrets.token_hex(32))
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in ("RAY_AUTH_TOKEN", "NCCL_SOCKET_IFNAME")
        }
        environment = {
            **inherited,
            **environment,
            "HOME": home,
            "HF_HOME": os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface")),
            "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN_PATH": f"{home}/token",
        }
        port = free_port(range(4))
        command = [
            *(BIN / "ray", "start", "--head", "--block", "--disable-usage-stats"),
            *("--node-ip-address=127.0.0.1", f"--port={port}", "--dashboard-host=127.0.0.1"),
            *(f"--dashboard-port={port + 1}", f"--dashboard-agent-listen-port={port + 2}"),
            *(f"--ray-client-server-port={port + 3}", "--min-worker-port=0", "--max-worker-port=0"),
            *("--num-cpus=2", '--resources={"TPU": 0}', "--object-store-memory=200000000"),
            f"--temp-dir={home}",
        ]
        with running(command, log, env=environment) as process:
            head = RayHead(f"http://127.0.0.1:{port + 1}", environment, process.pid)
            wait_until(lambda: process.poll() is not None or head.answers(), "the Ray head")
            assert process.poll() is None, log.read_text()
            yield head
