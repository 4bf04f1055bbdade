"""A folder on disk."""

import errno
import io
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO

from sumsift.errors import DamagedError, InputError, StoreError
from sumsift.store.faults import report_fault
from sumsift.store.folder import Entry, Folder, inside

DRAFT_ENDING = ".draft"


class DiskFolder(Folder):
    def __init__(self, root: Path) -> None:
        self.root = root.absolute()

    def uri(self, path: str = "") -> str:
        return str(self.root / path)

    def check(self) -> None:
        nearest = next(place for place in (self.root, *self.root.parents) if place.exists())
        if not nearest.is_dir():
            raise InputError(f"{nearest} is a file, and a folder is needed. Choose another path.")

    def stat(self, path: str) -> Entry | None:
        try:
            stat = self._file(path).stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        if not S_ISREG(stat.st_mode):
            return None
        # The change time gives away an edit that put the modification time back.
        return Entry(path, stat.st_size, f"{stat.st_mtime_ns}-{stat.st_ctime_ns}")

    def read(self, path: str) -> bytes | None:
        try:
            return self._file(path).read_bytes()
        except FileNotFoundError:
            return None
        except PermissionError as error:
            raise InputError(f"No permission to read {self.uri(path)}.") from error

    def write(self, path: str, data: bytes) -> None:
        with self._draft(path, io.BytesIO(data)) as draft:
            draft.replace(self._file(path))

    def create(self, path: str, data: bytes) -> bool:
        with self._draft(path, io.BytesIO(data)) as draft:
            try:
                self._file(path).hardlink_to(draft)
            except FileExistsError:
                return False
        return True

    def upload(self, source: Path, path: str) -> None:
        with source.open("rb") as content, self._draft(path, content) as draft:
            draft.replace(self._file(path))

    def download(self, path: str, target: Path) -> None:
        try:
            shutil.copyfile(self._file(path), target)
        except FileNotFoundError as error:
            raise DamagedError(f"{self.uri(path)} is missing.") from error

    def fetch(self, path: str, scratch: Path) -> Path:
        if not self._file(path).is_file():
            raise DamagedError(f"{self.uri(path)} is missing.")
        return self._file(path)

    def walk(self, prefix: str = "") -> Iterator[Entry]:
        top = self._file(prefix) if prefix else self.root
        listing = os.walk(top, onerror=_unlisted)
        files = (Path(folder, name) for folder, _, names in listing for name in names)
        paths = sorted(file.relative_to(self.root).as_posix() for file in files)
        return (entry for path in paths if (entry := self.stat(path)))

    def subfolders(self, prefix: str) -> set[str]:
        """Links to folders too, which `walk` does not follow."""
        top = os.walk(self._file(prefix), onerror=_unlisted)
        return next((set(names) for _, names, _ in top), set())

    def remove(self, path: str) -> None:
        self._file(path).unlink(missing_ok=True)

    def delete(self, prefix: str) -> None:
        # Another run may be deleting the same files.
        shutil.rmtree(self._file(prefix), ignore_errors=True)

    def _file(self, path: str) -> Path:
        return self.root / inside(path)

    @contextmanager
    def _draft(self, path: str, content: BinaryIO) -> Iterator[Path]:
        """The content, safely on disk beside `path` under another name."""
        target = self._file(path)
        draft = target.with_name(f".{uuid.uuid4().hex}{DRAFT_ENDING}")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                shutil.copyfileobj(content, file, 1 << 20)
                file.flush()
                os.fsync(file.fileno())
            yield draft
        except PermissionError as error:
            raise InputError(f"No permission to write {target}. Choose another folder.") from error
        except (FileNotFoundError, FileExistsError) as error:
            raise DamagedError(f"{target.parent} was deleted while it was written.") from error
        except OSError as error:
            report_fault()
            full = error.errno in (errno.ENOSPC, errno.EDQUOT)
            cure = " Free some space, which `sumsift clean` may do, and run again." * full
            raise StoreError(f"Could not write {target}: {error.strerror}.{cure}") from error
        finally:
            with suppress(OSError):
                draft.unlink()


def _unlisted(error: OSError) -> None:
    """Another run may delete a folder meanwhile. Any other gap would pass for an empty folder."""
    is_gone = isinstance(error, FileNotFoundError | NotADirectoryError)
    if not is_gone and Path(error.filename).name != "lost+found":
        raise InputError(f"Cannot list {error.filename}: {error.strerror}.") from error
