"""How a corpus is read and split."""

import io
from typing import Annotated

from pydantic import AfterValidator, Field

from sumsift.settings import Settings


def _known_encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise ValueError(f"{name!r} is no encoding: try utf-8, cp1251, gbk or shift_jis") from None
    return name


class ReadSettings(Settings):
    source_column: str | None = None
    """The column with the text to summarize, or several with commas between. The usual names
    are found without it."""
    summary_column: str | None = None
    """The column with the reference summary, or several with commas between. The usual names
    are found without it."""
    encoding: Annotated[str, AfterValidator(_known_encoding)] | None = None
    """Of text files. UTF-8, UTF-16, UTF-32 and Windows-1252 are found without it."""
    sheet: str | None = None
    """Of a workbook in which several sheets hold a corpus."""
    max_skipped: float = Field(0.1, ge=0, le=1)
    """The share of rows that may be empty or broken. They are left out, and more is an error."""


class SplitSettings(Settings):
    holdout: float = Field(0.05, gt=0, lt=0.5)
    """The share of train that becomes validation, and again test, where that is not given."""
    group_column: str | None = None
    """Rows with the same value in this column stay in the same split."""
    keep_leaks: bool = False
    """Leave a row in the training pool even if its source is also in the test set."""
