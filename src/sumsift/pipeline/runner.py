"""Running what is unfinished of a job's plan."""

from collections.abc import Sequence
from dataclasses import dataclass

from sumsift.errors import InputError
from sumsift.pipeline.events import Listener, ignore
from sumsift.pipeline.failed_arms import Failures, report_the_rest
from sumsift.pipeline.heartbeat import claiming
from sumsift.pipeline.job_file import AnyJob
from sumsift.pipeline.matrix.tasks import WriteMatrix
from sumsift.pipeline.persevering import persevere
from sumsift.pipeline.placing import run_tasks
from sumsift.pipeline.plan import Plan
from sumsift.pipeline.publish import Published, PublishedMatrix, publish, publish_matrix
from sumsift.pipeline.repair import discard_damaged
from sumsift.pipeline.stages.prepare import Split
from sumsift.pipeline.stages.report import Report
from sumsift.pipeline.states import TaskStatus, resolve, statuses, unfinished
from sumsift.pipeline.task import Task, by_key
from sumsift.store.records import Record
from sumsift.store.store import Store


@dataclass(frozen=True)
class Outcome:
    tasks: list[TaskStatus]
    computed: list[str]
    """The keys of the tasks that were unfinished when the run began."""
    report: Published | None
    """None for a matrix job, and if the run stopped short of the report."""
    matrix: PublishedMatrix | None = None


def run(
    job: AnyJob,
    *,
    until: str | None = None,
    task: str | None = None,
    repair: bool = False,
    listener: Listener = ignore,
) -> Outcome:
    """Run the job: all of it, up to and including the stage `until`, or the one `task`.

    With `repair`, every stored file is checked first, and what is damaged is made again.
    """
    if repair and (until or task):
        raise InputError("A repair covers the whole job. Leave out --until and --task.")
    store, plan, tasks = resolve(job, until=until, task=task, remember=True)
    with claiming(plan.tasks, store.records):
        plan.publish(store)
        if repair:
            discard_damaged(tasks, store, listener)
        pending = unfinished(tasks, store)
        if task and pending:
            _check_inputs(pending[0], store)

        prepare = [each for each in pending if each.stage == "prepare"]
        run_tasks(prepare, store, listener)
        # A repaired corpus that comes out the same leaves all that rests on it finished.
        rest = unfinished(pending, store) if prepare else pending
        check_pool(rest, plan, store)
        return conclude(plan, tasks, prepare + rest, persevere(rest, store, listener), store)


def conclude(
    plan: Plan, tasks: Sequence[Task], computed: Sequence[Task], failures: Failures, store: Store
) -> Outcome:
    """Publish the report, if that is where the finished `tasks` end."""
    last = tasks[-1] if tasks else None
    if failures:
        raise report_the_rest(failures, plan, tasks, store)
    matrix = publish_matrix(store, last) if isinstance(last, WriteMatrix) else None
    report = publish(store, plan, last) if isinstance(last, Report) else None
    return Outcome(statuses(by_key(tasks), store), [each.key for each in computed], report, matrix)


def _check_inputs(task: Task, store: Store) -> None:
    if missing := [key for key in task.inputs if not store.artifacts.find(key)]:
        raise InputError(
            f"The task {task.key} needs {', '.join(missing)}, which is not finished. "
            "Run that first, or leave out --task."
        )


def check_pool(tasks: Sequence[Task], plan: Plan, store: Store) -> None:
    """Once the corpus is prepared, refuse the tasks that its size rules out."""
    for split in (task for task in plan.tasks if isinstance(task, Split)):
        if artifact := store.artifacts.find(split.key):
            for task in tasks:
                try:
                    task.check_pool(artifact.facts["rows"]["train"])
                except InputError as error:
                    refusal = Record(state="failed", note=str(error), exit_status=error.exit_status)
                    store.records.write(task.key, refusal)
                    raise
