"""The few requests that sumsift makes of the API server. The chart's Role allows just these."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from kubernetes import client, config, watch
from urllib3.exceptions import HTTPError

from sumsift.errors import InputError, SumsiftError
from sumsift.runtime.kubernetes.rayjob import RayJob
from sumsift.runtime.kubernetes.release import Release
from sumsift.runtime.kubernetes.template import Template

_REQUEST_SECONDS = 30
_LONGEST_EVENT = 1000


class ApiError(SumsiftError):
    """The API server is away or busy. The same request may work later."""


class Api:
    def __init__(self, release: Release) -> None:
        connection = _connect()
        self._core, self._custom = client.CoreV1Api(connection), client.CustomObjectsApi(connection)
        self._release, self._selector = release, Template(release.rayjob).selector
        self._rayjobs = ("ray.io", "v1", release.namespace, "rayjobs")
        self._listed_at = ""

    def rayjobs(self) -> list[RayJob]:
        with _explained("list RayJobs"):
            found: Any = self._custom.list_namespaced_custom_object(
                *self._rayjobs, label_selector=self._selector, _request_timeout=_REQUEST_SECONDS
            )
        self._listed_at = found["metadata"]["resourceVersion"]
        return [rayjob for item in found["items"] if (rayjob := RayJob.of(item))]

    def wait_for_change(self, seconds: int) -> None:
        """The watch only wakes the caller, who lists again. So losing it loses nothing."""
        with _explained("watch RayJobs"):
            changes = watch.Watch().stream(
                self._custom.list_namespaced_custom_object,
                *self._rayjobs,
                label_selector=self._selector,
                resource_version=self._listed_at,
                timeout_seconds=seconds,
                _request_timeout=seconds + _REQUEST_SECONDS,
            )
            next(changes, None)
            changes.close()

    def create(self, rayjob: dict[str, Any], *, dry_run: bool = False) -> None:
        """It belongs to the release's ConfigMap, so it outlives a launcher but not the release."""
        owned = rayjob | {"metadata": rayjob["metadata"] | {"ownerReferences": [self._owner]}}
        with _explained("create a RayJob", harmless=409):
            self._custom.create_namespaced_custom_object(
                *self._rayjobs,
                owned,
                field_validation="Strict",
                dry_run="All" if dry_run else None,
                _request_timeout=_REQUEST_SECONDS,
            )

    def delete(self, name: str) -> None:
        with _explained("delete a RayJob", harmless=404):
            self._custom.delete_namespaced_custom_object(
                *self._rayjobs, name, _request_timeout=_REQUEST_SECONDS
            )

    def post_event(self, job: dict[str, str], reason: str, message: str, *, warning: bool) -> None:
        """For `kubectl describe` of the Job with that name and uid. It is not worth a run."""
        namespace, now = self._release.namespace, datetime.now(UTC)
        event = client.CoreV1Event(
            metadata=client.V1ObjectMeta(generate_name=f"{job['name']}."),
            involved_object=client.V1ObjectReference(
                api_version="batch/v1", kind="Job", namespace=namespace, **job
            ),
            source=client.V1EventSource(component="sumsift"),
            type="Warning" if warning else "Normal",
            reason=reason,
            message=message[:_LONGEST_EVENT],
            first_timestamp=now,
            last_timestamp=now,
        )
        with suppress(SumsiftError), _explained("create an event"):
            self._core.create_namespaced_event(namespace, event, _request_timeout=5)

    @cached_property
    def _owner(self) -> dict[str, str]:
        name, namespace = self._release.name, self._release.namespace
        with _explained(f"read the ConfigMap {name}"):
            owner: Any = self._core.read_namespaced_config_map(
                name, namespace, _request_timeout=_REQUEST_SECONDS
            )
        return {"apiVersion": "v1", "kind": "ConfigMap", "name": name, "uid": owner.metadata.uid}


def _connect() -> Any:
    """Never by ~/.kube/config unasked, whose current cluster may be any."""
    settings = client.Configuration()
    try:
        if kubeconfig := os.environ.get("KUBECONFIG"):
            config.load_kube_config(kubeconfig, client_configuration=settings)
        else:
            config.load_incluster_config(settings)
    except config.ConfigException as error:
        raise InputError(
            f"No Kubernetes cluster was found: {error} Run this in a pod that has its service "
            "account's token, or set KUBECONFIG."
        ) from error
    settings.retries = False  # the launcher has its own patience
    return client.ApiClient(settings)


@contextmanager
def _explained(action: str, harmless: int | None = None) -> Iterator[None]:
    try:
        yield
    except client.ApiException as error:
        if error.status == harmless:
            return
        answer = f"Kubernetes did not let sumsift {action}: {_message(error)}."
        if error.status == 403:
            cure = "Check the launcher's RoleBinding, and the namespace's quotas and policies."
        elif error.status in (400, 404, 422):
            cure = "Check that KubeRay 1.7 or newer is installed, and the release's values."
        else:
            raise ApiError(answer) from error
        raise InputError(f"{answer} {cure}") from error
    except (HTTPError, OSError, json.JSONDecodeError) as error:
        raise ApiError(f"The API server was lost while trying to {action}: {error}") from error


def _message(error: Any) -> str:
    try:
        return str(json.loads(error.body)["message"])
    except (ValueError, KeyError, TypeError):
        return f"{error.status} {error.reason}"
