"""JSON documents that outlive a run. Each says which version of its format it is in."""

import json
from typing import Any, Self

from pydantic import BaseModel

from sumsift.errors import DamagedError, InputError


class Document(BaseModel):
    format: int = 1

    def to_bytes(self) -> bytes:
        return self.model_dump_json(indent=2).encode()

    @classmethod
    def from_bytes(cls, data: bytes, uri: str) -> Self:
        try:
            fields = json.loads(data)
            known = cls.model_fields["format"].default
            refuse_newer(cls.__name__.lower(), fields["format"], known, uri)
            return cls._from_fields(fields)
        except (ValueError, KeyError, TypeError) as error:
            raise DamagedError(f"{uri} is damaged.") from error

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> Self:
        return cls.model_validate(fields)


def refuse_newer(kind: str, found: object, known: int, uri: str) -> None:
    if isinstance(found, int) and found > known:
        raise InputError(
            f"{uri} is in {kind} format {found}, and this sumsift reads up to {known}. "
            "Upgrade sumsift."
        )
