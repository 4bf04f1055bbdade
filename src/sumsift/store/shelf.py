"""Artifacts by key. Any number of attempts may write; the first manifest decides."""

import uuid
from dataclasses import dataclass
from pathlib import Path

from sumsift.errors import DamagedError
from sumsift.store.artifact import Artifact
from sumsift.store.folder import Folder
from sumsift.store.manifest import FileDigest, Manifest

_MANIFEST = "manifest.json"


def new_attempt() -> str:
    return uuid.uuid4().hex[:12]


@dataclass(frozen=True)
class Shelf:
    folder: Folder
    prefix: str

    def home(self, key: str) -> str:
        return f"{self.prefix}/{key}"

    def find(self, key: str) -> Artifact | None:
        path = f"{self.home(key)}/{_MANIFEST}"
        data = self.folder.read(path)
        if data is None:
            return None
        manifest = Manifest.from_bytes(data, self.folder.uri(path))
        return Artifact(self.folder, self.home(key), manifest)

    def get(self, key: str) -> Artifact:
        artifact = self.find(key)
        if artifact is None:
            raise DamagedError(f"{self.folder.uri(self.home(key))} has no manifest.")
        return artifact

    def finished(self) -> list[str]:
        """The keys that have a manifest, in order."""
        paths = (entry.path[len(self.prefix) + 1 :] for entry in self.folder.walk(self.prefix))
        parts = (path.partition("/") for path in paths)
        return [key for key, _, rest in parts if rest == _MANIFEST]

    def upload(self, key: str, attempt: str, directory: Path) -> dict[str, FileDigest]:
        """Add a directory's files to an attempt. Readers see nothing until it is committed."""
        digests = {}
        for file in sorted(path for path in directory.rglob("*") if path.is_file()):
            name = file.relative_to(directory).as_posix()
            self.folder.upload(file, f"{self.home(key)}/{attempt}/{name}")
            digests[name] = FileDigest.of(file)
        return digests

    def commit(self, manifest: Manifest) -> Artifact:
        """Finish an attempt. If another finished first, drop this one and adopt the other."""
        home = self.home(manifest.key)
        self.folder.create(f"{home}/{_MANIFEST}", manifest.to_bytes())
        winner = self.get(manifest.key)
        if winner.manifest.attempt != manifest.attempt:
            self.folder.delete(f"{home}/{manifest.attempt}")
        return winner

    def delete(self, key: str) -> None:
        # The manifest goes first, so that a deletion which breaks off leaves no half artifact.
        self.folder.remove(f"{self.home(key)}/{_MANIFEST}")
        self.folder.delete(self.home(key))

    def clear(self) -> None:
        self.folder.delete(self.prefix)
