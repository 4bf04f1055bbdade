"""The chart against a real API server."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from tests.support.kubernetes.kubelet import files_of, run_pod
from tests.support.kubernetes.releases import (
    CHART,
    arguments,
    objects,
    pod_templates,
    rayjob_template,
)
from tests.support.needs import ROOT

EXAMPLES = sorted((CHART / "examples").glob("*.yaml"))
JOBS = {"weekly-matrix": ROOT / "jobs/acl-matrix.yaml", "standing-cluster": None}


def admission(namespace, template):
    pod = {"metadata": template["metadata"] | {"name": "trial"}, "spec": template["spec"]}
    path = namespace.path("pods?dryRun=All&fieldValidation=Strict")
    return namespace.cluster.request("POST", path, pod)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_valid_and_its_pods_are_admitted_under_restricted(release, example):
    namespace, job = release.namespace, JOBS.get(example.stem, ROOT / "jobs/smoke-test.yaml")
    values = yaml.safe_load(example.read_text())
    found = objects(release.helm("template", *arguments(release.folder, job, values)))
    rayjob = rayjob_template(found["ConfigMap", "my-run"])
    rayjob["metadata"]["name"] = "trial"
    runtime_class = {"metadata": {"name": "nvidia"}, "handler": "nvidia"}
    namespace.cluster.request("POST", "apis/node.k8s.io/v1/runtimeclasses", runtime_class)
    for account in ("my-run-launcher", "my-run-ray"):
        namespace.call("POST", "serviceaccounts", {"metadata": {"name": account}})

    everything = [rayjob, *found.values()]
    strictly = ("apply", "--dry-run=server", "--validate=strict", "--filename=-")
    applied = namespace.kubectl(*strictly, text="\n".join(map(json.dumps, everything)))
    assert applied.returncode == 0, applied.stderr
    templates = list(pod_templates(everything))
    assert len(templates) >= 5
    for template in templates:
        assert (answer := admission(namespace, template)).ok, answer.text

    del template["spec"]["securityContext"]
    assert "violates PodSecurity" in admission(namespace, template).text


@pytest.mark.parametrize(
    "content",
    [
        'a: "{{ .Release.Name }}" # it\'s `$(HOME)` ${x} \\n %s\r\n---\n\t\xa0é 日本 \n\n'.encode(),
        b"a: <no value>",
        "a: \x85\u2028".encode(),
        b"a: \xff",
    ],
    ids=["quotes and braces", "helm's own words", "line breaks", "not utf-8"],
)
def test_any_job_file_reaches_the_pod_unchanged(release, tmp_path, content):
    (tmp_path / "odd.yaml").write_bytes(content)
    release.install(tmp_path / "odd.yaml")
    assert files_of(release.namespace.call("GET", "configmaps/my-run"))["job.yaml"] == content


def test_the_launchers_account_can_do_no_more_than_it_must(release, pod_job):
    release.install(pod_job)
    cluster, namespace = release.namespace.cluster, release.namespace

    def rights(account, where=namespace.name):
        path, token = (
            "apis/authorization.k8s.io/v1/selfsubjectrulesreviews",
            namespace.token_of(account),
        )
        review = cluster.request("POST", path, {"spec": {"namespace": where}}, token).json()
        return {
            (resource, verb, *rule.get("resourceNames", ()))
            for rule in review["status"]["resourceRules"]
            for resource in rule["resources"]
            for verb in rule["verbs"]
            if not resource.startswith("selfsubject")  # everybody may ask this question
        }

    assert rights("my-run-launcher") == {
        *(("rayjobs", verb) for verb in ("create", "delete", "list", "watch")),
        ("events", "create"),
        ("configmaps", "get", "my-run"),
    }
    assert rights("my-run-launcher", "default") == rights("my-run-ray") == set()


def test_helm_test_runs_the_doctor_and_starts_nothing(release, pod_job):
    release.install(pod_job, launcher={"enabled": False})
    namespace = release.namespace
    with ThreadPoolExecutor() as background:
        hook = background.submit(release.helm, "test")
        with run_pod(release, "doctor") as doctor:
            assert doctor.finish() == 0, doctor.output
    assert "Succeeded" in hook.result().stdout
    checks = [line.split()[:2] for line in doctor.output.splitlines()]
    assert checks == [
        ["ok", it] for it in ("versions", "gpus", "store", "models", "plan", "rayjobs")
    ]
    assert namespace.list("rayjobs") == namespace.list("jobs") == []


def test_a_matrix_job_is_built_in_its_own_pod(release, tmp_path):
    text = "Ferries\n\nWe propose a timetable for the harbour ferry. It follows the tide closely.\n"
    (tmp_path / "ferries.txt").write_text(text)
    matrix = {"papers": str(tmp_path / "ferries.txt"), "aspects": ["Timetable"], "method": "greedy"}
    (tmp_path / "job.yaml").write_text(json.dumps({"matrix": matrix | {"workers": 0}}))
    release.install(
        tmp_path / "job.yaml", overrides=["name=week 1", "matrix.aspects=[$(HOME) ferry]"]
    )
    with run_pod(release, "matrix-1") as pod:
        assert pod.finish() == 0, pod.output
    results = json.loads((tmp_path / "store/runs/week 1/results.json").read_text())
    assert "timetable" in results["cells"]["ferries"]["$(HOME) ferry"]["text"]
    assert {line["run"] for line in pod.lines} == {"week 1"}
    assert release.events("Finished") == [f"Report: {tmp_path}/store/runs/week 1/report.html"]
