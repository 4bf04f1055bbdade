"""The record that makes a set of files an artifact."""

import hashlib
import json
import platform
from datetime import UTC, datetime
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, Field

from sumsift.documents import Document

_LIBRARIES = (
    "sumsift",
    "bert-score",
    "deepspeed",
    "faiss-cpu",
    "faiss-gpu",
    "numpy",
    "pyarrow",
    "ray",
    "torch",
    "transformers",
)


@cache
def library_versions() -> dict[str, str]:
    found = {name: next(iter(metadata.distributions(name=name)), None) for name in _LIBRARIES}
    installed = {name: package.version for name, package in found.items() if package}
    return {"python": platform.python_version(), **installed}


class FileDigest(BaseModel, frozen=True):
    size: int
    sha256: str

    @classmethod
    def of(cls, path: Path) -> Self:
        with path.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        return cls(size=path.stat().st_size, sha256=sha256)


class Manifest(Document):
    key: str
    attempt: str
    """The subfolder that holds the files."""
    files: dict[str, FileDigest]
    settings: dict[str, Any] = Field(default_factory=dict)
    inputs: list[str] = Field(default_factory=list)
    made_from: dict[str, str] = Field(default_factory=dict)
    """By key, a mark of each input as it was."""
    facts: dict[str, Any] = Field(default_factory=dict)
    """What the task found, small enough to read without fetching a file."""
    device: str = "cpu"
    workers: int = 1
    device_seconds: float = 0
    """Elapsed seconds, summed over the workers."""
    versions: dict[str, str] = Field(default_factory=library_versions)
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))

    def to_bytes(self) -> bytes:
        """With a digest of its own, since its facts go into reports."""
        fields = json.loads(super().to_bytes())
        return json.dumps(fields | {"seal": _seal(fields)}, indent=2).encode()

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> Self:
        if fields.pop("seal") != _seal(fields):
            raise ValueError("it was altered")
        return super()._from_fields(fields)


def _seal(fields: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()
