"""A stand-in for the KubeRay operator: it takes up RayJobs, and writes their status."""

import json
import shlex
import subprocess
import tempfile
from pathlib import Path

import requests

from sumsift.pipeline.events import ignore
from sumsift.pipeline.execute import execute
from sumsift.pipeline.launch.orders import Order
from sumsift.team import Team
from tests.support.kubernetes.kubelet import variables
from tests.support.processes import wait_until

RUNNING = {"jobDeploymentStatus": "Running", "jobStatus": "RUNNING"}
SUCCEEDED = {"jobDeploymentStatus": "Complete", "jobStatus": "SUCCEEDED"}


def failed(message, reason="AppFailed"):
    return {"jobDeploymentStatus": "Failed", "reason": reason, "message": message}


def name_of(rayjob):
    return rayjob["metadata"]["name"]


def order_of(rayjob):
    return Order.at(rayjob["spec"]["entrypoint"].split()[-1])


class Operator:
    def __init__(self, namespace):
        self.namespace, self.taken = namespace, {}

    def untaken(self):
        found = self.namespace.list("rayjobs")
        return [rayjob for rayjob in found if rayjob["metadata"]["uid"] not in self.taken]

    def take(self, launcher):
        """The next RayJob, or None once the launcher has ended."""
        wait_until(lambda: self.untaken() or launcher.process.poll() is not None, "a RayJob")
        for rayjob in self.untaken():
            self.taken[rayjob["metadata"]["uid"]] = rayjob
            self.report(rayjob, {"jobDeploymentStatus": "Initializing"})
            return rayjob
        return None

    def report(self, rayjob, status):
        self.namespace.call("PATCH", f"rayjobs/{name_of(rayjob)}/status", {"status": status})

    def work(self, rayjob, first=None):
        """Its tasks, or the first few, quickly: in this process and without Ray."""
        order = order_of(rayjob)
        execute(order.tasks[:first], order.store, ignore, Team())

    def complete(self, rayjob):
        self.work(rayjob)
        self.report(rayjob, SUCCEEDED)

    def complete_all(self, launcher):
        """The launcher's exit status."""
        while rayjob := self.take(launcher):
            self.complete(rayjob)
        return launcher.finish()

    def run_on(self, head, rayjob, metrics_port):
        """As KubeRay's submitter does it, with the entrypoint pasted into a bash line. The log."""
        name, spec = name_of(rayjob), rayjob["spec"]
        pod = spec["rayClusterSpec"]["headGroupSpec"]["template"]
        settings = json.dumps({"env_vars": variables(self.namespace, pod, metrics_port)})
        with tempfile.TemporaryDirectory() as empty:
            submit = shlex.join(
                [
                    *("ray", "job", "submit", f"--address={head.dashboard}", "--no-wait"),
                    *(f"--submission-id={name}", f"--runtime-env-json={settings}"),
                    f"--working-dir={empty}",
                ]
            )
            line = f"{submit} -- {spec['entrypoint']}"
            subprocess.run(["bash", "-ce", line], env=head.environment, check=True)
        self.report(rayjob, RUNNING)
        token = Path(head.environment["RAY_AUTH_TOKEN_PATH"]).read_text()

        def ask(path=""):
            url = f"{head.dashboard}/api/jobs/{name}{path}"
            return requests.get(url, headers={"Authorization": f"Bearer {token}"}).json()

        wait_until(lambda: ask()["status"] in ("SUCCEEDED", "FAILED"), name, 900, pause=1)
        job = ask()
        self.report(rayjob, SUCCEEDED if job["status"] == "SUCCEEDED" else failed(job["message"]))
        return ask("/logs")["logs"]
