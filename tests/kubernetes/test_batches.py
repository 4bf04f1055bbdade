"""How a plan is cut into RayJobs, by the chart's real template."""

from collections import Counter

import pytest

from sumsift import InputError
from sumsift.pipeline.execute import execute
from sumsift.pipeline.launch.batches import cut_into_batches
from sumsift.pipeline.launch.paths import load_job_for_pods
from sumsift.pipeline.launch.remaining import Remaining
from sumsift.runtime.kubernetes.template import Template
from sumsift.store.records import Record
from sumsift.team import Team
from tests.support.kubernetes.releases import objects, rayjob_template, render
from tests.support.runs import planned, run_here


def batches_of(job_file, values, *overrides, max_parallel=4):
    found = objects(render(job_file.parent, job_file, values))
    template = Template(rayjob_template(found["ConfigMap", "my-run"]))
    _, tasks = planned(job_file, *overrides)
    batches = cut_into_batches(tasks, template, max_parallel)
    assert sorted(key for batch in batches for key in batch.tasks) == sorted(it.key for it in tasks)
    return batches


def test_a_hundred_arms_take_a_dozen_clusters_that_can_all_start(job_file):
    batches = batches_of(job_file, {}, f"select.seeds={list(range(50))}")
    stages = Counter(batch.stage for batch in batches)
    assert stages == Counter(prepare=1, represent=1, cluster=1, finetune=4, evaluate=5, report=1)
    assert [len(batch.tasks) for batch in batches if batch.stage == "finetune"] == [25] * 4
    assert len({batch.key for batch in batches}) == len(batches)
    done = set()
    for key, task in (each for batch in batches for each in batch.tasks.items()):
        assert done.issuperset(task.inputs)
        done.add(key)


def test_only_tasks_that_run_a_model_hold_a_gpu(job_file):
    batches = batches_of(job_file, {}, "represent.model=transformer")

    def titles(gpus):
        tasks = (task for it in batches if it.pods.gpus == gpus for task in it.tasks.values())
        return {task.title.split()[0] for task in tasks}

    assert titles(gpus=True) == {"train", "export", "finetune", "generate", "bertscore"}
    assert titles(gpus=False) >= {"split", "cluster", "select", "rouge", "report"}
    assert not any(it.pods.gpus for it in batches_of(job_file, {}, "device=cpu"))


@pytest.mark.parametrize(
    ("workers", "group", "pods"), [(1, "gpu-1", 1), (16, "gpu-8", 2), (12, "gpu-6", 2)]
)
def test_pods_hold_exactly_the_workers_that_the_job_asks_for(job_file, workers, group, pods):
    values = {"gpu": {"workersPerPod": 8}, "stages": {"finetune": {"gpu": {"cpus": 5}}}}
    batches = batches_of(job_file, values, f"finetune.workers={workers}")
    batch = next(batch for batch in batches if batch.stage == "finetune")
    assert (batch.pods.group, batch.pods.count) == (f"finetune-{group}", pods)
    [task] = batch.tasks.values()
    assert (task.resources.workers, task.resources.cpus_per_worker) == (workers, 5)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("device=cuda", "gpu.enabled: false"),
        ("finetune.cpus_per_worker=9", "raise the chart's cpu.cpus"),
    ],
)
def test_what_the_pods_can_never_give_is_refused(job_file, override, message):
    with pytest.raises(InputError, match=message):
        batches_of(job_file, {"gpu": {"enabled": False}}, override)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("store=results", "store results is a folder that the pods do not share"),
        ("store=/shared-not/results", "do not share"),
        ("store=/shared/../results", "do not share"),
        (
            "corpus.train=[s3://b/a.jsonl, ../b.jsonl]",
            "corpus.train is the relative path ../b.jsonl",
        ),
        ("corpus.test=~/test.jsonl", "corpus.test is the relative path"),
        ("finetune.model=./bart", "finetune.model is the relative path"),
        ("corpus.test=https://h/a.csv?X-Amz-Signature=1", r"https://h/a.csv may hold a secret"),
        ("corpus.test=https://h/a.csv?download=true&pwd=1", r"https://h/a.csv may hold a secret"),
    ],
)
def test_a_path_that_the_pods_do_not_share_is_refused(pod_job, override, message):
    assert load_job_for_pods(pod_job, ["store=/shared/results"], ["/shared"])
    with pytest.raises(InputError, match=message):
        load_job_for_pods(pod_job, ["store=s3://bucket", override], ["/shared"])


def test_a_checkpoint_counts_as_saved_work_and_a_progress_record_does_not(pod_job):
    store, _ = planned(pod_job)
    batches = batches_of(pod_job, {"gpu": {"enabled": False}}, "finetune.checkpoint_minutes=0")
    left = Remaining(batches, store)
    training = next(batch for batch in batches if batch.stage == "finetune")
    run_here(pod_job, until="select")
    left.refresh()
    before = left.saved(training)
    store.records.write(left.of(training)[0], Record(state="running", done=1, total=2))
    assert left.saved(training) == before

    def lose_the_node(event):
        if event.state == "checkpointed":
            raise InterruptedError

    with pytest.raises(InterruptedError):
        execute(list(training.tasks.values()), store.location, lose_the_node, Team())
    left.refresh()
    assert left.of(training)
    assert left.saved(training) != before
