"""Results, for a person at a terminal."""

import sys
from collections.abc import Collection, Sequence
from itertools import groupby

from rich import box
from rich.console import Console
from rich.filesize import decimal
from rich.table import Table

from sumsift.pipeline.runner import Outcome
from sumsift.pipeline.states import TaskStatus
from sumsift.report import wording
from sumsift.report.tables import arm_table
from sumsift.store.leftovers import Leftover

_MOST_ARMS_LISTED = 4
_MOST_TELLING_FIRST = ("failed", "running", "waiting", "interrupted", "pending", "done")


def print_table(
    title: str, header: Sequence[str], rows: Sequence[Sequence[str]], text: Collection[int] = (0,)
) -> None:
    """The columns in `text` are set to the left, and the others, being figures, to the right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, heading in enumerate(header):
        table.add_column(heading, justify="left" if index in text else "right")
    for row in rows:
        table.add_row(*row)
    print(f"{title}\n")
    # Wider than any terminal, as a wrapped line is better than a figure cut short.
    Console(width=1000, markup=False, highlight=False, emoji=False).print(table)
    print()


def print_tasks(tasks: Sequence[TaskStatus]) -> None:
    done = sum(task.state == "done" for task in tasks)
    header = ["Stage", "Task", "State", "Workers", "Key"]
    rows = [[task.stage, task.title, task.state, task.workers, task.key] for task in tasks]
    print_table(f"{done} of {len(tasks)} tasks are done", header, rows, range(len(header)))


def print_stages(tasks: Sequence[TaskStatus]) -> None:
    """A line for each stage, and under them each task that has news."""
    rows = []
    for stage, group in groupby(tasks, lambda task: task.stage):
        its = list(group)
        states = [task.state for task in its]
        state = next(state for state in _MOST_TELLING_FIRST if state in states)
        share = sum(task.progress or 0 for task in its) / len(its)
        rows.append([stage, state, f"{states.count('done')}/{len(its)}", f"{int(100 * share)}%"])
    print_table("Stages", ["Stage", "State", "Tasks", "Progress"], rows, text=(0, 1))
    for task in tasks:
        if task.state not in ("pending", "done"):
            share_done = "" if task.progress is None else f" at {task.progress:.0%}"
            print(f"{task.title}: {task.state}{share_done}. {task.note}".rstrip())


def print_leftovers(leftovers: Sequence[Leftover], *, deleted: bool) -> None:
    if not leftovers:
        print("Everything in the store is in use.")
        return
    size = decimal(sum(each.size_bytes for each in leftovers))
    title = f"Deleted {size}" if deleted else f"--delete would free {size}"
    rows = [[each.path, decimal(each.size_bytes), each.reason] for each in leftovers]
    print_table(title, ["Folder", "Size", "Why"], rows, text=(0, 2))


def print_outcome(outcome: Outcome) -> None:
    reused = len(outcome.tasks) - len(outcome.computed)
    print(f"Tasks: {len(outcome.computed)} computed, {reused} reused.")
    if published := outcome.matrix:
        for warning in published.matrix.warnings:
            print(f"warning: {warning}", file=sys.stderr)
        print(f"Matrix: {published.matrix.size}", *published.uris, sep="\n  ")
        print(f"Report: {published.page_uri}")
        return
    if (report := outcome.report) is None:
        for task in outcome.tasks:
            if task.stage == outcome.tasks[-1].stage:
                print(f"{task.title}: {task.uri}")
        return
    print(f"Corpus: {report.results.corpus.note}.\n")
    results, table = report.results, arm_table(report.results)
    print_table(table.title, table.header, table.rows)
    findings = [wording.finding(each, results) for each in results.comparisons]
    print(wording.headline(results), *findings, *wording.caveats(results), "", sep="\n")
    for arm in report.results.arms[:_MOST_ARMS_LISTED]:
        print(f"{arm.method}, {arm.rows:,} rows, seed {arm.seed}")
        print(f"  subset: {report.store_uri}/{arm.subset}")
        print(f"  model:  {report.store_uri}/{arm.model}")
    if len(report.results.arms) > _MOST_ARMS_LISTED:
        print("The other arms' subsets and models are listed in the results.")
    print(f"Results: {report.results_uri}\nReport:  {report.page_uri}")
