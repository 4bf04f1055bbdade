"""corpus: the files, and their splits."""

from pydantic import Field

from sumsift.corpus.settings import ReadSettings, SplitSettings
from sumsift.pipeline.planning.draft import Draft
from sumsift.pipeline.planning.fields import Location, Several
from sumsift.pipeline.stages.prepare import Read, Split
from sumsift.pipeline.task import Ref


class CorpusSection(SplitSettings, ReadSettings):
    train: Several[Location] = Field(min_length=1)
    """The files to choose from: paths or s3:// addresses."""
    validation: Several[Location] = ()
    """For the validation loss. Held out from train if not given."""
    test: Several[Location] = ()
    """For the scores. Held out from train if not given."""


class CorpusPlan:
    def __init__(self, draft: Draft, section: CorpusSection) -> None:
        self._draft, self._section = draft, section
        self.train_files = self._read(section.train)
        self.split = draft.add(
            Split(
                train=self.train_files,
                validation=self._read(section.validation),
                test=self._read(section.test),
                settings=section.narrow(SplitSettings),
            )
        )

    def _read(self, locations: tuple[str, ...]) -> tuple[Ref, ...]:
        settings, digest_of = self._section.narrow(ReadSettings), self._draft.digests.of
        return tuple(
            self._draft.add(Read(location=location, sha256=digest_of(location), settings=settings))
            for location in locations
        )
