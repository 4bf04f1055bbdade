"""What a file's name says about it."""

import re
from pathlib import PurePosixPath
from typing import Literal

Format = Literal["jsonl", "json", "csv", "tsv", "parquet", "arrow", "xlsx", "xml", "story", "pair"]
Packing = Literal["gzip", "zstd"]

_PACKINGS: dict[str, Packing] = {".gz": "gzip", ".gzip": "gzip", ".zst": "zstd", ".zstd": "zstd"}
_FORMATS: dict[str, Format] = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".jsonlines": "jsonl",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".arrow": "arrow",
    ".feather": "arrow",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".xml": "xml",
    ".story": "story",
}
_SUMMARY_SIDE = {"source": "target", "src": "tgt"}
_OTHER_SIDE = _SUMMARY_SIDE | {target: source for source, target in _SUMMARY_SIDE.items()}
_SIDE = re.compile(
    rf"(?<=\.)({'|'.join(_OTHER_SIDE)})(?=\.|$)|^(src|tgt)(?=[-_.])", flags=re.IGNORECASE
)


def base_name(location: str) -> str:
    """The last part of a path or address, without a query."""
    path = location.partition("?")[0] if location.startswith(("http://", "https://")) else location
    return re.split(r"[/\\]", path.rstrip("/"))[-1]


def packing_of(location: str) -> Packing | None:
    return _PACKINGS.get(PurePosixPath(base_name(location)).suffix.lower())


def stem_of(location: str) -> str:
    """The file's name without the endings of its format and its compression."""
    return _unpacked(location).stem


def format_of(location: str) -> Format | None:
    name = _unpacked(location)
    return _FORMATS.get(name.suffix.lower()) or ("pair" if _SIDE.search(name.name) else None)


def holds_sources(location: str) -> bool:
    """Which side of a line-aligned pair this is."""
    return _side(base_name(location))[0].lower() in _SUMMARY_SIDE


def mate_names(name: str) -> list[str]:
    """What the other file of a pair may be called, the likeliest first."""
    side = _side(name)
    other = _OTHER_SIDE[side[0].lower()]
    # Multi-News and CNN/DailyMail were released with an ending on one side alone.
    ends = (name[side.end() :], "", ".cleaned", ".tagged")
    words = (other.upper(), other) if side[0].isupper() else (other,)
    return list(dict.fromkeys(name[: side.start()] + word + end for word in words for end in ends))


def _side(name: str) -> re.Match[str]:
    return list(_SIDE.finditer(name))[-1]


def _unpacked(location: str) -> PurePosixPath:
    name = PurePosixPath(base_name(location))
    return name.with_suffix("") if packing_of(location) else name
