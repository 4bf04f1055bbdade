"""sumsift's log on stderr: plain lines, or with SUMSIFT_LOG_FORMAT=json an object a line."""

import json
import logging
import os
import sys
from datetime import UTC, datetime
from typing import Any

from sumsift.errors import InputError

_shared_fields: dict[str, Any] = {"run": None, "stage": None, "arm": None}


def wants_json() -> bool:
    wanted = os.environ.get("SUMSIFT_LOG_FORMAT") or "text"
    if wanted not in ("text", "json"):
        raise InputError(f"SUMSIFT_LOG_FORMAT is {wanted!r}. Set it to text or json.")
    return wanted == "json"


def name_run(name: str) -> None:
    """Every later line of this process belongs to that run."""
    _shared_fields["run"] = name


def log(level: int, message: str, **fields: Any) -> None:
    # Not through `logging`, which Ray and DeepSpeed each configure for themselves.
    name = logging.getLevelName(level).lower()
    if wants_json():
        time = datetime.now(UTC).isoformat(timespec="milliseconds")
        given = {field: value for field, value in fields.items() if value is not None}
        line = json.dumps(
            {"time": time, "level": name, **_shared_fields, "message": message, **given}
        )
    else:
        line = f"{name}: {message}" if level > logging.INFO else message
    print(f"{line}\n", end="", file=sys.stderr, flush=True)  # one write, so threads do not mix


def last_error_in(output: str) -> str | None:
    """The message of the last JSON error among a process's lines."""
    for line in reversed(output.splitlines()):
        try:
            fields = json.loads(line)
            if fields["level"] == "error":
                return str(fields["message"])
        except (ValueError, KeyError, TypeError):
            continue
    return None
