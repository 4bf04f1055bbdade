"""Putting a run's report where people look for it."""

from collections.abc import Iterable
from dataclasses import dataclass

from sumsift.matrix.table import Matrix
from sumsift.paths import scratch_folder
from sumsift.pipeline.matrix.tasks import WriteMatrix
from sumsift.pipeline.plan import REPORTED, Plan
from sumsift.pipeline.stages.report import PAGE, RESULTS, TABLES, Report
from sumsift.report.results import Results
from sumsift.store.artifact import Artifact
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


def publish(store: Store, plan: Plan, report: Report) -> Published:
    plan.publish(store, REPORTED)
    artifact = store.artifacts.get(report.key)
    tables = artifact.names(TABLES)
    # A table of an earlier report may hold corpus text that this one leaves out.
    current = {store.run_path(report.name, name) for name in tables}
    for entry in store.folder.walk(store.run_path(report.name, TABLES)):
        if entry.path not in current and not entry.path.endswith(DRAFT_ENDING):
            store.folder.remove(entry.path)
    files = _copy_out(artifact, report.name, (RESULTS, PAGE, *tables))
    return Published(
        results=Results.from_bytes(files[RESULTS], artifact.uri(RESULTS)),
        results_uri=store.folder.uri(store.run_path(report.name, RESULTS)),
        page_uri=store.folder.uri(store.run_path(report.name, PAGE)),
        store_uri=store.folder.uri(),
    )


def publish_matrix(store: Store, task: WriteMatrix) -> PublishedMatrix:
    artifact = store.artifacts.get(task.key)
    files = _copy_out(artifact, task.name, artifact.manifest.files)
    uris = {name: store.folder.uri(store.run_path(task.name, name)) for name in files}
    return PublishedMatrix(
        matrix=Matrix.model_validate_json(files[RESULTS]),
        uris=[uri for name, uri in uris.items() if name not in (RESULTS, PAGE)],
        page_uri=uris[PAGE],
    )


def _copy_out(artifact: Artifact, run: str, names: Iterable[str]) -> dict[str, bytes]:
    """Write each under its plain name, and the report also under a dated one that stays."""
    stamp = f"{artifact.manifest.created:%Y%m%d-%H%M%S}-{artifact.manifest.key[-6:]}"
    with scratch_folder() as scratch:
        files = {name: artifact.fetch(name, scratch).read_bytes() for name in names}
    for name, content in files.items():
        if name in (RESULTS, PAGE):
            artifact.folder.create(Store.run_path(run, name.replace(".", f"-{stamp}.")), content)
        artifact.folder.write(Store.run_path(run, name), content)
    return files
