"""How far each unfinished task has come, for `status` and `clean`. Only a manifest finishes one."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from pydantic import Field

from sumsift.documents import Document
from sumsift.errors import DamagedError
from sumsift.store.folder import Folder

# Long enough for a slow store, and for clocks that differ a little.
_STALE_AFTER = timedelta(minutes=2)


class Record(Document):
    state: Literal["waiting", "running", "interrupted", "failed"]
    done: int = 0
    total: int = 0
    note: str = ""
    """Of a failed task, why."""
    exit_status: int | None = None
    claims: list[str] = Field(default_factory=list)
    """The keys that a whole run needs, if this is a run's record."""
    updated: datetime = Field(default_factory=lambda: datetime.now(UTC))

    @property
    def is_stale(self) -> bool:
        """Whoever waits for a task or runs it keeps rewriting its record, until they die."""
        return self.state != "failed" and datetime.now(UTC) - self.updated > _STALE_AFTER

    @property
    def is_at_work(self) -> bool:
        return self.state in ("waiting", "running") and not self.is_stale


@dataclass(frozen=True)
class Records:
    folder: Folder

    def find(self, key: str) -> Record | None:
        path = f"progress/{key}/record.json"
        data = self.folder.read(path)
        try:
            return None if data is None else Record.from_bytes(data, self.folder.uri(path))
        except DamagedError:
            return None

    def keys_at_work(self) -> set[str]:
        keys = set()
        for key in {entry.path.split("/")[1] for entry in self.folder.walk("progress")}:
            if (record := self.find(key)) and record.is_at_work:
                keys |= {key, *record.claims}
        return keys

    def write(self, key: str, record: Record) -> None:
        self.folder.write(f"progress/{key}/record.json", record.to_bytes())

    def delete(self, key: str) -> None:
        self.folder.delete(f"progress/{key}")
