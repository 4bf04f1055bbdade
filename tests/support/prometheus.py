"""A real Prometheus, and the queries of the alerts and the dashboard."""

import json
import time
from contextlib import contextmanager, suppress

import requests
import yaml

from tests.support.needs import ROOT, program
from tests.support.processes import free_port, running, wait_until

HOW_TO_GET = "needs Debian's prometheus package: run ops/install-test-tools.sh"


def alerts():
    [group] = yaml.safe_load((ROOT / "ops/alerts.yaml").read_text())["groups"]
    return group["rules"]


def panel_queries():
    panels = json.loads((ROOT / "ops/dashboard.json").read_text())["panels"]
    queries = [target["expr"] for panel in panels for target in panel["targets"]]
    for variable, value in {"$namespace": ".+", "$release": ".+", "$__rate_interval": "1m"}.items():
        queries = [query.replace(variable, value) for query in queries]
    return queries


@contextmanager
def prometheus(folder, ports):
    """Scrapes `ports`, with the labels that the PodMonitor adds. Gives a function from a query
    to its series since the start."""
    targets = [
        {"targets": [f"127.0.0.1:{port}"], "labels": {"namespace": "n", "release": "r", "pod": pod}}
        for pod, port in ports.items()
    ]
    job = {"job_name": "pods", "scrape_interval": "500ms", "static_configs": targets}
    (folder / "prometheus.yaml").write_text(json.dumps({"scrape_configs": [job]}))
    address, started = f"127.0.0.1:{free_port()}", time.time()
    command = [
        *(program("prometheus", HOW_TO_GET), f"--web.listen-address={address}"),
        *(f"--config.file={folder}/prometheus.yaml", f"--storage.tsdb.path={folder}/metrics"),
    ]

    def series(query):
        span = {"query": query, "start": started, "end": time.time(), "step": 0.5}
        answer = requests.get(f"http://{address}/api/v1/query_range", span).json()
        assert answer["status"] == "success", answer
        return answer["data"]["result"]

    def is_scraping():
        with suppress(requests.RequestException):
            return series("up")

    with running(command, folder / "prometheus.log"):
        wait_until(is_scraping, "Prometheus")
        yield series
