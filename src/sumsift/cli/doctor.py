"""sumsift doctor"""

from pathlib import Path
from typing import Annotated

import typer

import sumsift
from sumsift.cli.options import Overrides


def doctor(
    job_file: Annotated[
        Path | None, typer.Argument(metavar="JOB.yaml", help="Also check what this job needs.")
    ] = None,
    overrides: Overrides = None,
    gpus: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Expect N GPUs here; by default 1 for device: cuda."),
    ] = None,
    release_file: Annotated[
        Path | None, typer.Option("--release", metavar="FILE", help="The chart's release.yaml.")
    ] = None,
) -> None:
    """Check the versions, GPUs, store and models, and name the cure for what is wrong."""
    from sumsift.pipeline.launch.paths import load_job_for_pods
    from sumsift.runtime.kubernetes.release import Release

    release = Release.read(release_file) if release_file else None
    job = None
    if job_file and release:
        job = load_job_for_pods(job_file, overrides or (), release.shared_folders)
    elif job_file:
        job = sumsift.load_job(job_file, overrides or ())
    worst = 0
    for finding in sumsift.doctor(job, gpus=gpus, release=release):
        print(
            f"{'ok' if finding.ok else 'FAIL':4}  {finding.check:8}  {finding.message}", flush=True
        )
        worst = max(worst, finding.exit_status)
    raise typer.Exit(worst)
