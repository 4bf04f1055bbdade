"""Gathering a job's models in a folder, for machines that cannot reach the model hub."""

from pathlib import Path

from sumsift.errors import InputError
from sumsift.language.models import Model
from sumsift.paths import StrPath, scratch_folder
from sumsift.pipeline.events import Listener, TaskProgress, ignore
from sumsift.pipeline.job import Job
from sumsift.pipeline.job_file import AnyJob
from sumsift.pipeline.states import resolve
from sumsift.store.model_files import copy_to_cache


def fetch_models(job: AnyJob, folder: StrPath, *, listener: Listener = ignore) -> list[Model]:
    """With HF_HUB_CACHE=`folder` and HF_HUB_OFFLINE=1, the job then runs, under the same keys.

    A model that the job names by a folder of its own is returned too, but left where it is.
    """
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make {folder}: {error.strerror}. Choose another.") from error
    models = models_of(job)
    for model in models:
        if not Path(model.name).is_dir():
            progress = TaskProgress(model.name, model.name, listener)
            progress.tell("started")
            size = copy_to_cache(Path(folder), model.name, model.revision)
            progress.tell("finished", note=f"{size / 1e6:,.0f} MB")
    return models


def models_of(job: AnyJob) -> list[Model]:
    """Those in its plan. The plan is made for a stand-in text and store, since the real ones may
    be behind the air gap, and decide no model."""
    with scratch_folder() as scratch:
        values = job.model_dump(exclude_unset=True)
        values["store"] = f"{scratch}/store"
        if isinstance(job, Job):
            train = _stand_in(scratch / "train.jsonl")
            values["corpus"] |= {"train": train, "validation": (), "test": ()}
        else:
            values["matrix"]["papers"] = _stand_in(scratch / "paper.txt")
        _, _, tasks = resolve(job.model_validate(values), until=None, task=None, remember=False)
    return list({model.name: model for task in tasks for model in task.holding(Model)}.values())


def _stand_in(file: Path) -> str:
    file.write_text('{"source": "A text.", "summary": "Text."}\n')
    return str(file)
