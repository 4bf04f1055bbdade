"""sumsift launch and sumsift run-batch, which the Helm chart's pods run"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from sumsift.cli.options import JobFile, Overrides
from sumsift.errors import reason_of

_LONGEST_REASON = 1000  # Kubernetes keeps 4,096 bytes


def launch(
    job_file: JobFile,
    release_file: Annotated[
        Path, typer.Option("--release", metavar="FILE", help="The chart's release.yaml.")
    ],
    overrides: Overrides = None,
    reason_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to say why it failed.")
    ] = None,
) -> None:
    """Run a release's job: as RayJobs, or if it is a matrix job, in this pod."""
    from sumsift.cli.observers import observed
    from sumsift.pipeline.launch.launch import launch
    from sumsift.runtime.kubernetes.release import Release

    with _reason_kept(reason_file):
        launch(job_file, overrides or (), Release.read(release_file), observed)


def run_batch(
    address: Annotated[str, typer.Argument(metavar="ADDRESS", help="As the launcher gives it.")],
) -> None:
    """Run one RayJob's tasks."""
    from sumsift.cli.observers import observed
    from sumsift.pipeline.launch.orders import Order

    order = Order.at(address)
    with observed(order.run) as listener:
        order.carry_out(listener)


@contextmanager
def _reason_kept(file: Path | None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if file:
            with suppress(OSError):
                file.write_text(reason_of(error)[:_LONGEST_REASON], encoding="utf-8")
        raise
