"""corpus: the files, and their splits."""

from collections.abc import Iterator
from functools import cache

from pydantic import Field

from sumsift.corpus.formats.names import format_of
from sumsift.corpus.layout import SplitName
from sumsift.corpus.settings import ReadSettings, SplitSettings
from sumsift.pipeline.corpus_files import CorpusFiles
from sumsift.pipeline.planning.draft import Draft
from sumsift.pipeline.planning.fields import Location, Several
from sumsift.pipeline.stages.prepare import Read, Split
from sumsift.pipeline.task import Ref

_MOST_TASKS_A_LOCATION = 200


class CorpusSection(SplitSettings, ReadSettings):
    train: Several[Location] = Field(min_length=1)
    """The rows to choose from: files, folders or patterns, on disk, s3://, https:// or hf://."""
    validation: Several[Location] = ()
    """For the validation loss. If not given: train's folder's own, or else held out from train."""
    test: Several[Location] = ()
    """For the scores. If not given: train's folder's own, or else held out from train."""


class CorpusPlan:
    def __init__(self, draft: Draft, section: CorpusSection) -> None:
        self._draft, self._section = draft, section
        self._find = cache(CorpusFiles.find)
        self.train_files = self._read("train")
        self.split = draft.add(
            Split(
                train=self.train_files,
                validation=self._read("validation"),
                test=self._read("test"),
                settings=section.narrow(SplitSettings),
            )
        )

    def _read(self, split: SplitName) -> tuple[Ref, ...]:
        locations = getattr(self._section, split) or [
            each for each in self._section.train if split in self._find(each, "train").splits
        ]
        return tuple(
            self._draft.add(task) for each in locations for task in self._tasks(each, split)
        )

    def _tasks(self, location: str, split: SplitName) -> Iterator[Read]:
        """A task for each file, so that a new one costs only its own rows; but one for a heap."""
        found = self._find(location, split)
        heap = len(found.parts) > _MOST_TASKS_A_LOCATION or any(
            format_of(part[0].path) == "story" for part in found.parts
        )
        groups = [(found.origin.uri(part[0].path), list(part)) for part in found.parts]
        if heap or len(groups) == 1:
            groups = [(location, found.entries)]
        for place, entries in groups:
            yield Read(
                location=place,
                split=split,
                sha256=self._draft.digests.of_files(found.origin, entries),
                settings=self._section.narrow(ReadSettings),
            )
