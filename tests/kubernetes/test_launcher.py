"""The real launcher, with its own service account, while the tests play KubeRay and fate."""

import json
import subprocess
import sys

import sumsift
from tests.support.cable import cable_to
from tests.support.kubernetes.kubelet import run_pod
from tests.support.kubernetes.kuberay import RUNNING, SUCCEEDED, failed, name_of, order_of
from tests.support.processes import wait_until

LOST = failed("Job entrypoint command failed with exit code 137. No logs available.")
NEVER_STARTED = failed("It did not reach Running in 3600 s.", "PreRunningDeadlineExceeded")


def stage_and_attempt(rayjob):
    _, _, stage, _, attempt = name_of(rayjob).split("-")
    return stage, int(attempt)


def news(release):
    """The state and note of each task that is neither done nor pending."""
    tasks = sumsift.status_of_run(f"{release.values['store']}/runs/tiny")
    return [(task.state, task.note) for task in tasks if task.state not in ("done", "pending")]


def complete_until(stage, operator, launcher):
    while stage_and_attempt(rayjob := operator.take(launcher))[0] != stage:
        operator.complete(rayjob)
    return rayjob


def test_every_way_of_losing_a_rayjob_ends_in_a_resume(release, operator, pod_job):
    release.install(pod_job, launcher={"retries": 5})
    fates = {
        "exit code 137": LOST,
        "was stopped": {"jobDeploymentStatus": "Complete", "jobStatus": "STOPPED"},
        "was deleted": None,
        "never started": NEVER_STARTED,
        "results are not in the store": SUCCEEDED,
    }
    with run_pod(release) as launcher:
        for attempt, status in enumerate(fates.values(), start=1):
            rayjob = operator.take(launcher)
            assert stage_and_attempt(rayjob) == ("prepare", attempt)
            if status:
                operator.report(rayjob, status)
            else:
                release.namespace.call("DELETE", f"rayjobs/{name_of(rayjob)}")
        # The manifests decide: this one is not run again, whatever its pod says.
        operator.work(last := operator.take(launcher))
        operator.report(last, LOST)
        assert operator.complete_all(launcher) == 0, launcher.output
    retries = [line["message"] for line in launcher.lines if line.get("event") == "Retrying"]
    assert all(fate in message for fate, message in zip(fates, retries, strict=True))
    assert (release.folder / "store/runs/tiny/report.html").exists()
    wait_until(lambda: release.namespace.list("jobs")[0]["status"].get("succeeded"), "the Job")


def test_it_retries_while_work_is_saved_and_then_gives_up(release, operator, pod_job):
    release.install(pod_job, launcher={"retries": 1})
    with run_pod(release) as launcher:
        for tasks_done in (0, 1, 1, 2, 2, 2):
            operator.work(rayjob := operator.take(launcher), first=tasks_done)
            operator.report(rayjob, LOST)
        assert launcher.process.wait(180) == 1
    [failure] = release.events("RunFailed")
    assert f"{name_of(rayjob)}: gave up after 2 attempt(s)" in failure
    [(state, note)] = news(release)
    assert (state, "exit code 137" in note) == ("failed", True)
    # Kubernetes restarts it after exit status 1, which must not buy more attempts.
    with run_pod(release) as restarted:
        assert restarted.finish() == 1
    assert not operator.untaken()


def test_exit_status_2_is_final_until_an_upgrade(release, operator, pod_job):
    release.install(pod_job)
    said = json.dumps({"level": "error", "message": "The loss became nan. Lower the rate."})
    with run_pod(release) as launcher:
        doomed, sound = complete_until("finetune", operator, launcher), operator.take(launcher)
        operator.report(sound, RUNNING)
        message = f"Job entrypoint command failed with exit code 2, last available logs:\n{said}\n"
        operator.report(doomed, failed(message))
        wait_until(lambda: release.events("StageFailed"), "the failure")
        operator.complete(sound)
        assert operator.complete_all(launcher) == 2
    results = json.loads((release.folder / "store/runs/tiny/results.json").read_text())
    assert [arm["name"] for arm in results["arms"]] == [order_of(sound).tasks[0].arm]
    assert "The loss became nan" in results["failed"][order_of(doomed).tasks[0].arm]
    assert ("failed", "The loss became nan. Lower the rate.") in news(release)
    namespace = release.namespace
    wait_until(lambda: release.events("PodFailurePolicy"), "Kubernetes to fail the Job")
    for kind in ("job", "pod"):
        assert "The loss became nan" in namespace.kubectl("describe", kind).stdout

    release.install(pod_job)
    with run_pod(release, "launcher-2") as launcher:
        assert operator.complete_all(launcher) == 0, launcher.output
    names = [name_of(each) for each in operator.taken.values() if "finetune" in name_of(each)]
    assert names == [name_of(doomed), name_of(sound), f"{name_of(doomed)[:-1]}2"]
    assert [job["metadata"]["name"] for job in namespace.list("jobs")] == ["my-run-launcher-2"]


