"""Digests of files outside the store, remembered so that a repeated run need not read them."""

import hashlib
import tempfile
from dataclasses import dataclass
from pathlib import Path

from sumsift.errors import InputError
from sumsift.store.folder import Folder
from sumsift.store.locations import split_location
from sumsift.store.manifest import FileDigest


@dataclass(frozen=True)
class Digests:
    memory: Folder
    remember: bool = True
    """False for commands that must leave the store as it is."""

    def of(self, location: str) -> str:
        """The SHA-256 of a file's content, read only if its size or version is new."""
        folder, name = split_location(location)
        entry = folder.stat(name)
        if entry is None:
            raise InputError(f"There is no file {location}. Check the path.")
        identity = f"{location}\n{entry.size}\n{entry.version}"
        note = f"digests/{hashlib.sha256(identity.encode()).hexdigest()}"
        if known := self.memory.read(note):
            return known.decode()
        with tempfile.TemporaryDirectory(prefix="sumsift-") as scratch:
            try:
                sha256 = FileDigest.of(folder.fetch(name, Path(scratch))).sha256
            except PermissionError as error:
                raise InputError(f"No permission to read {location}.") from error
        if self.remember:
            self.memory.write(note, sha256.encode())
        return sha256
