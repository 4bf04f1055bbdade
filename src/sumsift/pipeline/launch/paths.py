"""Refusing a job whose paths cannot be handed on to the pods."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sumsift.errors import InputError
from sumsift.pipeline.job_file import AnyJob, read_job
from sumsift.store.locations import is_remote

# Any query may be a secret, but for those that only ask for the file itself.
_SIGNED = re.compile(r'"(https?://[^"?]*)\?(?!(?:download|dl|raw)=(?:1|true)")')


def load_job_for_pods(path: Path, overrides: Iterable[str], shared: Iterable[str]) -> AnyJob:
    written = read_job(path, overrides)
    job = written.anchored(path.parent)
    if not is_remote(job.store) and not any(map(Path(job.store).is_relative_to, shared)):
        raise InputError(
            f"The store {written.store} is a folder that the pods do not share, so the results "
            "would be lost with them. Set the chart's `store` to s3://bucket/prefix, or to an "
            "absolute path in one of its `sharedVolumes`."
        )
    for setting, value in _made_absolute(written.model_dump(), job.model_dump()):
        raise InputError(
            f"{path.name}: {setting} is the relative path {value}, but only the job file goes to "
            "the cluster. Give an s3:// address, or an absolute path in one of the chart's "
            "`sharedVolumes`."
        )
    if signed := _SIGNED.search(job.model_dump_json()):
        raise InputError(
            f"{path.name}: the address of {signed[1]} may hold a secret, which the launcher would "
            "have to write to the store. Copy the file to S3 or a shared volume."
        )
    return job


def _made_absolute(before: Any, after: Any, setting: str = "") -> Iterator[tuple[str, str]]:
    """Found by what anchoring changed, so that no list of path settings has to be kept."""
    if isinstance(before, dict):
        for name, value in before.items():
            yield from _made_absolute(value, after[name], f"{setting}.{name}".lstrip("."))
    elif isinstance(before, tuple | list):
        for value, anchored in zip(before, after, strict=False):
            yield from _made_absolute(value, anchored, setting)
    elif isinstance(before, str) and before != after and not before.startswith("/"):
        yield setting, before
