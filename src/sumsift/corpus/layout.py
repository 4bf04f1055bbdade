"""Which of a folder's files make up a corpus, by their names alone."""

import re
from collections.abc import Collection, Iterable, Sequence
from posixpath import dirname
from typing import Literal

from sumsift.corpus.formats.names import base_name, format_of, holds_sources, mate_names, stem_of
from sumsift.corpus.wording import listed
from sumsift.errors import InputError

SplitName = Literal["train", "validation", "test"]

_SPLIT_WORDS: dict[str, SplitName] = {
    "train": "train",
    "training": "train",
    "validation": "validation",
    "valid": "validation",
    "val": "validation",
    "dev": "validation",
    "test": "test",
}
# Hidden files, Spark's and Excel's markers, what `datasets` keeps beside its data, and our own.
_NO_DATA = re.compile(
    r"(^|/)([._]|~\$)|(^|/)(state|dataset_(info|infos|dict))\.json$|(^|/)cache-\w+\.arrow$"
    r"|\.decisions\.csv$"
)


def data_files(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if format_of(path) and not _NO_DATA.search(path)]


def by_split(paths: Sequence[str]) -> dict[SplitName, list[str]]:
    """Nothing unless the names tell of at least two splits."""
    splits: dict[SplitName, list[str]] = {}
    for path in paths:
        words = re.findall("[a-z]+", path.casefold())
        if named := [_SPLIT_WORDS[word] for word in words if word in _SPLIT_WORDS]:
            splits.setdefault(named[-1], []).append(path)
    return splits if len(splits) > 1 else {}


def check_one_version(paths: Sequence[str], location: str) -> None:
    """A data set on the hub often has each split several times, in a subfolder a version."""
    versions = sorted({_above_split(path) for path in paths})
    if len(versions) > 1:
        raise InputError(
            f"{location} has this split in several subfolders: {listed(versions)}. Name one of "
            "them, or give a pattern such as */train* to read them all."
        )


def check_one_format(paths: Sequence[str], location: str) -> None:
    seen: dict[tuple[str, str], str] = {}
    for path in (path for path in paths if format_of(path) != "pair"):
        twin = seen.setdefault((dirname(path), stem_of(path)), path)
        if twin != path:
            raise InputError(
                f"{location} has both {twin} and {path}, which may be the same rows. Name one, "
                "or give a pattern such as *.jsonl."
            )


def mate_paths(path: str) -> list[str]:
    name = base_name(path)
    return [path.removesuffix(name) + mate for mate in mate_names(name)]


def without_summary_sides(paths: Collection[str]) -> list[str]:
    """A pair of files is known by the one with its sources."""
    sources = (path for path in paths if format_of(path) == "pair" and holds_sources(path))
    mates = {mate for path in sources for mate in mate_paths(path)}
    return [path for path in paths if path not in mates]


def _above_split(path: str) -> str:
    above = []
    for folder in dirname(path).split("/"):
        if folder.casefold() in _SPLIT_WORDS:
            break
        above.append(folder)
    return "/".join(above) or "."
