"""The chart: rendered, or installed in a namespace that enforces Pod Security `restricted`."""

import json
import uuid
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from tests.support.kubernetes.control_plane import Namespace, helm
from tests.support.needs import ROOT

CHART = ROOT / "charts/sumsift"
IMAGE = ("--set=image.repository=registry.test/sumsift", "--set=image.tag=1")


def arguments(folder, job_file, values):
    (folder / "values.json").write_text(json.dumps(values))
    job = [f"--set-file=job={job_file}"] if job_file else []
    return [CHART, *IMAGE, *job, f"--values={folder / 'values.json'}"]


def render(folder, job_file, values=None, name="my-run"):
    return helm(folder, "template", name, *arguments(folder, job_file, values or {}))


def objects(rendered):
    """By kind and name."""
    assert rendered.returncode == 0, rendered.stderr
    found = filter(None, yaml.load_all(rendered.stdout, yaml.CSafeLoader))
    return {(each["kind"], each["metadata"]["name"]): each for each in found}


def rayjob_template(config_map):
    return yaml.load(config_map["data"]["release.yaml"], yaml.CSafeLoader)["rayjob"]


def pod_templates(value):
    """Those at any depth of an object."""
    if isinstance(value, dict) and "containers" in value.get("spec", ()):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from pod_templates(item)


@dataclass
class Release:
    namespace: Namespace
    folder: Path
    name: str = "my-run"
    values: dict = field(default_factory=dict)
    """What every install and upgrade of it starts from."""

    def helm(self, command, *more):
        done = self.namespace.cluster.helm(command, self.name, "-n", self.namespace.name, *more)
        assert done.returncode == 0, done.stderr
        return done

    def install(self, job_file, **values):
        """Or upgrade."""
        merged = {**self.values, **values}
        merged["launcher"] = self.values.get("launcher", {}) | values.get("launcher", {})
        return self.helm("upgrade", "--install", *arguments(self.folder, job_file, merged))

    def events(self, reason):
        return [it["message"] for it in self.namespace.list("events") if it["reason"] == reason]


def new_release(cluster, folder):
    name = f"test-{uuid.uuid4().hex[:8]}"
    metadata = {"name": name, "labels": {"pod-security.kubernetes.io/enforce": "restricted"}}
    assert cluster.request("POST", "api/v1/namespaces", {"metadata": metadata}).ok
    return Release(Namespace(cluster, name), folder)
