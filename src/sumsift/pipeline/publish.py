"""Putting a run's report where people look for it."""

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sumsift.matrix.table import Matrix
from sumsift.pipeline.matrix.tasks import WriteMatrix
from sumsift.pipeline.stages.report import PAGE, RESULTS, TABLES, Report
from sumsift.report.results import Results
from sumsift.store.disk import DRAFT_ENDING
from sumsift.store.store import Store


@dataclass(frozen=True)
class Published:
    results: Results
    results_uri: str
    page_uri: str
    store_uri: str
    """The paths in `results` start here."""


@dataclass(frozen=True)
class PublishedMatrix:
    matrix: Matrix
    uris: list[str]
    """Its files, a format each."""
    page_uri: str


def publish(store: Store, report: Report) -> Published:
    tables = store.artifacts.get(report.key).names(TABLES)
    # A table of an earlier report may hold corpus text that this one leaves out.
    current = {store.run_path(report.name, name) for name in tables}
    for entry in store.folder.walk(store.run_path(report.name, TABLES)):
        if entry.path not in current and not entry.path.endswith(DRAFT_ENDING):
            store.folder.remove(entry.path)
    files = _copy_out(store, report.key, report.name, (RESULTS, PAGE, *tables))
    return Published(
        results=Results.from_bytes(files[RESULTS], store.artifacts.get(report.key).uri(RESULTS)),
        results_uri=store.folder.uri(store.run_path(report.name, RESULTS)),
        page_uri=store.folder.uri(store.run_path(report.name, PAGE)),
        store_uri=store.folder.uri(),
    )


def publish_matrix(store: Store, task: WriteMatrix) -> PublishedMatrix:
    files = _copy_out(store, task.key, task.name, store.artifacts.get(task.key).manifest.files)
    uris = {name: store.folder.uri(store.run_path(task.name, name)) for name in files}
    return PublishedMatrix(
        matrix=Matrix.model_validate_json(files[RESULTS]),
        uris=[uri for name, uri in uris.items() if name not in (RESULTS, PAGE)],
        page_uri=uris[PAGE],
    )


def _copy_out(store: Store, key: str, run: str, names: Iterable[str]) -> dict[str, bytes]:
    """Write each under its plain name, and the report also under a dated one that stays."""
    artifact = store.artifacts.get(key)
    stamp = f"{artifact.manifest.created:%Y%m%d-%H%M%S}-{key[-6:]}"
    with tempfile.TemporaryDirectory(prefix="sumsift-") as scratch:
        files = {name: artifact.fetch(name, Path(scratch)).read_bytes() for name in names}
    for name, content in files.items():
        if name in (RESULTS, PAGE):
            store.folder.create(store.run_path(run, name.replace(".", f"-{stamp}.")), content)
        store.folder.write(store.run_path(run, name), content)
    return files
