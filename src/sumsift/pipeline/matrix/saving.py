"""Writing a matrix where a user asks, without overwriting anything of theirs by surprise."""

import os
import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from sumsift.errors import InputError
from sumsift.matrix.edits import workbook
from sumsift.matrix.edits.earlier import Earlier
from sumsift.matrix.edits.from_json import earlier_json
from sumsift.matrix.edits.grid import earlier_csv
from sumsift.matrix.edits.merging import merged
from sumsift.matrix.table import Matrix
from sumsift.matrix.writers.formats import files_of, format_of, is_a_matrix
from sumsift.papers.reading import ending_of
from sumsift.paths import StrPath
from sumsift.store.folder import Folder
from sumsift.store.locations import is_remote, split_location


class Saved(NamedTuple):
    matrix: Matrix
    """With what a person had written in the files."""
    files: list[str]
    notes: list[str]


def check_out(out: StrPath, inputs: Iterable[str] = ()) -> None:
    """Refuses, before the work, a file that cannot be written, or not without a loss."""
    location = os.fspath(out)
    folder, name = split_location(location)
    format_of(name)
    folder.check()
    if not is_remote(location) and Path(location).is_dir():
        raise InputError(f"{location} is a folder. Give --out a file's name.")
    if (content := folder.read(name)) is None:
        return
    for named in map(_comparable, () if is_a_matrix(content) else inputs):
        in_folder = _comparable(location).startswith(named + "/") and ending_of(name)
        if in_folder or _comparable(location) == named:
            raise InputError(
                f"{location} is one of the inputs, and would be lost. Choose another --out."
            )
    _earlier(location, content)


def write_matrix(matrix: Matrix, *outs: StrPath) -> list[str]:
    """Each in the format that its name ends with. Gives the files: LaTeX comes with a .bib.

    What a person wrote in an existing JSON, CSV or xlsx is kept, and goes into all of them."""
    return save_matrix(matrix, outs).files


def save_matrix(matrix: Matrix, outs: Iterable[StrPath]) -> Saved:
    places = {os.fspath(out): split_location(os.fspath(out)) for out in outs}
    old: dict[str, bytes] = {}
    earlier = []
    for location, (folder, name) in places.items():
        check_out(location)
        if (content := folder.read(name)) and (found := _earlier(location, content)):
            old[location] = content
            earlier.append(found)
    matrix, notes = merged(matrix, earlier)
    written: list[str] = []
    for location, (folder, name) in places.items():
        files = _files(matrix, folder, name, old.get(location))
        if location in old:
            notes.append(f"The earlier {name} is now {_back_up(folder, name, old[location])}.")
        for each, content in files.items():
            folder.write(each, content)
        written += map(folder.uri, files)
    return Saved(matrix, written, notes)


def _earlier(location: str, content: bytes) -> Earlier | None:
    """None for an empty file, and for a format that is not read back."""
    match format_of(location) if content.strip() else None:
        case "json":
            return earlier_json(location, content)
        case "csv":
            return earlier_csv(location, content)
        case "xlsx":
            return workbook.earlier_xlsx(location, content)
    return None


def _files(matrix: Matrix, folder: Folder, name: str, old: bytes | None) -> dict[str, bytes]:
    if old and format_of(name) == "xlsx":
        return {name: workbook.rewritten(matrix, name, old)}
    return files_of(matrix, name, _free_stem(folder, name) if format_of(name) == "tex" else None)


def _back_up(folder: Folder, name: str, content: bytes) -> str:
    """No backup is overwritten, and none is made twice."""
    names = (f"{Path(name).stem}.backup-{n}{Path(name).suffix}" for n in count(1))
    return next(it for it in names if folder.create(it, content) or folder.read(it) == content)


def _comparable(location: str) -> str:
    return location.rstrip("/") if is_remote(location) else Path(location).resolve().as_posix()


def _free_stem(folder: Folder, name: str) -> str:
    """One that BibTeX can open, and that is not the user's own bibliography."""
    stem = re.sub(r"[^A-Za-z0-9._-]+", "-", Path(name).stem).strip("-.") or "matrix"
    stems = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(it for it in stems if (old := folder.read(f"{it}.bib")) is None or is_a_matrix(old))
