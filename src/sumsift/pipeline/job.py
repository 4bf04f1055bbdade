"""The settings of a job, as its file spells them."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator

from sumsift.pipeline.planning.corpus import CorpusSection
from sumsift.pipeline.planning.evaluate import EvaluateSection
from sumsift.pipeline.planning.fields import Location
from sumsift.pipeline.planning.finetune import FinetuneSection
from sumsift.pipeline.planning.report import ReportSection
from sumsift.pipeline.planning.represent import ClusterSection, RepresentSection
from sumsift.pipeline.planning.select import SelectSection
from sumsift.runtime.resources import Device
from sumsift.settings import Settings, Unkeyed


def _plain_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name)  # macOS spells an accent apart from its letter
    if not re.fullmatch(r"\w[\w. -]{0,99}", name):
        raise ValueError("a name is up to 100 letters, digits, spaces, dots and dashes")
    return name


class BaseJob(Settings):
    name: Annotated[str, AfterValidator(_plain_name)] = "job"
    """Results go to `<store>/runs/<name>/`. By default, the job file's name."""
    store: Unkeyed[Location] = "sumsift-store"
    """A folder, or s3://bucket/prefix."""
    device: Unkeyed[Device] = "auto"
    """`auto` gives each worker a GPU if the cluster has any."""

    def anchored(self, base: Path) -> Self:
        """The job with every path absolute, since workers start in another folder."""
        values = self.model_dump(exclude_unset=True) | {"store": self.store}
        return self.model_validate(values, context=base)


class Job(BaseJob):
    corpus: CorpusSection
    represent: RepresentSection = RepresentSection()
    cluster: ClusterSection = ClusterSection()
    select: SelectSection = SelectSection()
    finetune: FinetuneSection = FinetuneSection()
    evaluate: EvaluateSection = EvaluateSection()
    report: ReportSection = ReportSection()
