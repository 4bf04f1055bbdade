"""A whole run: the real launcher, a real Ray, SeaweedFS and Prometheus."""

import json
import re
from copy import deepcopy
from types import SimpleNamespace

import pyarrow.parquet as pq
import pytest
import yaml

import sumsift
from sumsift.pipeline.launch.orders import Order
from sumsift.runtime.kubernetes.rayjob import RayJob
from sumsift.store.store import Store
from tests.support import tiny
from tests.support.kubernetes.kubelet import run_pod
from tests.support.kubernetes.kuberay import Operator, name_of, order_of
from tests.support.kubernetes.releases import new_release, pod_templates, rayjob_template
from tests.support.processes import free_port
from tests.support.prometheus import alerts, panel_queries, prometheus
from tests.support.ray_head import ray_head
from tests.support.seaweedfs import SECRET

# Each of these would act in a shell, were it not kept out of the entrypoint.
PREFIX = 'it\'s $(a) `b`; 100% "c"'


@pytest.fixture(scope="module")
def head(tmp_path_factory):
    """It has no credentials: a RayJob must bring them from the release's Secret."""
    with ray_head(tmp_path_factory.mktemp("head") / "log", {}) as head:
        yield head


def write_job(folder, s3_server, bart, bert):
    file = tiny.write_job(folder, bart, bert)
    job = yaml.safe_load(file.read_text())
    for split, name in job["corpus"].items():
        s3_server.client().upload_file(str(folder / name), s3_server.bucket, f"corpus/{name}")
        job["corpus"][split] = f"s3://{s3_server.bucket}/corpus/{name}"
    job["represent"] |= {"epochs": 1, "engine": "torch"}
    job["cluster"] |= {"analyse": False}
    job["finetune"] |= {"workers": 2, "checkpoint_minutes": 0}
    job["evaluate"] |= {"metrics": ["rouge"]}
    file.write_text(yaml.safe_dump(job))
    return file


@pytest.fixture(scope="module")
def run(cluster, head, s3_server, tiny_bart, tiny_bert, tmp_path_factory):
    folder, store = tmp_path_factory.mktemp("run"), f"s3://{s3_server.bucket}/{PREFIX}"
    release, job_file = (
        new_release(cluster, folder),
        write_job(folder, s3_server, tiny_bart, tiny_bert),
    )
    keys = {name: value for name, value in s3_server.environment.items() if "KEY" in name}
    release.namespace.call("POST", "secrets", {"metadata": {"name": "keys"}, "stringData": keys})
    release.install(
        job_file,
        store=store,
        s3={"endpoint": s3_server.endpoint, "region": "us-east-1"},
        credentials={"existingSecret": "keys"},
        launcher={"maxParallel": 1},
        gpu={"enabled": False},
        cpu={"cpus": 1},
    )
    port, operator, logs = free_port(range(2)), Operator(release.namespace), {}
    with prometheus(folder, {"launcher": port, "head": port + 1}) as series:
        with run_pod(release, metrics_port=port) as launcher:
            while rayjob := operator.take(launcher):
                logs[name_of(rayjob)] = operator.run_on(head, rayjob, port + 1)
            assert launcher.finish() == 0, launcher.output
        with pytest.MonkeyPatch.context() as patch:
            for name, value in s3_server.environment.items():
                patch.setenv(name, value)
            yield SimpleNamespace(
                release=release,
                job_file=job_file,
                store=Store(store),
                rayjobs=list(operator.taken.values()),
                logs=logs | {"launcher": launcher.output},
                series=series,
            )


def test_each_stage_is_one_rayjob_and_the_run_ends_in_a_report(run):
    stages = [re.fullmatch(r"my-run-(\w+)-[0-9a-f]{8}-1", name_of(it))[1] for it in run.rayjobs]
    assert stages == ["prepare", "represent", "cluster", "finetune", "evaluate", "report"]
    results = json.loads(run.store.folder.read("runs/tiny/results.json"))
    assert [arm["method"] for arm in results["arms"]] == ["cluster", "random"]
    assert b"<html" in run.store.folder.read("runs/tiny/report.html")
    tasks = sumsift.status_of_run(run.store.folder.uri("runs/tiny"))
    assert {task.state for task in tasks} == {"done"}
    trained = run.store.artifacts.get(next(it.key for it in tasks if it.stage == "finetune"))
    assert (trained.facts["engine"], trained.manifest.workers) == ("deepspeed zero-2", 2)


