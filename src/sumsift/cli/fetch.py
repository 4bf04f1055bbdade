"""sumsift fetch"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

import sumsift
from sumsift.cli.options import JobFile, Overrides


def fetch(
    job_file: JobFile,
    to: Annotated[Path, typer.Option(metavar="DIR", help="The folder to gather them in.")],
    overrides: Overrides = None,
) -> None:
    """Gather every model that a job needs, for machines that cannot reach the model hub."""
    from sumsift.cli.progress import show_progress

    job = sumsift.load_job(job_file, overrides or ())
    with show_progress() as listener:
        models = sumsift.fetch_models(job, to, listener=listener)
    for model in models:
        is_folder = Path(model.name).is_dir()
        print(model.name, "is a folder: copy it yourself" if is_folder else model.revision)
    print(f"Run with: HF_HUB_CACHE={shlex.quote(str(to.absolute()))} HF_HUB_OFFLINE=1")
