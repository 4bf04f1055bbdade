"""Putting a run's report where people look for it."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from sumsift.pipeline.stages.report import PAGE, RESULTS, Report
from sumsift.report.results import Results
from sumsift.store.store import Store


@dataclass(frozen=True)
class Published:
    results: Results
    results_uri: str
    page_uri: str
    store_uri: str
    """The paths in `results` start here."""


def publish(store: Store, report: Report) -> Published:
    """Write the latest report under its plain name, and under a dated one that stays."""
    artifact = store.artifacts.get(report.key)
    stamp = f"{artifact.manifest.created:%Y%m%d-%H%M%S}-{report.key[-6:]}"
    with tempfile.TemporaryDirectory(prefix="sumsift-") as scratch:
        files = {name: artifact.fetch(name, Path(scratch)).read_bytes() for name in (RESULTS, PAGE)}
    for name, content in files.items():
        store.folder.create(store.run_path(report.name, name.replace(".", f"-{stamp}.")), content)
        store.folder.write(store.run_path(report.name, name), content)
    return Published(
        results=Results.model_validate_json(files[RESULTS]),
        results_uri=store.folder.uri(store.run_path(report.name, RESULTS)),
        page_uri=store.folder.uri(store.run_path(report.name, PAGE)),
        store_uri=store.folder.uri(),
    )
