"""Serving Prometheus metrics at SUMSIFT_METRICS_ADDRESS. Without it, nothing listens."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from prometheus_client import CollectorRegistry, Counter, disable_created_metrics, start_http_server

from sumsift.errors import InputError
from sumsift.runtime.logs import log


class Metrics:
    """One process's registry, with the counter that launcher and tasks both have."""

    def __init__(self, run: str) -> None:
        disable_created_metrics()
        self.run, self.registry = run, CollectorRegistry()
        self.store_errors = Counter(
            "sumsift_store_errors",
            "Failed requests to the store, also those that a retry made good.",
            ["run"],
            registry=self.registry,
        ).labels(run)


def metrics_address() -> tuple[str, int] | None:
    if not (address := os.environ.get("SUMSIFT_METRICS_ADDRESS")):
        return None
    match = re.fullmatch(r"\[?(.+?)\]?:(\d{1,5})", address)
    if not match or int(match[2]) > 65535:
        raise InputError(
            f"SUMSIFT_METRICS_ADDRESS is {address!r}. Write HOST:PORT, such as 127.0.0.1:9090."
        )
    return match[1], int(match[2])


@contextmanager
def serving(registry: CollectorRegistry) -> Iterator[None]:
    with ExitStack() as stack:
        if address := metrics_address():
            host, port = address
            try:
                server, _ = start_http_server(port, host, registry)
            except OSError as error:  # as when two jobs share a standing cluster's head
                log(logging.WARNING, f"No metrics are served at {host}:{port}: {error.strerror}.")
            else:
                stack.callback(server.server_close)
                stack.callback(server.shutdown)
        yield
