"""Paths as callers give them, and folders that last as long as a piece of work."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

StrPath = str | os.PathLike[str]


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    # Windows cannot delete a file that is still mapped, which is no reason to fail the work.
    with tempfile.TemporaryDirectory("", "sumsift-", parent, ignore_cleanup_errors=True) as folder:
        yield Path(folder)
