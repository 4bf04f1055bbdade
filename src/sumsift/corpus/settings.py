"""How a corpus is read and split."""

from pydantic import Field

from sumsift.settings import Settings


class ReadSettings(Settings):
    source_column: str | None = None
    """The column with the text to summarize. The usual names are found without it."""
    summary_column: str | None = None
    """The column with the reference summary. The usual names are found without it."""


class SplitSettings(Settings):
    holdout: float = Field(0.05, gt=0, lt=0.5)
    """The share of train that becomes validation, and again test, where that is not given."""
    group_column: str | None = None
    """Rows with the same value in this column stay in the same split."""
    keep_leaks: bool = False
    """Leave a row in the training pool even if its source is also in the test set."""
