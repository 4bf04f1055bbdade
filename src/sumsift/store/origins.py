"""Places that files are only read from: a folder, S3, a web server or the Hugging Face hub."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

from sumsift.errors import InputError
from sumsift.store.disk import DiskFolder
from sumsift.store.folder import Entry
from sumsift.store.locations import is_remote, open_folder, split_location

_DOWNLOADS_AT_ONCE = 8
_FILES_A_BATCH = 64


class Origin(Protocol):
    """The reading half of a `Folder`."""

    def uri(self, path: str = "") -> str: ...

    def stat(self, path: str) -> Entry | None: ...

    def fetch(self, path: str, scratch: Path) -> Path: ...

    def walk(self, prefix: str = "") -> Iterator[Entry]: ...


def is_web(location: str) -> bool:
    return location.startswith(("https://", "http://"))


def open_origin(location: str) -> Origin:
    """A folder, wherever it is."""
    if location.startswith("hf://"):
        from sumsift.store.hub import HubFolder

        return HubFolder.at(location)
    if is_remote(location) and not location.startswith("s3://"):
        raise InputError(f"{location} is not a path, nor an s3://, https:// or hf:// address.")
    return open_folder(location)


def locate_file(location: str) -> tuple[Origin, str]:
    """The place that holds a file, and the file's name there. The name is empty for a root."""
    if is_web(location):
        from sumsift.store.web import WebFolder

        return WebFolder.holding(location)
    if location.startswith("hf://"):
        from sumsift.store.hub import HubFolder

        return HubFolder.at(location).parent_and_name()
    if is_remote(location):
        origin = open_origin(location)
        if location.endswith("/") or location.count("/") == 2:
            return origin, ""
    return split_location(location)


def fetch_each(origin: Origin, paths: Sequence[str], scratch: Path) -> Iterator[Path]:
    """In order, but several at a time: for many small files, the wait is all the cost."""
    if isinstance(origin, DiskFolder):
        yield from (origin.fetch(path, scratch) for path in paths)
        return
    with ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as pool:
        for start in range(0, len(paths), _FILES_A_BATCH):
            batch = paths[start : start + _FILES_A_BATCH]
            yield from pool.map(lambda path: origin.fetch(path, scratch), batch)
