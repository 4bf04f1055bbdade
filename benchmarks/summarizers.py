"""Train the six architectures on SAMSum with two workers, study their spaces, and score them.

python benchmarks/summarizers.py SAMSUM_FOLDER STORE

The folder holds train, validation and test.jsonl.gz, with `source` and `summary`.
"""

import argparse
import gzip
from functools import partial
from itertools import islice
from pathlib import Path

from measuring import record

import sumsift
from sumsift.pipeline.events import Event
from sumsift.pipeline.execute import execute
from sumsift.pipeline.states import resolve
from sumsift.pipeline.task import Task
from sumsift.runtime.cluster import open_cluster
from sumsift.runtime.messages import relay
from sumsift.runtime.resources import Grant
from sumsift.store.manifest import library_versions
from sumsift.store.store import Store
from sumsift.summarizers.architectures import NAMES
from sumsift.team import Team

ROWS, EPOCHS, WORKERS = 2_000, 4, 2
TRAINING = {
    "size": "tiny",
    "max_source_tokens": 128,
    "max_summary_tokens": 40,
    "validation_rows": 200,
}


def job_for(name: str, corpus: Path, store: Path) -> sumsift.Job:
    return sumsift.Job.model_validate(
        {
            "name": name,
            "store": str(store),
            "corpus": {
                "train": str(store / "train.jsonl"),
                "validation": str(corpus / "validation.jsonl.gz"),
                "test": str(corpus / "test.jsonl.gz"),
            },
            "represent": {"model": name, "epochs": EPOCHS, "workers": WORKERS, **TRAINING},
            "select": {"methods": ["cluster"], "budgets": ["25%"], "seeds": [1]},
            "finetune": {"model": name, "steps": 125, "engine": "torch", **TRAINING},
            "evaluate": {
                "metrics": ["rouge"],
                "baselines": ["lead-3", "proxy"],
                "limit": 300,
                "min_tokens": 10,
                "max_tokens": 40,
            },
        }
    )


def show(event: Event) -> None:
    if event.state == "finished":
        print(event.title, event.note, flush=True)


def tasks_of(job: sumsift.Job, until: str) -> list[Task]:
    return resolve(job, until=until, task=None, remember=True)[2]


def train_proxies(jobs: list[sumsift.Job], store: Store) -> None:
    """As `sumsift run --until represent` would, but on one worker group, which is slow to start."""
    execute(tasks_of(jobs[0], "prepare"), store.location, show, Team())
    tasks = [task for job in jobs for task in tasks_of(job, "represent")]
    if all(store.artifacts.find(task.key) for task in tasks):
        return
    with open_cluster(), relay(show) as send:
        from sumsift.runtime.train_group import run_on_team

        run_on_team(partial(execute, tasks, store.location, send), Grant(WORKERS, cpus=1, gpus=0))


def measured(job: sumsift.Job, store: Store) -> dict:
    """The later stages run in this process."""
    execute(tasks_of(job, "evaluate"), store.location, show, Team())
    outcome = sumsift.run(job)
    results = outcome.report.results
    scores = {each.name: each.metrics for each in results.baselines}
    scores["subset"] = results.arms[0].metrics
    [run] = sumsift.compare_runs([store.folder.uri(f"runs/{job.name}")])
    made = {task.title: store.artifacts.get(task.key).manifest for task in outcome.tasks}
    return {
        "rows": run.bias.rows,
        "vectors_of": run.bias.vectors_from or run.bias.model,
        "k": {name: space.k for name, space in run.bias.spaces.items()},
        "epochs": [epoch.model_dump() for epoch in run.bias.epochs],
        "rouge": {
            system: {name: metrics[name] for name in ("rouge1", "rouge2", "rougeL")}
            for system, metrics in scores.items()
        },
        "seconds": {
            title: round(manifest.device_seconds / manifest.workers, 1)
            for title, manifest in made.items()
            if manifest.workers == WORKERS
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=lambda path: Path(path).resolve())
    parser.add_argument("store", type=lambda path: Path(path).resolve())
    arguments = parser.parse_args()
    arguments.store.mkdir(parents=True, exist_ok=True)
    with gzip.open(arguments.corpus / "train.jsonl.gz") as train:
        (arguments.store / "train.jsonl").write_bytes(b"".join(islice(train, ROWS)))

    jobs = [job_for(name, arguments.corpus, arguments.store) for name in NAMES]
    store = Store(str(arguments.store))
    train_proxies(jobs, store)
    results = {
        "versions": library_versions(),
        "settings": jobs[0].model_dump(exclude_unset=True, exclude={"name", "store", "corpus"}),
        "models": {job.name: measured(job, store) for job in jobs},
    }
    record("summarizers", "samsum", results)


if __name__ == "__main__":
    main()
