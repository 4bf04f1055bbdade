"""The Ray cluster of a run: the one it was started in, or else a private one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sumsift.errors import InputError
from sumsift.runtime.private import private_ray
from sumsift.runtime.resources import NodeGroup
from sumsift.runtime.starting import start_ray

_UNLIMITED_NODES = 1_000_000


@dataclass(frozen=True)
class Cluster:
    private: bool

    def machines(self) -> int:
        import ray

        return len({node["NodeManagerHostname"] for node in ray.nodes() if node["Alive"]})

    def node_groups(self) -> list[NodeGroup]:
        """The most that the cluster can have: what its autoscaler may start, or its nodes now."""
        import ray
        from ray._private.state import state

        config = state.get_cluster_config()
        if config and config.node_group_configs:
            return [
                NodeGroup(
                    group.resources.get("CPU", 0),
                    group.resources.get("GPU", 0),
                    _UNLIMITED_NODES if group.max_count < 0 else group.max_count,
                )
                for group in config.node_group_configs
            ]
        alive = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        return [NodeGroup(node.get("CPU", 0), node.get("GPU", 0), 1) for node in alive]


@contextmanager
def open_cluster() -> Iterator[Cluster]:
    if "ray" in sys.modules and sys.modules["ray"].is_initialized():
        yield Cluster(private=False)
    elif address := os.environ.get("RAY_ADDRESS"):  # set by `ray job submit` and by KubeRay
        with _joined(address):
            yield Cluster(private=False)
    else:
        with private_ray():
            yield Cluster(private=True)


@contextmanager
def _joined(address: str) -> Iterator[None]:
    import ray

    try:
        start_ray()
    except ConnectionError as error:
        raise InputError(
            f"RAY_ADDRESS is {address}, but no Ray cluster answers there. Correct it, "
            "or unset it to run on this machine."
        ) from error
    try:
        yield
    finally:
        ray.shutdown()
