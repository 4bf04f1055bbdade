"""Events as Prometheus metrics. The process that drives the tasks serves them for all workers."""

from prometheus_client import Counter, Gauge

from sumsift.pipeline.events import Event
from sumsift.runtime.metrics_server import Metrics

_BY_ARM = ["run", "stage", "arm"]


class TaskMetrics(Metrics):
    def __init__(self, run: str) -> None:
        super().__init__(run)

        def gauge(name: str, meaning: str, labels: list[str]) -> Gauge:
            return Gauge(f"sumsift_{name}", meaning, labels, registry=self.registry)

        def counter(name: str, meaning: str) -> Counter:
            return Counter(f"sumsift_{name}", meaning, _BY_ARM, registry=self.registry)

        self._progress = gauge("task_progress_ratio", "From 0 to 1.", [*_BY_ARM, "task"])
        self._loss = gauge("training_loss", "The latest step's loss.", _BY_ARM)
        self._rows = counter("rows", "Rows trained on, encoded, summarized or scored.")
        self._tokens = counter("tokens", "Source and target tokens trained on, without padding.")
        self._last_checkpoint = gauge(
            "last_checkpoint_timestamp_seconds", "When work was last saved to the store.", ["run"]
        )
        self._last_progress = gauge(
            "last_progress_timestamp_seconds", "When a task last moved.", ["run"]
        ).labels(run)
        # From now, so that workers which never come also count as a stall.
        self._last_progress.set_to_current_time()
        self._under_way: set[str] = set()

    def __call__(self, event: Event) -> None:
        if event.state == "store fault":
            self.store_errors.inc()
            return
        labels = (self.run, event.stage, event.arm or "")
        self._last_progress.set_to_current_time()
        self._rows.labels(*labels).inc(event.rows)
        self._tokens.labels(*labels).inc(event.tokens)
        if event.loss is not None:
            self._loss.labels(*labels).set(event.loss)
        if event.state in ("checkpointed", "finished"):
            self._last_checkpoint.labels(self.run).set_to_current_time()
        # Only a task that measures its progress gets a series: a matrix has thousands that do not.
        if event.state == "advanced" and event.total:
            self._under_way.add(event.key)
            self._progress.labels(*labels, event.title).set(event.done / event.total)
        elif event.state == "finished" and event.key in self._under_way:
            self._progress.labels(*labels, event.title).set(1)
