"""What the one-shot commands are given: a corpus in any form, and options."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypedDict, TypeVar

from sumsift.corpus.formats.detection import read_records
from sumsift.corpus.in_memory import table_records
from sumsift.corpus.layout import SplitName
from sumsift.corpus.reading import Reading
from sumsift.corpus.records import CorpusFile, Record
from sumsift.corpus.settings import ReadSettings
from sumsift.paths import StrPath
from sumsift.pipeline.corpus_files import CorpusFiles
from sumsift.settings import Settings
from sumsift.settings_file import KeyPath, SettingsFile
from sumsift.store.locations import is_remote

S = TypeVar("S", bound=Settings)

Corpus = StrPath | Sequence[StrPath] | Sequence[Mapping[str, Any]] | Any
"""One location or several, or a list of dicts, a pyarrow table, a DataFrame or a `Dataset`."""


class ReadOptions(TypedDict, total=False):
    """The fields of `ReadSettings`. None leaves one at its default."""

    source_column: str | None
    summary_column: str | None
    encoding: str | None
    sheet: str | None
    max_skipped: float | None


def checked(kind: type[S], options: Mapping[str, Any]) -> S:
    values = {name: value for name, value in options.items() if value is not None}
    places: dict[KeyPath, str] = {(name,): f"--{name.replace('_', '-')}" for name in values}
    return SettingsFile("The options", values, places).validate(kind)


def as_location(location: StrPath) -> str:
    text = os.fspath(location)
    return text if is_remote(text) else str(Path(text).expanduser())


@dataclass(frozen=True)
class OpenCorpus:
    """Can be gone through more than once, and is downloaded only once."""

    name: str
    settings: ReadSettings
    records_by_file: Callable[[], Iterable[Iterable[Record]]]
    files: list[CorpusFile] = field(default_factory=list)
    """None, if it is in memory."""
    found: list[CorpusFiles] = field(default_factory=list)

    @classmethod
    def of(cls, corpus: Corpus, split: SplitName, settings: ReadSettings, scratch: Path) -> Self:
        several: Any = corpus if isinstance(corpus, list | tuple) and corpus else [corpus]
        if not all(isinstance(each, str | os.PathLike) for each in several):
            name = f"the {type(corpus).__name__}"
            return cls(name, settings, lambda: [table_records(corpus, name)])
        found = [CorpusFiles.find(as_location(each), split) for each in several]
        files = []
        for number, each in enumerate(found):
            (downloads := scratch / f"{split}-{number}").mkdir()
            files += each.fetch(downloads)
        name = found[0].name + (f" and {len(found) - 1:,} more" if found[1:] else "")
        return cls(name, settings, lambda: (read_records(f, settings) for f in files), files, found)

    def read(self) -> Reading:
        return Reading(self.name, self.records_by_file(), self.settings)

    def sibling(self, split: SplitName, given: Corpus | None, scratch: Path) -> Self | None:
        """Another split: the one given, or else the one in this corpus's own folder."""
        beside = [each.name for each in self.found if split in each.splits]
        if given is None and not beside:
            return None
        return self.of(beside if given is None else given, split, self.settings, scratch)

    @property
    def left_out(self) -> list[str]:
        return [each.origin.uri(path) for each in self.found for path in each.left_out]
