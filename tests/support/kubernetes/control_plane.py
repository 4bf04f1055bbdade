"""A real etcd, API server and controller manager on loopback, with a kubeconfig of their own."""

import json
import os
import secrets
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import requests

from tests.support.needs import program, shared
from tests.support.processes import free_port, running, wait_until

CONTROLLERS = ("job", "garbage-collector", "serviceaccount")
GROUPS = {"rayjobs": "apis/ray.io/v1", "jobs": "apis/batch/v1", "cronjobs": "apis/batch/v1"}


def tool(name):
    return program(name, f"needs {name}: install micromamba, then ops/install-test-tools.sh")


def helm(folder, *arguments, kubeconfig=os.devnull):
    homes = {f"HELM_{kind}_HOME": str(folder / "helm") for kind in ("CACHE", "CONFIG", "DATA")}
    return subprocess.run(
        [tool("helm"), f"--kubeconfig={kubeconfig}", *map(str, arguments)],
        env={**homes, "KUBECACHEDIR": str(folder / "cache")},
        capture_output=True,
        text=True,
    )


@dataclass
class ControlPlane:
    folder: Path
    port: int
    token: str

    def write_kubeconfig(self, path, token, port=None):
        server = f"https://127.0.0.1:{port or self.port}"
        cluster = {"server": server, "certificate-authority": str(self.folder / "tls.crt")}
        config = {
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": "test", "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        path.touch(mode=0o600)
        path.write_text(json.dumps(config))
        return path

    def request(self, method, path, body=None, token=None):
        headers = {"Authorization": f"Bearer {token or self.token}"}
        if method == "PATCH":
            headers["Content-Type"] = "application/merge-patch+json"
        with requests.Session() as session:
            session.trust_env = False
            url, ca = f"https://127.0.0.1:{self.port}/{path}", self.folder / "tls.crt"
            return session.request(method, url, json=body, headers=headers, verify=ca, timeout=60)

    def answers(self, path):
        with suppress(requests.ConnectionError):
            return self.request("GET", path).ok

    def kubectl(self, *arguments, text=None):
        own = [f"--kubeconfig={self.folder}/kubeconfig", f"--cache-dir={self.folder}/cache"]
        command = [tool("kubectl"), *own, *map(str, arguments)]
        return subprocess.run(command, env={}, input=text, capture_output=True, text=True)

    def helm(self, *arguments):
        return helm(self.folder, *arguments, kubeconfig=self.folder / "kubeconfig")


@dataclass
class Namespace:
    cluster: ControlPlane
    name: str

    def path(self, resource):
        kind = resource.partition("/")[0].partition("?")[0]
        return f"{GROUPS.get(kind, 'api/v1')}/namespaces/{self.name}/{resource}"

    def call(self, method, resource, body=None):
        answer = self.cluster.request(method, self.path(resource), body)
        assert answer.ok, answer.text
        return answer.json()

    def list(self, kind):
        return self.call("GET", kind)["items"]

    def token_of(self, account):
        return self.call("POST", f"serviceaccounts/{account}/token", {})["status"]["token"]

    def kubectl(self, *arguments, text=None):
        return self.cluster.kubectl(f"--namespace={self.name}", *arguments, text=text)


@contextmanager
def control_plane(folder):
    crds, port = shared("data/crds"), free_port(range(3))
    cluster = ControlPlane(folder, port, secrets.token_hex(24))
    cluster.write_kubeconfig(folder / "kubeconfig", cluster.token)
    (folder / "tokens.csv").write_text(f"{cluster.token},admin,admin,system:masters\n")
    certificate = "req -x509 -newkey rsa:2048 -nodes -days 2 -keyout tls.key -out tls.crt"
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    openssl = program("openssl", "needs openssl")
    subprocess.run([openssl, *certificate.split(), *names], cwd=folder, capture_output=True)
    etcd, peers = (f"http://127.0.0.1:{port + offset}" for offset in (1, 2))

    with ExitStack() as stack:

        def start(name, *flags):
            log = folder / f"{name}.log"
            stack.enter_context(running([tool(name), *flags], log, cwd=folder, env={}))

        start(
            *("etcd", "--data-dir=etcd", f"--initial-cluster=default={peers}"),
            *(f"--listen-client-urls={etcd}", f"--advertise-client-urls={etcd}"),
            *(f"--listen-peer-urls={peers}", f"--initial-advertise-peer-urls={peers}"),
        )
        start(
            *("kube-apiserver", f"--etcd-servers={etcd}", "--endpoint-reconciler-type=none"),
            *("--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", f"--secure-port={port}"),
            *("--tls-cert-file=tls.crt", "--tls-private-key-file=tls.key"),
            *("--token-auth-file=tokens.csv", "--authorization-mode=RBAC"),
            # As on OpenShift, where an owner reference can take more rights than elsewhere.
            "--enable-admission-plugins=OwnerReferencesPermissionEnforcement",
            "--service-cluster-ip-range=10.96.0.0/24",
            f"--service-account-issuer=https://127.0.0.1:{port}",
            *("--service-account-key-file=tls.key", "--service-account-signing-key-file=tls.key"),
        )
        wait_until(lambda: cluster.answers("readyz"), f"the API server (see {folder})")
        applied = cluster.kubectl("create", "--validate=false", f"--filename={crds}")
        assert applied.returncode == 0, applied.stderr
        established = ("wait", "--for=condition=Established", "crd", "--all")
        wait_until(lambda: cluster.kubectl(*established).returncode == 0, "the CRDs")
        # After the CRDs, as the garbage collector is slow to notice new kinds.
        start(
            *("kube-controller-manager", "--kubeconfig=kubeconfig", "--secure-port=0"),
            "--leader-elect=false",
            f"--controllers={','.join(f'{name}-controller' for name in CONTROLLERS)}",
        )
        yield cluster