def test_it_gives_the_same_subsets_as_sumsift_run(run, head, s3_server, tmp_path):
    variables = [f"{name}={value}" for name, value in s3_server.environment.items()]
    command = ("sumsift", "run", run.job_file, f"--set=store={tmp_path}/store", "--until=select")
    local = head.submit(tmp_path, "env", *variables, *command)
    assert local.returncode == 0, local.stdout

    def subsets(store):
        tasks = sumsift.status_of_run(store.folder.uri("runs/tiny"))
        artifacts = {it.arm: store.artifacts.get(it.key) for it in tasks if it.stage == "select"}
        files = {arm: it.fetch("subset.parquet", tmp_path) for arm, it in artifacts.items()}
        return {arm: pq.read_table(file).to_pylist() for arm, file in files.items()}

    on_kubernetes = subsets(run.store)
    assert [len(rows) for rows in on_kubernetes.values()] == [13, 13]
    assert on_kubernetes == subsets(Store(f"{tmp_path}/store"))


def test_the_pods_are_the_charts_own(run):
    charts = list(
        pod_templates(rayjob_template(run.release.namespace.call("GET", "configmaps/my-run")))
    )

    def outline(pod):  # the API server fills in defaults, such as a port's protocol
        [container] = pod["spec"]["containers"]
        return pod["metadata"], pod["spec"] | {"containers": container | {"ports": None}}

    for rayjob in run.rayjobs:
        pods = list(pod_templates(rayjob))
        assert len(pods) == 3
        assert all(outline(pod) in map(outline, charts) for pod in pods)


def test_the_secret_is_in_no_manifest_log_or_stored_file(run):
    namespace, folder = run.release.namespace, run.store.folder
    shown = namespace.kubectl("get", "configmaps,jobs,pods,rayjobs,events", "--output=yaml").stdout
    stored = [folder.read(it.path).decode() for it in folder.walk() if it.path.endswith(".json")]
    assert "secretRef" in shown
    assert SECRET not in "".join([shown, *run.logs.values(), *stored])


def test_logs_are_json_with_run_stage_and_arm(run):
    lines = [line for log in run.logs.values() for line in log.splitlines()]
    ours = [json.loads(line) for line in lines if line.startswith("{")]
    assert all(line["run"] == "tiny" and {"stage", "arm", "time"} <= line.keys() for line in ours)
    losses = {(line["stage"], line["arm"]) for line in ours if "loss" in line}
    assert losses >= {("finetune", "cluster/13/seed1"), ("finetune", "random/13/seed1")}
    assert all(line.startswith("{") for line in run.logs["launcher"].splitlines())


def test_every_metric_that_an_alert_or_panel_uses_was_scraped(run):
    queries = [*panel_queries(), *(alert["expr"] for alert in alerts())]
    names = set(re.findall(r"sumsift_\w+", " ".join(queries)))
    assert len(names) >= 10
    assert [name for name in names if not run.series(name)] == []
    for query in panel_queries():
        # One that filters by value shows only what moved between two scrapes.
        assert run.series(query) or re.search("[<>]", query), query


def test_the_counters_count_what_was_trained(run):
    tasks = sumsift.status_of_run(run.store.folder.uri("runs/tiny"))
    first = next(task for task in tasks if task.stage == "finetune")
    facts = run.store.artifacts.get(first.key).facts
    for unit in ("rows", "tokens"):
        [counted] = run.series(f'sumsift_{unit}_total{{stage="finetune", arm="{first.arm}"}}')
        assert float(counted["values"][-1][1]) == facts[f"{unit}_seen"]


def test_a_worker_that_is_lost_at_the_start_is_worth_a_retry(run, head, tmp_path):
    """Ray's own words for the failure go through the launcher's reading of a RayJob."""
    order = order_of(next(it for it in run.rayjobs if "finetune" in name_of(it)))
    too_many = order.tasks[0].resources.model_copy(update={"workers": 3})
    task = order.tasks[0].model_copy(update={"resources": too_many})
    store = Store(str(tmp_path / "store"))
    address = Order(run="tiny", store=store.location, tasks=[task]).save(store)
    rayjob, namespace = deepcopy(run.rayjobs[0]), run.release.namespace
    rayjob["metadata"] = {"name": "lost", "annotations": rayjob["metadata"]["annotations"]}
    rayjob["spec"]["entrypoint"] = f"sumsift run-batch {address}"
    namespace.call("POST", "rayjobs", rayjob)
    Operator(namespace).run_on(head, rayjob, free_port())
    ended = RayJob.of(namespace.call("GET", "rayjobs/lost"))
    assert ended.exit_status == 1
    assert ended.why_unfinished == "A worker pod was lost before its work began."
