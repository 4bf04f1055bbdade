"""Values as text, for formats that cannot hold them as they are."""

import base64
import datetime
import json
import re
from collections.abc import Sequence
from typing import Any

from sumsift.corpus.records import Record


def all_columns(records: Sequence[Record]) -> list[str]:
    """Every column, each after the one that it follows in the first record to have it."""
    names: list[str] = []
    for order in dict.fromkeys(tuple(record.values) for record in records):
        for before, name in zip((None, *order), order, strict=False):
            if name not in names:
                names.insert(0 if before is None else names.index(before) + 1, name)
    return names


def as_text(value: Any) -> str:
    if isinstance(value, list | tuple | dict):
        return as_json(value)
    return "" if value is None else _spelled(value)


def as_json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=_spelled)
    # Valid as they are, but many programs would end a line at them.
    return re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", text)


def _spelled(value: Any) -> str:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return base64.b64encode(value).decode()
    return str(value)
