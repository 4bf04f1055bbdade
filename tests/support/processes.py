"""Servers that tests start on loopback, and end by their process ids."""

import random
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil


def free_port(offsets=(0,)):
    """A port that is free at each offset too. It is below the range that the system hands out."""
    while True:
        port = random.randrange(12_000, 22_000)
        with suppress(OSError):
            for offset in offsets:
                socket.create_server(("127.0.0.1", port + offset)).close()
            return port


def wait_until(ready, what, seconds=180, pause=0.2):
    deadline = time.monotonic() + seconds
    while not (found := ready()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(pause)
    return found


def descendants(pid):
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.NoSuchProcess:
        return []


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@contextmanager
def running(command, log, **options):
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT, **options)
    try:
        yield process
    finally:
        family = descendants(process.pid)
        process.kill()
        process.wait()
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
