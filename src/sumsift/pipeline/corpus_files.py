"""From a corpus's location, as a user writes it, to its files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from sumsift.corpus import layout
from sumsift.corpus.formats.names import base_name, format_of, holds_sources
from sumsift.corpus.layout import SplitName
from sumsift.corpus.records import CorpusFile
from sumsift.corpus.wording import listed
from sumsift.errors import InputError
from sumsift.store.folder import Entry
from sumsift.store.locations import is_remote
from sumsift.store.origins import Origin, fetch_each, is_web, locate_file, open_origin
from sumsift.store.patterns import is_pattern, matches

Part = tuple[Entry, ...]
"""What is read in one go: a file, or the sources and the summaries of a line-aligned pair."""


@dataclass(frozen=True)
class CorpusFiles:
    name: str
    origin: Origin
    parts: list[Part]
    splits: tuple[SplitName, ...] = ()
    """Those that the folder has, where its names tell."""
    left_out: list[str] = field(default_factory=list)
    """Files that belong to no split, in a folder that has splits."""

    @classmethod
    def find(cls, location: str, split: SplitName = "train") -> Self:
        """Of a folder that has splits, only the files of `split`."""
        if is_pattern(location):
            origin, entries = matches(location)
            paths = [entry.path for entry in entries]
            if not paths:
                raise InputError(f"No file matches {location}. Check the pattern.")
            return cls(location, origin, _parts(origin, entries, layout.data_files(paths) or paths))
        if is_remote(location) or not Path(location).is_dir():
            origin, name = locate_file(location)
            if entry := origin.stat(name) if name else None:
                return cls(origin.uri(name), origin, _parts(origin, [entry], [name]))
            if is_web(location) or not is_remote(location):
                raise InputError(_absent(origin.uri(name)))
        return cls._in_folder(location, split)

    @classmethod
    def _in_folder(cls, location: str, split: SplitName) -> Self:
        origin = open_origin(location)
        entries = list(origin.walk())
        if not entries and is_remote(location):
            raise InputError(_absent(location))
        paths = layout.data_files(entry.path for entry in entries)
        if not paths:
            raise InputError(
                f"{location} holds no corpus file, such as .jsonl, .csv, .parquet or .story. "
                "Name the file itself."
            )
        left_out = []
        if splits := layout.by_split(paths):
            if split not in splits:
                raise InputError(
                    f"{location} has files for {' and '.join(splits)}, but none for {split}. "
                    "Name the files that you mean."
                )
            left_out = sorted(set(paths).difference(*splits.values()))
            paths = splits[split]
            layout.check_one_version(paths, location)
        layout.check_one_format(paths, location)
        return cls(location, origin, _parts(origin, entries, paths), tuple(splits), left_out)

    @property
    def entries(self) -> list[Entry]:
        return [entry for part in self.parts for entry in part]

    def fetch(self, scratch: Path) -> list[CorpusFile]:
        """On this machine, a file for each part."""
        paths = [entry.path for entry in self.entries]
        local = fetch_each(self.origin, paths, scratch)
        names = map(self.origin.uri, paths)
        sides = zip(local, names, strict=True)
        return [
            CorpusFile(*next(sides), mate=CorpusFile(*next(sides)) if part[1:] else None)
            for part in self.parts
        ]


def local_paths(files: Sequence[CorpusFile]) -> Iterator[Path]:
    """In the order of `CorpusFiles.entries`."""
    return (side.path for file in files for side in (file, file.mate) if side)


def _parts(origin: Origin, entries: Sequence[Entry], paths: Sequence[str]) -> list[Part]:
    known = {entry.path: entry for entry in entries}
    return [
        _pair(origin, known[path], known) if format_of(path) == "pair" else (known[path],)
        for path in layout.without_summary_sides(paths)
    ]


def _pair(origin: Origin, entry: Entry, known: dict[str, Entry]) -> Part:
    wanted = layout.mate_paths(entry.path)
    mate = next(filter(None, (known.get(path) or origin.stat(path) for path in wanted)), None)
    if mate is None:
        raise InputError(
            f"{origin.uri(entry.path)} is one of a line-aligned pair, but there is no "
            f"{base_name(wanted[0])} beside it. Put the other file there."
        )
    return (entry, mate) if holds_sources(entry.path) else (mate, entry)


def _absent(location: str) -> str:
    path = Path(location)
    alike = [] if is_remote(location) else sorted(path.parent.glob(f"{path.name}.*"))
    hint = f"Did you mean {listed([each.name for each in alike])}?" if alike else "Check the path."
    return f"There is no file or folder {location}. {hint}"
