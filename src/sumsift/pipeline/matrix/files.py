"""A paper's file on this machine, and the digest of all that its text depends on."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sumsift.errors import InputError
from sumsift.papers.download import Downloader
from sumsift.papers.latex_source import joined_source
from sumsift.papers.paper import Unreadable
from sumsift.papers.reading import check_size, ending_of, read_paper
from sumsift.papers.rows import Reading
from sumsift.paths import scratch_folder
from sumsift.store.locations import is_remote, split_location
from sumsift.store.manifest import FileDigest

_MOST_LATEX_BYTES = 20 << 20


def check_file(location: str) -> None:
    """Refuses an empty or oversized file before any of it is fetched."""
    folder, name = split_location(location)
    if (entry := folder.stat(name)) is None:
        raise InputError(
            f"There is no file {location} on the machine that reads it. On a cluster, keep the "
            "papers at an s3:// address, or in a folder that every node mounts."
        )
    check_size(entry.size, ending_of(name) or "")


@contextmanager
def fetched(location: str, downloader: Downloader) -> Iterator[Path]:
    """A LaTeX file comes with the others that it may take in."""
    if location.startswith(("http://", "https://")):
        yield downloader.file(location)
        return
    check_file(location)
    folder, name = split_location(location)
    with scratch_folder() as scratch:
        if is_remote(location) and ending_of(name) == ".tex":
            parts = [it for it in folder.walk() if it.path.endswith(".tex") and it.path != name]
            if sum(part.size for part in parts) > _MOST_LATEX_BYTES:
                raise Unreadable("It is too large: the .tex files of its folder are over 20 MB.")
            for part in parts:
                folder.fetch(part.path, scratch)
        yield folder.fetch(name, scratch)


def digest_of(file: Path) -> str:
    try:
        if ending_of(file.name) == ".tex":
            return hashlib.sha256(joined_source(file).encode()).hexdigest()
        return FileDigest.of(file).sha256
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from error


def may_pass(error: Unreadable) -> bool:
    """A fault of the system and not of the file, which must not be remembered as the file's."""
    return isinstance(error.__cause__, OSError) and error.__cause__.errno is not None


def reading_of(file: Path) -> Reading:
    try:
        return Reading(paper=read_paper(file))
    except Unreadable as error:
        if may_pass(error):
            raise
        return Reading(problem=str(error))