def test_a_failed_arm_spares_those_before_and_after_it_in_its_rayjob(release, operator, pod_job):
    release.install(pod_job, overrides=["select.seeds=[1, 2, 3]"], launcher={"maxParallel": 1})
    with run_pod(release) as launcher:
        shared = complete_until("finetune", operator, launcher)
        operator.work(shared, first=1)
        operator.report(shared, failed("Job entrypoint command failed with exit code 2."))
        assert operator.complete_all(launcher) == 2, launcher.output
    results = json.loads((release.folder / "store/runs/tiny/results.json").read_text())
    assert [arm["seed"] for arm in results["arms"]] == [1, 3]
    assert list(results["failed"]) == ["random/13/seed2"]


def test_the_launcher_loads_neither_torch_nor_ray():
    script = "import sys, sumsift.pipeline.launch.launch; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "kubernetes" in loaded
    assert not {"faiss", "ray", "torch", "transformers"} & set(loaded)


def test_without_an_operator_it_fails_and_says_so(release, pod_job):
    release.install(pod_job, launcher={"patienceSeconds": 1})
    with run_pod(release) as launcher:
        assert launcher.finish() == 2
    assert "No KubeRay operator" in launcher.lines[-1]["message"]
    assert release.namespace.list("rayjobs") == []


def test_a_relative_path_is_refused_before_any_rayjob(release, job_file):
    release.install(job_file)
    with run_pod(release) as launcher:
        assert launcher.finish() == 2
    [failure] = release.events("RunFailed")
    assert "corpus.train is the relative path train.jsonl" in failure
    assert release.namespace.list("rayjobs") == []


def test_a_dropped_watch_and_a_killed_launcher_lose_nothing(release, operator, pod_job):
    release.install(pod_job, overrides=["select.seeds=[1, 2, 3]"], launcher={"maxParallel": 2})
    with (
        cable_to(release.namespace.cluster.port) as cable,
        run_pod(release, api_port=cable.port) as launcher,
    ):
        prepare = operator.take(launcher)
        cable.plugged = False
        wait_until(lambda: "Trying again" in launcher.output, "the launcher to notice")
        operator.complete(prepare)
        cable.plugged = True
        ends, goes_on = complete_until("finetune", operator, launcher), operator.take(launcher)
        launcher.process.kill()
    operator.complete(ends)
    operator.report(goes_on, RUNNING)
    pod_job.with_name("train.jsonl").unlink()  # the launcher keeps its plan, and makes no other
    with run_pod(release) as restarted:
        wait_until(lambda: "Adopted" in restarted.output, "the adoption")
        operator.complete(goes_on)
        assert operator.complete_all(restarted) == 0, restarted.output
    started = [stage_and_attempt(rayjob) for rayjob in operator.taken.values()]
    stages = ["prepare", "select", "finetune", "finetune", "evaluate", "evaluate", "report"]
    assert started == [(stage, 1) for stage in stages]


def test_an_upgrade_keeps_what_runs_and_uninstalling_keeps_only_the_store(
    release, operator, pod_job
):
    namespace, three_arms = release.namespace, ["select.seeds=[1, 2, 3]"]
    release.install(pod_job, overrides=three_arms, launcher={"maxParallel": 3})
    with run_pod(release) as launcher:
        first = complete_until("finetune", operator, launcher)
        arms = [first, operator.take(launcher), operator.take(launcher)]
        kept, waiting, dropped = sorted(arms, key=lambda it: order_of(it).tasks[0].seed)
        for rayjob in (kept, dropped):
            operator.report(rayjob, RUNNING)
        wait_until(lambda: f"{name_of(waiting)} is Initializing" in str(news(release)), "status")
        launcher.process.terminate()
        assert launcher.process.wait(180) == 143

    release.install(pod_job, cpu={"memoryGi": 7})
    with run_pod(release, "launcher-2") as launcher:
        again = operator.take(launcher)
        assert name_of(again) == f"{name_of(waiting)[:-1]}2"
        assert "7Gi" in str(again["spec"]["rayClusterSpec"]["workerGroupSpecs"])
        left = {name_of(it) for it in namespace.list("rayjobs") if "finetune" in name_of(it)}
        assert left == {name_of(kept), name_of(again)}
        operator.work(kept)
    release.helm("uninstall")
    for kind in ("rayjobs", "jobs", "pods", "configmaps"):
        wait_until(lambda kind=kind: not namespace.list(kind), f"the {kind} to go")

    operator.taken.clear()
    release.install(pod_job, launcher={"maxParallel": 1})
    with run_pod(release) as launcher:
        assert operator.complete_all(launcher) == 0, launcher.output
    submitted = [line["message"] for line in launcher.lines if line.get("event") == "Submitted"]
    assert "finetune" in submitted[0]
    assert ": 1 task(s)" in submitted[0]


def test_a_rayjob_that_lingers_holds_its_place_until_it_is_deleted(release, operator, pod_job):
    release.install(pod_job, launcher={"maxParallel": 1, "patienceSeconds": 5})
    with run_pod(release) as launcher:
        prepare = operator.take(launcher)
        operator.report(prepare, RUNNING)
        operator.work(prepare)
        select = operator.take(launcher)
        assert list(map(name_of, release.namespace.list("rayjobs"))) == [name_of(select)]
    assert "its tasks are done, but it does not end" in launcher.output
