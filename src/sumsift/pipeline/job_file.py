"""Reading a job file."""

import re
from collections.abc import Iterable
from pathlib import Path

from sumsift.paths import StrPath
from sumsift.pipeline.job import Job
from sumsift.pipeline.matrix.job import MatrixJob
from sumsift.settings_file import SettingsFile

AnyJob = Job | MatrixJob


def load_job(path: StrPath, overrides: Iterable[str] = ()) -> AnyJob:
    """Each override is `key.path=value`. Relative paths, theirs too, start at the file's folder."""
    return read_job(Path(path), overrides).anchored(Path(path).parent)


def read_job(path: Path, overrides: Iterable[str] = ()) -> AnyJob:
    """With its paths as they were written."""
    file = SettingsFile.read(path)
    for assignment in overrides:
        file.override(assignment)
    # A section with every line commented out is as good as absent.
    file.values = {key: value for key, value in file.values.items() if value is not None}
    file.values.setdefault("name", re.sub(r"^\W+|[^\w. -]", "", path.stem)[:100] or "job")
    return file.validate(MatrixJob) if "matrix" in file.values else file.validate(Job)
