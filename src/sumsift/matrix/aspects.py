"""Aspects: the columns of a matrix."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from importlib import resources
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from sumsift.errors import InputError
from sumsift.papers.prose import clean
from sumsift.paths import StrPath
from sumsift.settings import Settings
from sumsift.settings_file import SettingsFile

AspectType = Literal["description", "item", "choice", "binary"]

MOST_ASPECTS = 200
READY_SETS = ("literature-review", "shared-task")

_MOST_OPTIONS = 50
_TYPED_HEADER = re.compile(
    r"(?P<name>.+?)\s*:\s*(?:(?P<type>description|item|binary|choice)|choice\s*=(?P<options>.*))",
    re.IGNORECASE,
)

_Line = Annotated[str, AfterValidator(clean)]
_NOTHING = ("", "null", "~")


class Aspect(Settings):
    name: _Line = Field(max_length=200)
    type: AspectType | None = None
    description: _Line = Field("", max_length=2000)
    """What the column should hold, in more words than its name."""
    options: tuple[_Line, ...] = Field((), max_length=_MOST_OPTIONS)
    """The answers of a choice."""

    @model_validator(mode="before")
    @classmethod
    def _as_people_write_it(cls, value: Any) -> Any:
        if isinstance(value, str | int | float):
            typed = _TYPED_HEADER.fullmatch(str(value).strip())
            if not typed:
                return {"name": value}
            value = {**typed.groupdict(), "type": typed["type"] or "choice"}
        if not isinstance(value, dict):
            return value
        fields = {key: item for key, item in value.items() if item not in (None, *_NOTHING)}
        # Annotated sets of aspects say where a column came from, which changes nothing here.
        fields.pop("derived_from", None)
        if isinstance(fields.get("type"), str):
            fields["type"] = fields["type"].strip().lower()
        if isinstance(fields.get("options"), str):
            fields["options"] = re.split(r"[,;]", fields["options"])
        elif isinstance(options := fields.get("options"), list):
            # In a job file, YAML has already taken yes and no for true and false.
            fields["options"] = [
                ("no", "yes")[it] if isinstance(it, bool) else it for it in options
            ]
        return fields

    @field_validator("name")
    @classmethod
    def _has_a_word(cls, name: str) -> str:
        if not any(map(str.isalnum, name)):
            raise ValueError("an aspect's name needs a word")
        return name

    @field_validator("options")
    @classmethod
    def _each_once(cls, options: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, options)))

    @model_validator(mode="after")
    def _choice_has_options(self) -> Self:
        if self.type == "choice" and not self.options:
            raise ValueError(f"{self.name} is a choice, so it needs options")
        return self

    @property
    def query(self) -> str:
        return " ".join([self.name, self.description, *self.options])

    @property
    def topic(self) -> str:
        return f"{self.name}: {self.description}" if self.description else self.name


def _distinct(aspects: tuple[Aspect, ...]) -> tuple[Aspect, ...]:
    aspects = tuple(dict.fromkeys(aspects))
    if len(aspects) > MOST_ASPECTS:
        raise ValueError(f"there are {len(aspects):,}, and the most is {MOST_ASPECTS}")
    for name, count in Counter(aspect.name for aspect in aspects).items():
        if count > 1:
            raise ValueError(f"two aspects are named {name}. Rename one")
    return aspects


Aspects = Annotated[
    tuple[Aspect, ...],
    BeforeValidator(lambda value: [value] if isinstance(value, str) and value else value or ()),
    Field(min_length=1),
    AfterValidator(_distinct),
]


class _AspectsFile(Settings):
    aspects: Aspects


def load_aspects(path: StrPath) -> tuple[Aspect, ...]:
    """From YAML or JSON, or by the name of a ready set. Whatever else a file holds is passed
    over, so a matrix will do."""
    if os.fspath(path) in READY_SETS and not Path(path).is_file():
        with resources.as_file(resources.files(__package__) / f"sets/{path}.yaml") as ready:
            return load_aspects(ready)
    if not Path(path).suffix and not Path(path).exists():
        raise InputError(f"There is no file {path}. The ready sets are {' and '.join(READY_SETS)}.")
    file = SettingsFile.read(Path(path), list_is="aspects", all_text=True)
    if "aspects" in file.values:
        file.values = {"aspects": file.values["aspects"]}
    return file.validate(_AspectsFile).aspects


def checked_aspects(aspects: Iterable[Aspect | str]) -> tuple[Aspect, ...]:
    given = aspects if isinstance(aspects, str) else list(aspects)
    return SettingsFile("--aspect", {"aspects": given}).validate(_AspectsFile).aspects
