"""JSON documents in the store. Each says which version of its format it is in."""

import json
from typing import Self

from pydantic import BaseModel

from sumsift.errors import InputError, StoreError


class Document(BaseModel):
    format: int = 1

    def to_bytes(self) -> bytes:
        return self.model_dump_json(indent=2).encode()

    @classmethod
    def from_bytes(cls, data: bytes, uri: str) -> Self:
        kind, known = cls.__name__.lower(), cls.model_fields["format"].default
        try:
            fields = json.loads(data)
            if fields["format"] > known:
                raise InputError(
                    f"{uri} is in {kind} format {fields['format']}, and this sumsift reads up "
                    f"to {known}. Upgrade sumsift."
                )
            return cls.model_validate(fields)
        except (ValueError, KeyError, TypeError) as error:
            raise StoreError(f"{uri} is damaged: it does not hold a {kind}.") from error
