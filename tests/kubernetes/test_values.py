"""What the chart renders and refuses. This takes helm, but no cluster."""

import re
import tomllib

import pytest
import yaml

from tests.support.kubernetes.control_plane import helm
from tests.support.kubernetes.releases import (
    CHART,
    IMAGE,
    objects,
    pod_templates,
    rayjob_template,
    render,
)
from tests.support.needs import ROOT

JOB, MATRIX_JOB = ROOT / "jobs/smoke-test.yaml", ROOT / "jobs/acl-matrix.yaml"


def test_a_job_and_an_image_are_enough_and_the_guards_are_on(tmp_path):
    assert (
        helm(tmp_path, "lint", "--strict", CHART, *IMAGE, f"--set-file=job={JOB}").returncode == 0
    )
    found = objects(render(tmp_path, JOB))
    rayjob = rayjob_template(found["ConfigMap", "my-run"])
    assert rayjob["spec"]["rayClusterSpec"]["authOptions"] == {"mode": "token"}
    assert rayjob["spec"]["shutdownAfterJobFinishes"]
    policy = found["NetworkPolicy", "my-run"]["spec"]
    assert policy["policyTypes"] == ["Ingress", "Egress"]
    assert all(rule["from"] for rule in policy["ingress"])
    for pod in pod_templates([rayjob, *found.values()]):
        assert policy["podSelector"]["matchLabels"].items() <= pod["metadata"]["labels"].items()
    assert not any(pod["spec"]["automountServiceAccountToken"] for pod in pod_templates(rayjob))


def test_the_chart_names_the_versions_that_the_image_has():
    ray = yaml.safe_load((CHART / "values.yaml").read_text())["ray"]["version"]
    assert f"ray=={ray}" in (ROOT / "requirements.lock").read_text().split()
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"] == version


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"gpus": {}}, "gpus"),
        ({"gpu": {"placement": {"nodeSelectors": {}}}}, "nodeSelectors"),
        ({"stages": {"train": {}}}, "train"),
        ({"stages": {"finetune": {"gpu": {"memory": 1}}}}, "memory"),
        ({"launcher": {"maxParallel": 0}}, "maxParallel"),
        ({"ray": {"startDeadlineSeconds": -1}}, "startDeadlineSeconds"),
        ({"store": "results"}, "store"),
        ({"s3": {"endpoint": "https://me:hunter2@s3.test"}}, "endpoint"),
        ({"env": [{"name": "AWS_SECRET_ACCESS_KEY", "value": "x"}]}, "credentials.existingSecret"),
        ({"overrides": ["corpus.test=https://me:hunter2@data.test/a"]}, "with a password"),
        ({"modelCache": {"offline": True}}, "needs modelCache.existingClaim"),
        ({"matrix": {"schedule": "@daily"}}, "no matrix section"),
        ({"rayCluster": {"enabled": True, "gpuPods": 0}}, "no workers"),
    ],
)
def test_wrong_values_are_refused_by_name(tmp_path, values, message):
    refusal = render(tmp_path, JOB, values)
    assert refusal.returncode == 1
    assert message in refusal.stderr


def test_a_missing_job_or_image_is_asked_for(tmp_path):
    assert "--set-file job=" in render(tmp_path, None).stderr
    assert "image.repository" in helm(tmp_path, "template", CHART, f"--set-file=job={JOB}").stderr


