"""The base of every settings class, and which of its fields count towards a task's key."""

from enum import Enum
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")
S = TypeVar("S", bound="Settings")


class _Mark(Enum):
    UNKEYED = "unkeyed"


Unkeyed = Annotated[T, _Mark.UNKEYED]
"""A field that says where or how fast the work is done, and not what its result is."""


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
    )

    def keyed(self) -> dict[str, Any]:
        """The values that decide the result, at any depth, as JSON data."""
        return {
            name: _keyed(getattr(self, name))
            for name, field in type(self).model_fields.items()
            if _Mark.UNKEYED not in field.metadata
        }

    def narrow(self, base: type[S]) -> S:
        """Only the fields of `base`, so that a task's key holds just what the task reads."""
        return base(**{name: getattr(self, name) for name in base.model_fields})


def _keyed(value: object) -> object:
    if isinstance(value, Settings):
        return value.keyed()
    if isinstance(value, tuple | list):
        return [_keyed(item) for item in value]
    if isinstance(value, dict):
        return {name: _keyed(item) for name, item in value.items()}
    return value
