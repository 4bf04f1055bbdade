"""The one form that every corpus is read into."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

_ID_DIGITS = 20


@dataclass(frozen=True)
class Row:
    documents: tuple[str, ...]
    references: tuple[str, ...]
    columns: dict[str, Any] = field(default_factory=dict)
    """The row's other columns, such as the user's own id."""
    id: str = ""

    @property
    def source(self) -> str:
        return "\n\n".join(self.documents)

    @property
    def summary(self) -> str:
        """The reference that training uses."""
        return self.references[0]


class RowIds:
    """Ids from content, so they hold when rows are added or moved. A repeat gets -2, -3..."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def assign(self, row: Row) -> Row:
        content = json.dumps([row.documents, row.references]).encode()
        digest = hashlib.sha256(content).hexdigest()[:_ID_DIGITS]
        self._seen[digest] += 1
        count = self._seen[digest]
        return replace(row, id=digest if count == 1 else f"{digest}-{count}")
