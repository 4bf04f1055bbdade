"""Reading a finished artifact."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sumsift.errors import DamagedError
from sumsift.store.folder import Folder, inside
from sumsift.store.manifest import FileDigest, Manifest


@dataclass(frozen=True)
class Artifact:
    folder: Folder
    home: str
    """The path of the key's subfolder."""
    manifest: Manifest

    @property
    def facts(self) -> dict[str, Any]:
        return self.manifest.facts

    def follows_from(self, inputs: dict[str, str]) -> bool:
        return self.manifest.made_from.items() <= inputs.items()

    def path(self, name: str = "") -> str:
        return f"{self.home}/{self.manifest.attempt}/{name}".rstrip("/")

    def uri(self, name: str = "") -> str:
        return self.folder.uri(self.path(name))

    def names(self, subfolder: str) -> list[str]:
        return sorted(name for name in self.manifest.files if name.startswith(f"{subfolder}/"))

    def fetch(self, name: str, scratch: Path) -> Path:
        """The file on this machine, checked against its digest. It must not be changed."""
        return self._checked(self.folder.fetch(self.path(name), scratch), name)

    def fetch_folder(self, subfolder: str, scratch: Path) -> Path:
        files = [self.fetch(name, scratch) for name in self.names(subfolder)]
        return min((file.parent for file in files), key=lambda parent: len(parent.parts))

    def copy_to(self, target: Path) -> None:
        """Every file, checked after copying, so that nothing can change under the reader."""
        for name in self.manifest.files:
            (copy := target / inside(name)).parent.mkdir(parents=True, exist_ok=True)
            self.folder.download(self.path(name), copy)
            self._checked(copy, name)

    def _checked(self, file: Path, name: str) -> Path:
        if FileDigest.of(file) != self.manifest.files[name]:
            raise DamagedError(
                f"{self.uri(name)} is not the file that was written: its SHA-256 differs."
            )
        return file
