"""What the store needs of a place that holds files, on disk or on S3."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sumsift.errors import StoreError


@dataclass(frozen=True)
class Entry:
    path: str
    size: int
    version: str
    """Changes when the content does: an ETag, or a modification time."""


class Folder(ABC):
    """Paths are relative and use forward slashes. No write leaves half a file."""

    @abstractmethod
    def uri(self, path: str = "") -> str: ...

    @abstractmethod
    def check(self) -> None:
        """Raise `InputError` if this place cannot be used."""

    @abstractmethod
    def stat(self, path: str) -> Entry | None: ...

    @abstractmethod
    def read(self, path: str) -> bytes | None: ...

    @abstractmethod
    def write(self, path: str, data: bytes) -> None: ...

    @abstractmethod
    def create(self, path: str, data: bytes) -> bool:
        """Write only if absent, and say whether this call did. Of several at once, one wins."""

    @abstractmethod
    def upload(self, source: Path, path: str) -> None: ...

    @abstractmethod
    def download(self, path: str, target: Path) -> None: ...

    @abstractmethod
    def fetch(self, path: str, scratch: Path) -> Path:
        """A file on this machine with that content: the file itself, or `scratch / path`."""

    @abstractmethod
    def walk(self, prefix: str = "") -> Iterator[Entry]:
        """Every file under the subfolder `prefix`, in path order."""

    def subfolders(self, prefix: str) -> set[str]:
        """The names of those directly in the subfolder `prefix`."""
        below = (entry.path.removeprefix(f"{prefix}/") for entry in self.walk(prefix))
        return {path.partition("/")[0] for path in below if "/" in path}

    @abstractmethod
    def remove(self, path: str) -> None:
        """Remove one file, if it is there."""

    @abstractmethod
    def delete(self, prefix: str) -> None:
        """Remove the subfolder `prefix` and all that it holds."""


def inside(path: str) -> str:
    """`path`, once it is known not to lead out of its folder."""
    if "\\" in path or any(part in ("", ".", "..") for part in path.split("/")):
        raise StoreError(f"The path {path!r} leads outside its folder, so it is not used.")
    return path
