"""Digests of files outside the store, remembered so that a repeated run need not read them."""

import hashlib
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from posixpath import basename

from sumsift.errors import InputError
from sumsift.paths import scratch_folder
from sumsift.store.folder import Entry, Folder
from sumsift.store.manifest import FileDigest
from sumsift.store.origins import Origin, fetch_each, locate_file


@dataclass(frozen=True)
class Digests:
    memory: Folder
    remember: bool = True
    """False for commands that must leave the store as it is."""

    def of(self, location: str) -> str:
        """The SHA-256 of a file's content, read only if its size or version is new."""
        origin, name = locate_file(location)
        entry = origin.stat(name) if name else None
        if entry is None:
            raise InputError(f"There is no file {origin.uri(name)}. Check the path.")
        return self.of_files(origin, [entry])

    def of_files(self, origin: Origin, entries: Sequence[Entry]) -> str:
        """Their `joint_digest`. However many they are, one note remembers it."""
        identity = hashlib.sha256(repr(origin.uri()).encode())
        for entry in entries:
            identity.update(repr(entry).encode())
        note = f"digests/{identity.hexdigest()}"
        if (known := self.memory.read(note)) and known == _sealed(known[:64]):
            return known[:64].decode()
        paths = [entry.path for entry in entries]
        with scratch_folder() as scratch:
            try:
                sha256 = joint_digest(paths, fetch_each(origin, paths, scratch))
            except PermissionError as error:
                raise InputError(f"No permission to read {error.filename}.") from error
        if self.remember:
            self.memory.write(note, _sealed(sha256.encode()))
        return sha256


def _sealed(digest: bytes) -> bytes:
    """With a check of its own, so that a damaged note is passed over."""
    return b"%s %08x" % (digest, zlib.crc32(digest))


def joint_digest(paths: Sequence[str], files: Iterable[Path]) -> str:
    """One file's SHA-256, or that of several with their names, which may be rows' ids."""
    digests = [FileDigest.of(file).sha256 for file in files]
    if len(digests) == 1:
        return digests[0]
    listing = list(zip(map(basename, paths), digests, strict=True))
    return hashlib.sha256(repr(listing).encode()).hexdigest()
