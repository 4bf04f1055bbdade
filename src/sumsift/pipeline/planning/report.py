"""report: what it judges by, and what it may show."""

from pydantic import Field

from sumsift.pipeline.planning.fields import Several
from sumsift.settings import Settings


class ReportSection(Settings):
    primary_metric: str | None = None
    """The one score that verdicts go by. By default, the first of `evaluate.metrics`."""
    tolerated_loss: float | None = Field(None, gt=0)
    """The points of it that you would give up. Without this, no verdict is "as good"."""
    include_text: bool = True
    """False leaves every source, summary and word of the corpus out of the report's files."""
    kept_by: Several[str] = ()
    """Columns of the corpus, such as a language, by whose values the kept share is shown."""
    examples: int = Field(5, ge=0, le=100)
    """Test rows whose summaries are shown side by side."""