def test_placement_and_volumes_reach_the_pods_they_are_for(tmp_path):
    values = yaml.safe_load((CHART / "examples/several-nodes.yaml").read_text())
    found = objects(render(tmp_path, JOB, values))
    rayjob = rayjob_template(found["ConfigMap", "my-run"])
    assert rayjob["metadata"]["labels"]["kueue.x-k8s.io/queue-name"] == "training"
    ray = rayjob["spec"]["rayClusterSpec"]
    steady = [found["Job", "my-run-launcher-1"], ray["headGroupSpec"]]
    for pod in pod_templates([*steady, rayjob["spec"]["submitterPodTemplate"]]):
        assert pod["spec"]["nodeSelector"] == {"karpenter.sh/capacity-type": "on-demand"}
        assert "gpu" not in str(pod)
    groups = {group["groupName"]: group["template"]["spec"] for group in ray["workerGroupSpecs"]}
    pod = groups["finetune-gpu-8"]
    assert pod["containers"][0]["resources"]["limits"] == {"memory": "800Gi", "nvidia.com/gpu": 8}
    assert pod["nodeSelector"] == {"karpenter.sh/capacity-type": "spot"}
    assert pod["tolerations"][0]["key"] == "nvidia.com/gpu"
    volumes = {volume.pop("name"): volume for volume in pod["volumes"]}
    assert volumes["shared-memory"] == {"emptyDir": {"medium": "Memory", "sizeLimit": "32Gi"}}
    assert volumes["model-cache"] == {"persistentVolumeClaim": {"claimName": "models"}}
    assert "480Gi" in str(volumes["scratch"]["ephemeral"])
    assert "gpu" not in str(groups["prepare-cpu-1"])


def test_an_s3_server_of_ones_own_can_be_reached(tmp_path):
    values = yaml.safe_load((CHART / "examples/own-s3.yaml").read_text())
    found = objects(render(tmp_path, JOB, values))
    assert {"ports": [{"port": 8333}]} in found["NetworkPolicy", "my-run"]["spec"]["egress"]
    rayjob = rayjob_template(found["ConfigMap", "my-run"])["spec"]
    for pod in pod_templates([rayjob["rayClusterSpec"], *found.values()]):
        [container] = pod["spec"]["containers"]
        assert container["envFrom"] == [{"secretRef": {"name": "s3-keys"}}]
        assert {"name": "HF_HUB_OFFLINE", "value": "1"} in container["env"]
        mount = {"name": "model-cache", "mountPath": "/models", "readOnly": True}
        assert mount in container["volumeMounts"]
    assert "s3-keys" not in str(rayjob["submitterPodTemplate"])


@pytest.mark.parametrize(("schedule", "kind"), [("", "Job"), ("0 6 * * 1", "CronJob")])
def test_a_matrix_job_has_one_cpu_pod_and_no_rights_over_rayjobs(tmp_path, schedule, kind):
    found = objects(render(tmp_path, MATRIX_JOB, {"matrix": {"schedule": schedule}}))
    [job] = (each for each in found.values() if each["kind"].endswith("Job"))
    assert job["kind"] == kind
    assert "gpu" not in str(
        [job, found["Pod", "my-run-doctor"]["spec"]["containers"][0]["resources"]]
    )
    assert [rule["resources"] for rule in found["Role", "my-run-launcher"]["rules"]] == [["events"]]


def test_any_release_name_leaves_room_for_a_rayjobs(tmp_path):
    names = ["a" * 24, "a" * 52 + "b", "a" * 52 + "c", "2026.run", "2026-run"]
    starts = [
        next(
            start
            for kind, start in objects(render(tmp_path, JOB, name=name))
            if kind == "ConfigMap"
        )
        for name in names
    ]
    assert len(set(starts)) == len(names)
    for start in starts:
        assert re.fullmatch("[a-z][-a-z0-9]{0,46}", f"{start}-represent-0123abcd-999")


def test_the_command_in_jobs_fits_the_standing_cluster(tmp_path):
    values = yaml.safe_load((CHART / "examples/standing-cluster.yaml").read_text())
    found = objects(render(tmp_path, None, values, name="lab"))
    [cluster] = (name for kind, name in found if kind.endswith(("RayCluster", "Job")))
    assert found["RayCluster", cluster]["spec"]["authOptions"] == {"mode": "token"}
    # KubeRay names the head's Service and the token's Secret after the cluster.
    page = (ROOT / "jobs/README.md").read_text()
    assert f"service/{cluster}-head-svc 8265" in page
    assert f"get secret {cluster} " in page
