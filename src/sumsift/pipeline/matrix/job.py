"""The settings of a matrix job, as its file spells them."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from sumsift.matrix.aspects import READY_SETS, Aspects, load_aspects
from sumsift.matrix.settings import PRETRAINED, TRAINED, MethodSettings
from sumsift.matrix.writers.formats import FORMATS, OTHER_NAMES, Format
from sumsift.papers.anthology import anthology_id
from sumsift.pipeline.job import BaseJob
from sumsift.pipeline.planning.fields import Location, Several
from sumsift.settings import Unkeyed
from sumsift.store.locations import anchored, is_remote


def _absolute_paper(named: str, info: ValidationInfo) -> str:
    """A link is not followed, since a paper's id is the name that it was given under."""
    if not isinstance(base := info.context, Path) or is_remote(named):
        return named
    path = (base / Path(named).expanduser()).absolute()
    return named if anthology_id(named) and not path.exists() else str(path)


def _absolute_vectors(named: str, info: ValidationInfo) -> str:
    is_file = isinstance(info.context, Path) and named not in (PRETRAINED, TRAINED)
    return anchored(named, Path(str(info.context))) if is_file else named


def _format(name: Any) -> Any:
    return OTHER_NAMES.get(name.lower(), name.lower()) if isinstance(name, str) else name


_Paper = Annotated[str, Field(min_length=1), AfterValidator(_absolute_paper)]


class MatrixSection(MethodSettings):
    papers: Several[_Paper] = Field(min_length=1)
    """Files, folders, s3:// addresses, reference lists, and ACL Anthology ids and volumes."""
    aspects: Aspects | None = None
    """The columns, a YAML or JSON file of them, or `literature-review` or `shared-task`."""
    aspects_file: Location | None = None
    """The file of columns, if its name does not end with .yaml, .yml or .json."""
    vectors: Annotated[str, AfterValidator(_absolute_vectors)] = PRETRAINED
    """Word vectors: `pretrained`, `train` on these papers, or a file."""
    formats: Several[Annotated[Format, BeforeValidator(_format)]] = FORMATS
    """The files to write, of json, csv, xlsx, md, tex and html."""
    workers: Unkeyed[int] = Field(4, ge=0)
    """At most this many Ray tasks at once. With 0, the job runs in this process, without Ray."""

    @model_validator(mode="before")
    @classmethod
    def _aspects_may_be_a_file(cls, fields: Any) -> Any:
        named = fields.get("aspects") if isinstance(fields, dict) else None
        if named in READY_SETS:
            return {**fields, "aspects": load_aspects(named)}
        if isinstance(named, str) and named.lower().endswith((".yaml", ".yml", ".json")):
            return {**fields, "aspects": None, "aspects_file": named}
        return fields

    @model_validator(mode="after")
    def _has_aspects(self) -> Self:
        if (self.aspects is None) == (self.aspects_file is None):
            raise ValueError("give aspects, either as a list or as the name of one file")
        return self


class MatrixJob(BaseJob):
    matrix: MatrixSection
