"""From a path or URI, as a user writes it, to the folder that holds it."""

from pathlib import Path

from sumsift.errors import InputError
from sumsift.store.disk import DiskFolder
from sumsift.store.folder import Folder


def is_remote(location: str) -> bool:
    return "://" in location


def anchored(location: str, base: Path) -> str:
    """A URI as it is; a path made absolute, with `base` as the start of a relative one."""
    if is_remote(location):
        return location
    path = base / Path(location).expanduser()
    # A link to a file keeps its own name, which may tell its format and the other of its pair.
    return str(path.parent.resolve() / path.name if path.is_file() else path.resolve())


def open_folder(location: str) -> Folder:
    if not is_remote(location):
        return DiskFolder(Path(location))
    if not location.startswith("s3://"):
        raise InputError(f"{location} is neither a path nor an s3:// address. Give one of those.")
    from sumsift.store.s3 import S3Folder

    return S3Folder(location)


def split_location(location: str) -> tuple[Folder, str]:
    """The folder that holds a file, and the file's name in it."""
    if not is_remote(location):
        return DiskFolder(Path(location).parent), Path(location).name
    parent, _, name = location.rpartition("/")
    return open_folder(parent), name
