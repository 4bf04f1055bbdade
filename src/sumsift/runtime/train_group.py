"""Running a function on every member of a Ray Train worker group."""

import logging
import re
import tempfile
import uuid
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import ray
import ray.train
import torch
import torch.distributed
from ray.train.torch import TorchConfig, TorchTrainer, get_device
from ray.train.torch.config import _set_torch_distributed_env_vars, _TorchBackend
from ray.train.v2._internal.callbacks.datasets import DatasetsCallback
from ray.train.v2._internal.callbacks.placement_group_callback import PlacementGroupCleanerCallback
from ray.train.v2._internal.exceptions import WorkerHealthCheckFailedError

from sumsift.errors import SumsiftError, WorkerLost
from sumsift.paths import scratch_folder
from sumsift.runtime.resources import Grant
from sumsift.team import Team

# The longest that a member waits for the others: they may be at a slow shard or a large upload.
_PATIENCE = timedelta(hours=2)
_CUT_LINE = re.compile(r"Connection (closed|reset) by peer|gloo/transport|ncclRemoteError")


def run_on_team(work: Callable[[Team], None], grant: Grant, *, private: bool = False) -> None:
    """`private` says that the Ray ends with this run."""

    def main() -> None:
        # Ray Train turns on INFO for every library, which logs each request to the store and hub.
        logging.getLogger().setLevel(logging.WARNING)
        context = ray.train.get_context()
        work(Team(context.get_world_rank(), context.get_world_size(), str(get_device())))

    logging.getLogger("ray.train").setLevel(logging.ERROR)
    # Ray Train keeps only its own notes here. Checkpoints go to the store, where they outlive it.
    with scratch_folder() as notes:
        trainer = (_PrivateTrainer if private else _Trainer)(
            main,
            torch_config=_Config(timeout_s=int(_PATIENCE.total_seconds())),
            scaling_config=ray.train.ScalingConfig(
                num_workers=grant.workers,
                use_gpu=bool(grant.gpus),
                resources_per_worker={"CPU": grant.cpus} | ({"GPU": 1} if grant.gpus else {}),
            ),
            run_config=ray.train.RunConfig(name="sumsift", storage_path=str(notes)),
        )
        try:
            trainer.fit()
        except ray.train.WorkerGroupError as error:
            failures = error.worker_failures.values()
            for failure in failures:
                if isinstance(failure, SumsiftError):
                    raise failure from error
            if any(map(_tells_of_a_loss, failures)):
                raise WorkerLost from error
            raise


def _tells_of_a_loss(failure: Exception) -> bool:
    """Ray may find the dead member, or another may first find its line cut."""
    return isinstance(failure, WorkerHealthCheckFailedError) or bool(_CUT_LINE.search(str(failure)))


class _Trainer(TorchTrainer):
    # Each of Ray's helpers is a process that takes seconds to start. Our rows come from the store.
    needless: tuple[type, ...] = (DatasetsCallback,)

    def _register_sigint_handler(self, controller: Any) -> None:
        """Ray's would answer Ctrl-C with exit status 0. The workers end with their driver."""

    def _create_default_callbacks(self) -> list[Any]:
        callbacks = super()._create_default_callbacks()
        return [each for each in callbacks if not isinstance(each, self.needless)]


class _PrivateTrainer(_Trainer):
    """No reservation can outlive a Ray that ends with the run."""

    needless = (*_Trainer.needless, PlacementGroupCleanerCallback)


class _Backend(_TorchBackend):
    """Workers on one node meet through a file, as torch's TCP store listens on every interface."""

    def on_start(self, worker_group: Any, backend_config: TorchConfig) -> None:
        if len(set(worker_group.execute(_node_id))) > 1:
            super().on_start(worker_group, backend_config)
            return
        backend = "nccl" if worker_group.get_resources_per_worker().get("GPU") else "gloo"
        worker_group.execute(_join_through_file, name=uuid.uuid4().hex, backend=backend)


class _Config(TorchConfig):
    @property
    def backend_cls(self) -> type[_Backend]:
        return _Backend


def _node_id() -> str:
    return str(ray.get_runtime_context().get_node_id())


def _join_through_file(name: str, backend: str) -> None:
    _set_torch_distributed_env_vars()
    context = ray.train.get_context()
    torch.distributed.init_process_group(
        backend,
        init_method=Path(tempfile.gettempdir(), f"sumsift-{name}").as_uri(),
        rank=context.get_world_rank(),
        world_size=context.get_world_size(),
        timeout=_PATIENCE,
    )
