"""The files that a pattern such as data/train-*.parquet stands for."""

import re
from fnmatch import fnmatchcase
from pathlib import Path

from sumsift.store.folder import Entry
from sumsift.store.locations import is_remote
from sumsift.store.origins import Origin, is_web, open_origin

_WILDCARD = re.compile(r"[*?\[]")


def is_pattern(location: str) -> bool:
    """A path that exists is meant as it is, brackets and all."""
    literal = is_web(location) or (not is_remote(location) and Path(location).exists())
    return bool(_WILDCARD.search(location)) and not literal


def matches(location: str) -> tuple[Origin, list[Entry]]:
    """`*` stays within a name and `**` crosses folders. A folder stands for all that it holds."""
    parts = location.split("/") if is_remote(location) else Path(location).absolute().parts
    join = "/".join if is_remote(location) else lambda start: str(Path(*start))
    fixed = next(n for n in range(len(parts)) if is_pattern(join(parts[: n + 1])))
    origin, pattern = open_origin(join(parts[:fixed])), list(filter(None, parts[fixed:]))
    if is_remote(location):
        return origin, [each for each in origin.walk() if _fits(each.path.split("/"), pattern)]
    return origin, list(filter(None, map(origin.stat, _on_disk(Path(origin.uri()), pattern))))


def _on_disk(root: Path, pattern: list[str]) -> list[str]:
    """Goes through only the folders that can match."""
    found = root.glob(
        "/".join(re.sub(r"\*+", "*", part) if part != "**" else part for part in pattern)
    )
    files = (file for each in found for file in (each.rglob("*") if each.is_dir() else [each]))
    return sorted({file.relative_to(root).as_posix() for file in files})


def _fits(parts: list[str], pattern: list[str]) -> bool:
    if not pattern:
        return True
    if pattern[0] == "**":
        return any(_fits(parts[start:], pattern[1:]) for start in range(len(parts)))
    return bool(parts) and fnmatchcase(parts[0], pattern[0]) and _fits(parts[1:], pattern[1:])
