"""A Ray for one run: on loopback, calling no outside address, and gone afterwards."""

import logging
import os
import secrets
import sys
import tempfile
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from sumsift.runtime.starting import start_ray

# Only small messages pass through Ray's object store; data goes through ours.
_OBJECT_STORE_BYTES = 200 << 20

# One for the process, because Ray reads the token once.
_TOKEN = secrets.token_hex(32)

QUIET_ENVIRONMENT = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # With statistics off, the head would still post one report that says so.
    "RAY_USAGE_STATS_REPORT_URL": "",
    # Binds Ray to loopback, on Linux too. Else it finds its address by a socket to Google DNS.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo",
    "NCCL_SOCKET_IFNAME": "lo",
    # Ray's default is so low a priority that any other busy program starves the workers.
    "RAY_worker_niceness": "0",
    # One more process to start for each worker group, and no laptop is ever pre-empted.
    "RAY_TRAIN_ENABLE_PREEMPTION_WATCHER": "0",
    # Workers that are started ahead lack the run's environment, and would never be used.
    "RAY_enable_worker_prestart": "0",
    "RAY_prestart_worker_first_driver": "0",
}


@contextmanager
def private_ray() -> Iterator[None]:
    # Ray keeps sockets in this folder, and their paths may be only about 100 bytes long.
    parent = "/tmp" if Path("/tmp").is_dir() else None
    with (
        tempfile.TemporaryDirectory(prefix="ray-", dir=parent, ignore_cleanup_errors=True) as home,
        _environment({**QUIET_ENVIRONMENT, "RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": _TOKEN}),
    ):
        import ray

        earlier = set(psutil.Process().children())
        services: set[psutil.Process] = set()
        try:
            _start(Path(home))
            services = set(psutil.Process().children()) - earlier
            yield
        finally:
            started = [each for service in services for each in _with_descendants(service)]
            ray.shutdown()
            _end(started)


def _start(home: Path) -> None:
    from ray._private import ray_constants

    # The variable is read when Ray is imported, which the calling program may have done.
    ray_constants.ENABLE_RAY_CLUSTER = False
    # The head asks three clouds' metadata addresses where it is, unless its home has this file.
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    real_home = str(Path.home())
    with _environment({"HOME": str(home)}), warnings.catch_warnings(action="ignore"):
        start_ray(
            address="local",
            include_dashboard=False,
            object_store_memory=_OBJECT_STORE_BYTES,
            resources={"TPU": 0},  # skips the search for TPUs, which asks a metadata address
            runtime_env={"env_vars": {"HOME": real_home}},  # for ~/.aws and the model cache
            logging_level=logging.ERROR,
            log_to_driver=False,
            _temp_dir=str(home),
        )


def _with_descendants(process: psutil.Process) -> list[psutil.Process]:
    try:
        return [process, *process.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def _end(processes: list[psutil.Process]) -> None:
    """Ray's agents can outlive `ray.shutdown` by minutes."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(processes, timeout=2)


@contextmanager
def _environment(values: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in values}
    os.environ.update(values)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
