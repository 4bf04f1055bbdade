"""An arm that fails takes only its own tasks with it. The report has the others, and marks it."""

from collections.abc import Mapping, Sequence

from sumsift.errors import InputError, SumsiftError, reason_of
from sumsift.pipeline.events import ignore
from sumsift.pipeline.execute import execute
from sumsift.pipeline.plan import Plan
from sumsift.pipeline.publish import publish
from sumsift.pipeline.stages.report import Report
from sumsift.pipeline.task import Task
from sumsift.store.store import Store
from sumsift.team import Team

Failures = Mapping[str, Exception]
"""By the task's key."""


def serves_one_arm(task: Task) -> bool:
    return task.arm is not None and task.stage in ("select", "finetune", "evaluate")


def with_dependants(failures: Failures, tasks: Sequence[Task]) -> Failures:
    lost = dict(failures)
    for task in tasks:
        if cause := next(filter(None, map(lost.get, task.inputs)), None):
            lost[task.key] = cause
    return lost


def report_the_rest(
    failures: Failures, plan: Plan, tasks: Sequence[Task], store: Store
) -> Exception:
    """The error with which the run ends.

    This report has a key of its own, so the next run tries the failed arms again.
    """
    first, lost = next(iter(failures.values())), with_dependants(failures, tasks)
    if not isinstance(whole := tasks[-1], Report):
        return first
    report = whole.without({key: reason_of(error) for key, error in lost.items()})
    if not report.arms or lost.keys() & report.inputs:
        return first
    execute([report], store.location, ignore, Team())
    lines = [f"{name} failed. {reason}" for name, reason in report.failed.items()]
    lines.append(f"The report has the other arms: {publish(store, plan, report).page_uri}")
    bad_input = all(isinstance(error, InputError) for error in failures.values())
    return (InputError if bad_input else SumsiftError)("\n".join(lines))
