"""Writing a matrix where a user asks, without overwriting anything of theirs by surprise."""

import os
import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from sumsift.errors import InputError
from sumsift.matrix.table import Matrix
from sumsift.matrix.writers.formats import files_of, format_of, is_a_matrix
from sumsift.papers.reading import ending_of
from sumsift.store.folder import Folder
from sumsift.store.locations import is_remote, split_location


def check_out(out: str | os.PathLike[str], inputs: Iterable[str] = ()) -> None:
    """Refuses, before the work, a file that cannot be written or that is one of the inputs."""
    location = os.fspath(out)
    folder, name = split_location(location)
    format_of(name)
    folder.check()
    if not is_remote(location) and Path(location).is_dir():
        raise InputError(f"{location} is a folder. Give --out a file's name.")
    if folder.stat(name) is None or is_a_matrix(folder.read(name) or b""):
        return
    for named in map(_comparable, inputs):
        in_folder = _comparable(location).startswith(named + "/") and ending_of(name)
        if in_folder or _comparable(location) == named:
            raise InputError(
                f"{location} is one of the inputs, and would be lost. Choose another --out."
            )


def write_matrix(matrix: Matrix, out: str | os.PathLike[str]) -> list[str]:
    """In the format that the name ends with. Gives the files written: LaTeX comes with a .bib."""
    check_out(out)
    folder, name = split_location(os.fspath(out))
    bibliography = _free_stem(folder, name) if format_of(name) == "tex" else None
    files = files_of(matrix, name, bibliography)
    for each, content in files.items():
        folder.write(each, content)
    return [folder.uri(each) for each in files]


def _comparable(location: str) -> str:
    return location.rstrip("/") if is_remote(location) else Path(location).resolve().as_posix()


def _free_stem(folder: Folder, name: str) -> str:
    """One that BibTeX can open, and that is not the user's own bibliography."""
    stem = re.sub(r"[^A-Za-z0-9._-]+", "-", Path(name).stem).strip("-.") or "matrix"
    stems = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(it for it in stems if (old := folder.read(f"{it}.bib")) is None or is_a_matrix(old))
