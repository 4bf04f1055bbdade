"""Kinds of value that several sections of a job file share."""

from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from sumsift.store.locations import anchored

T = TypeVar("T")


def _listed(value: Any) -> Any:
    if value is None:
        return ()
    return value if isinstance(value, list | tuple) else [value]


def _without_repeats(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(values))


def _absolute(location: str, info: ValidationInfo) -> str:
    return anchored(location, info.context) if isinstance(info.context, Path) else location


def absolute_if_folder(name: str, info: ValidationInfo) -> str:
    base = info.context
    is_folder = isinstance(base, Path) and (name.startswith((".", "~")) or (base / name).is_dir())
    return _absolute(name, info) if is_folder else name


Several = Annotated[tuple[T, ...], BeforeValidator(_listed), AfterValidator(_without_repeats)]
"""A list, or one value that stands for a list of one."""

Location = Annotated[str, Field(min_length=1), AfterValidator(_absolute)]
"""A path or an address. Validating with a folder as the context makes a path absolute."""

ModelName = Annotated[str, Field(min_length=1), AfterValidator(absolute_if_folder)]
"""A name on the Hugging Face hub, or a folder, which is made absolute like a `Location`."""
