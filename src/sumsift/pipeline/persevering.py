"""Going on after a lost worker or a failed arm."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sumsift.errors import StoreError, SumsiftError, WorkerLost, reason_of
from sumsift.pipeline.events import Event, Listener, all_of
from sumsift.pipeline.exhaustion import memory_cure
from sumsift.pipeline.failed_arms import Failures, serves_one_arm, with_dependants
from sumsift.pipeline.placing import run_tasks
from sumsift.pipeline.states import unfinished
from sumsift.pipeline.task import Task
from sumsift.store.store import Store

_MOST_LOSSES_IN_A_ROW = 3


def persevere(tasks: Sequence[Task], store: Store, listener: Listener) -> Failures:
    """Run all of them that can be run. An error that is not one arm's own is raised."""
    failures: dict[str, Exception] = {}
    losses = Counter[tuple[str, ...]]()
    failed_keys: set[str] = set()

    def note_failure(event: Event) -> None:
        if event.state == "failed":
            failed_keys.add(event.key)

    while True:
        try:
            failed_keys.clear()
            run_tasks(tasks, store, all_of(listener, note_failure))
            return failures
        except StoreError:
            raise
        except Exception as raised:
            if not (tasks := unfinished(tasks, store)):
                return failures  # it struck after the last commit, so nothing is lost
            task, error = tasks[0], raised
            news = Event(task.key, task.title, "setback", stage=task.stage, arm=task.arm)
            if isinstance(raised, WorkerLost):
                # A loss after new work was saved counts as the first.
                losses[place := (task.key, *store.checkpoints(task.key).finished())] += 1
                if losses[place] < _MOST_LOSSES_IN_A_ROW:
                    listener(replace(news, note="A worker was lost. Going on from what is saved."))
                    continue
                error = _lost_for_good(task)
            if not (serves_one_arm(task) and task.key in failed_keys):
                raise error from error.__cause__
            listener(replace(news, note=f"It failed, and other arms go on. {reason_of(error)}"))
            failures[task.key] = error
            lost = with_dependants(failures, tasks)
            tasks = [each for each in tasks if each.key not in lost]


def _lost_for_good(task: Task) -> SumsiftError:
    return SumsiftError(
        f"{task.title} lost a worker {_MOST_LOSSES_IN_A_ROW} times in a row. If the system is "
        f"killing it for its memory, {memory_cure(task)}."
    )
