"""The one type that every reader gives."""

from typing import Any, Self

from sumsift.settings import Settings


class Unreadable(Exception):
    """Why a paper has no text. The message goes into its row, and the other papers go on."""


class Citation(Settings):
    title: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    venue: str = ""
    url: str = ""
    key: str = ""
    """The citation key that the user's bibliography gave it."""

    def completed_by(self, other: "Citation") -> Self:
        fields: dict[str, Any] = {
            name: getattr(self, name) or getattr(other, name) for name in Citation.model_fields
        }
        return self.model_copy(update=fields)


class Sentence(Settings):
    text: str
    page: int | None = None
    """Where it starts, counted from 1. None in a format without pages."""


class Section(Settings):
    heading: str
    sentences: tuple[Sentence, ...]


class Table(Settings):
    text: str
    """The caption and the rows, a line each where the format tells them apart."""
    page: int | None = None


class Paper(Citation):
    sections: tuple[Section, ...] = ()
    tables: tuple[Table, ...] = ()

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for section in self.sections for sentence in section.sentences]
