"""Who hears of a run's progress: a person or a log collector, and Prometheus."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from sumsift.cli.progress import show_progress
from sumsift.pipeline.events import Listener, all_of
from sumsift.pipeline.telemetry.log_lines import LogLines
from sumsift.pipeline.telemetry.task_metrics import TaskMetrics
from sumsift.runtime.logs import name_run, wants_json
from sumsift.runtime.metrics_server import serving
from sumsift.store.faults import watching_faults


@contextmanager
def observed(run: str) -> Iterator[Listener]:
    name_run(run)
    metrics = TaskMetrics(run)
    with serving(metrics.registry), watching_faults(metrics.store_errors.inc), ExitStack() as stack:
        reader = LogLines() if wants_json() else stack.enter_context(show_progress())
        yield all_of(reader, metrics)
