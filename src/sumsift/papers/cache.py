"""The user's cache: downloads, and the work done on each paper. All of it can be deleted."""

import hashlib
import os
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

from platformdirs import user_cache_path
from pydantic import TypeAdapter

from sumsift.paths import StrPath

T = TypeVar("T")


@dataclass(frozen=True)
class Cache:
    folder: Path

    @classmethod
    def at(cls, folder: StrPath | None = None) -> Self:
        """By default `SUMSIFT_CACHE`, or else sumsift's folder among the user's caches."""
        chosen = folder or os.environ.get("SUMSIFT_CACHE") or user_cache_path("sumsift")
        return cls(Path(chosen).expanduser().absolute())

    def path(self, kind: str, identity: str, ending: str = "") -> Path:
        digest = hashlib.sha256(identity.encode(errors="surrogatepass")).hexdigest()
        return self.folder / kind / f"{digest[:32]}{ending}"

    def remembered(self, kind: str, identity: str, shape: type[T], compute: Callable[[], T]) -> T:
        """`identity` must hold all that the value depends on. A cache that is damaged, full or
        read-only costs time and nothing else."""
        file, adapter = self.path(kind, identity, ".json"), TypeAdapter(shape)
        with suppress(OSError, ValueError):
            return adapter.validate_json(file.read_bytes())
        value = compute()
        with suppress(OSError):
            write_whole(file, adapter.dump_json(value))
        return value


def write_whole(path: Path, data: bytes) -> None:
    """A reader, or a crash, finds the old content or the new, and never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
