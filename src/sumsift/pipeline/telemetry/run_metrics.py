"""The launcher's Prometheus metrics: the run as a whole, and its RayJobs."""

from collections.abc import Iterable, Mapping

from prometheus_client import Counter
from prometheus_client.core import GaugeMetricFamily

from sumsift.runtime.kubernetes.rayjob import RayJob
from sumsift.runtime.metrics_server import Metrics


class RunMetrics(Metrics):
    def __init__(self, run: str) -> None:
        super().__init__(run)
        self._gauges: list[GaugeMetricFamily] = []
        self.registry.register(self)
        self.resubmissions = Counter(
            "sumsift_resubmissions", "RayJobs started again.", ["run"], registry=self.registry
        ).labels(run)

    def collect(self) -> list[GaugeMetricFamily]:
        return self._gauges

    def show(self, counts: Mapping[tuple[str, str], int], active: Iterable[RayJob]) -> None:
        """`counts` is of tasks, by stage and state."""
        tasks = _gauge("tasks", "Tasks that are done, unfinished or failed for good.", "state")
        rayjobs = _gauge("rayjob_phase", "1 for each RayJob that has not ended.", "rayjob", "phase")
        fruitless = _gauge(
            "fruitless_attempts", "Attempts in a row before this one that saved no work.", "key"
        )
        for (stage, state), count in counts.items():
            tasks.add_metric([self.run, stage, state], count)
        for rayjob in active:
            ticket = rayjob.ticket
            rayjobs.add_metric([self.run, ticket.stage, rayjob.name, rayjob.phase], 1)
            fruitless.add_metric([self.run, ticket.stage, ticket.key], ticket.fruitless)
        # All at once, as a scrape that found a gap would start an alert's wait anew.
        self._gauges = [tasks, rayjobs, fruitless]


def _gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"sumsift_{name}", meaning, labels=["run", "stage", *labels])
