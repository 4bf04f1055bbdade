"""evaluate, first half: a system's summary of each test row."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar, Literal

import pyarrow as pa
import pyarrow.parquet as pq

from sumsift.corpus.row_files import RowTable, read_table
from sumsift.corpus.rows import Row
from sumsift.language.models import Model, Precision
from sumsift.language.sentences import split_sentences
from sumsift.pipeline.stages.finetune import MODEL
from sumsift.pipeline.stages.train import stored_model
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.vector_files import epoch_folder
from sumsift.pipeline.work import Work, shard_ranges
from sumsift.settings import Settings, Unkeyed
from sumsift.summarizers.architectures import Name
from sumsift.summarizers.settings import Decoding, TextSettings

_LEAD_SENTENCES = 3


class TestRows(Settings):
    split: Ref
    limit: int | None

    def shards(self, work: Work) -> list[Sequence[Row]]:
        """Longest first, so that the rows of a shard need little padding."""
        rows = RowTable(work.file(self.split, "test.parquet"), work.scratch).sample(self.limit)
        ordered = sorted(rows, key=lambda row: -len(row.source))
        return [ordered[at.start : at.stop] for at in shard_ranges(len(ordered), 16, 1024)]


def read_shards(work: Work, ref: Ref, subfolder: str) -> pa.Table:
    shards = [read_table(shard) for shard in work.files(ref, subfolder)]
    # A shard whose lists are all empty does not know the type of their items.
    return pa.concat_tables(shards, promote_options="permissive")


class Summarize(Task):
    """Writes summaries/*.parquet."""

    stage: ClassVar[Stage] = "evaluate"

    rows: TestRows

    def _write(self, work: Work, summarize: Callable[[Sequence[Row]], list[str]]) -> Facts:
        def write(rows: Sequence[Row], path: Path) -> None:
            table = pa.table({"id": [row.id for row in rows], "summary": summarize(rows)})
            pq.write_table(table, path)

        shards = self.rows.shards(work)
        work.write_shards("summaries", shards, write)
        return {"rows": sum(map(len, shards))}


class Lead(Summarize):
    kind: Literal["lead"] = "lead"
    revision: ClassVar[int] = 1

    @property
    def title(self) -> str:
        return f"generate {self.arm}"

    def run(self, work: Work) -> Facts:
        def lead(row: Row) -> str:
            return "\n".join(split_sentences(row.source)[:_LEAD_SENTENCES])

        return self._write(work, lambda rows: [lead(row) for row in rows])


class Proxy(Settings):
    """The model that the vectors come from, as it was after its last epoch."""

    training: Ref
    decode_as: Name | None


class Generate(Summarize):
    kind: Literal["generate"] = "generate"
    revision: ClassVar[int] = 1

    model: Ref | Proxy | Model
    """A fine-tuning's artifact, the proxy, or a model from outside."""
    text: TextSettings
    decoding: Decoding
    precision: Precision = "auto"
    batch_tokens: Unkeyed[int | None]

    def run(self, work: Work) -> Facts:
        from sumsift.language.devices import autocast, default_batch_tokens
        from sumsift.summarizers.loading import load_summarizer

        model, decode_as = self.model, None
        if isinstance(model, Ref):
            model = stored_model(work, model, MODEL)
        elif isinstance(model, Proxy):
            *_, last = work.artifact(model.training).facts["validation_losses"]
            decode_as = model.decode_as
            model = stored_model(work, model.training, epoch_folder(int(last)))
        summarizer = load_summarizer(model, self.text, decode_as=decode_as).to(work.team.device)
        batch_tokens = self.batch_tokens or 2 * default_batch_tokens(work.team.device)
        with autocast(work.team.device, self.precision):
            return self._write(
                work, lambda rows: summarizer.summarize(rows, self.decoding, batch_tokens)
            )
