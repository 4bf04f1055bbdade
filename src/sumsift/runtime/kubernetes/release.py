"""What the Helm chart tells the pods of a release, in release.yaml."""

from pathlib import Path
from typing import Any, Self

from pydantic import Field

from sumsift.settings import Settings
from sumsift.settings_file import SettingsFile


class Release(Settings):
    name: str
    """Starts the name of each of its objects, and is the name of its ConfigMap."""
    namespace: str
    shared_folders: tuple[str, ...]
    """Those that every pod mounts and may write to."""
    max_parallel: int = Field(ge=1)
    retries: int = Field(ge=0)
    """How many times in a row a RayJob is resubmitted without having saved any work."""
    retry_seconds: float = Field(ge=0)
    poll_seconds: int = Field(ge=1)
    patience_seconds: float = Field(gt=0)
    """How long the API server, the store or the operator may be away."""
    rayjob: dict[str, Any]
    """The template of every RayJob."""

    @classmethod
    def read(cls, path: Path) -> Self:
        return SettingsFile.read(path).validate(cls)
