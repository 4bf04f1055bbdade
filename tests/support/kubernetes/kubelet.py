"""A stand-in for the kubelet. It runs a pod's command on this machine, with the pod's files,
variables and service account, and writes the pod's status when the command ends."""

import base64
import json
import os
import re
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.processes import free_port, running, wait_until


def variables(namespace, pod, metrics_port):
    [container], found = pod["spec"]["containers"], {}
    for source in container.get("envFrom", ()):
        secret = namespace.call("GET", f"secrets/{source['secretRef']['name']}")
        found |= {name: base64.b64decode(data).decode() for name, data in secret["data"].items()}
    for each in container["env"]:
        if source := each.get("valueFrom"):
            label = re.fullmatch(r"metadata.labels\['(.+)'\]", source["fieldRef"]["fieldPath"])[1]
            found[each["name"]] = pod["metadata"]["labels"][label]
        else:
            found[each["name"]] = each["value"]
    # Here the pods share a machine, whose /tmp and outside addresses are not theirs.
    del found["HOME"]
    assert found["SUMSIFT_METRICS_ADDRESS"] == "0.0.0.0:9090"
    return found | {"SUMSIFT_METRICS_ADDRESS": f"127.0.0.1:{metrics_port}"}


def files_of(config_map):
    texts = {name: text.encode() for name, text in config_map["data"].items()}
    binary = config_map.get("binaryData", {})
    return texts | {name: base64.b64decode(data) for name, data in binary.items()}


def pending_pod(namespace, name):
    """The pod whose name starts so. A Job's is made by the real controller, and so admitted."""

    def find():
        pods = (pod for pod in namespace.list("pods") if pod["status"]["phase"] == "Pending")
        return next((pod for pod in pods if pod["metadata"]["name"].startswith(name)), None)

    return wait_until(find, f"a pod of {name}")


class Container:
    def __init__(self, namespace, pod, root, process):
        self._namespace, self._pod, self._root, self.process = namespace, pod, root, process

    @property
    def output(self):
        return (self._root / "log").read_text()

    @property
    def lines(self):
        return [json.loads(line) for line in self.output.splitlines()]

    def finish(self):
        """Its exit status."""
        status, reason = self.process.wait(600), self._root / "termination-log"
        ended = {"exitCode": status, "message": reason.read_text() if reason.exists() else ""}
        [container] = self._pod["spec"]["containers"]
        named = {"name": container["name"], "image": container["image"], "imageID": ""}
        pod_status = {
            "phase": "Failed" if status else "Succeeded",
            "containerStatuses": [{**named, "state": {"terminated": ended}}],
        }
        path = f"pods/{self._pod['metadata']['name']}/status"
        self._namespace.call("PATCH", path, {"status": pod_status})
        return status


@contextmanager
def run_pod(release, name="launcher-1", *, api_port=None, metrics_port=None):
    namespace, root = release.namespace, Path(tempfile.mkdtemp(dir=release.folder))
    pod = pending_pod(namespace, f"{release.name}-{name}")
    [container], volumes = pod["spec"]["containers"], pod["spec"]["volumes"]
    [config_map] = (it["configMap"]["name"] for it in volumes if it["name"] == "release")
    for file, content in files_of(namespace.call("GET", f"configmaps/{config_map}")).items():
        (root / file).write_bytes(content)
    token = namespace.token_of(pod["spec"]["serviceAccountName"])
    environment = {
        **{name: value for name, value in os.environ.items() if "AWS_ACCESS" not in name},
        **variables(namespace, pod, metrics_port or free_port()),
        "KUBECONFIG": str(namespace.cluster.write_kubeconfig(root / "kubeconfig", token, api_port)),
    }
    program, *arguments = (
        re.sub("/etc/sumsift|/dev(?=/termination-log)", str(root), word).replace("$$", "$")
        for word in (*container["command"], *container["args"])
    )
    command = [Path(sys.executable).with_name(program), *arguments]
    with running(command, root / "log", env=environment, cwd=root) as process:
        yield Container(namespace, pod, root, process)
