"""How far each unfinished task has come, for people to read. Only a manifest finishes one."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from pydantic import Field

from sumsift.store.documents import Document
from sumsift.store.folder import Folder

# Long enough for a slow store, and for clocks that differ a little.
_STALE_AFTER = timedelta(minutes=2)


class Record(Document):
    state: Literal["waiting", "running", "failed"]
    done: int = 0
    total: int = 0
    note: str = ""
    """Of a failed task, why."""
    exit_status: int | None = None
    updated: datetime = Field(default_factory=lambda: datetime.now(UTC))

    @property
    def is_stale(self) -> bool:
        """Whoever waits for a task or runs it keeps rewriting its record, until they die."""
        return self.state != "failed" and datetime.now(UTC) - self.updated > _STALE_AFTER


@dataclass(frozen=True)
class Records:
    folder: Folder

    def find(self, key: str) -> Record | None:
        path = f"progress/{key}/record.json"
        data = self.folder.read(path)
        return None if data is None else Record.from_bytes(data, self.folder.uri(path))

    def write(self, key: str, record: Record) -> None:
        self.folder.write(f"progress/{key}/record.json", record.to_bytes())

    def delete(self, key: str) -> None:
        self.folder.delete(f"progress/{key}")
