"""represent, with a frozen model: two vectors for each row of a file, in shards."""

from pathlib import Path
from typing import ClassVar, Literal

from sumsift.corpus.row_files import RowTable
from sumsift.language.models import Model
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.vector_files import FROZEN_FOLDER, write_vectors
from sumsift.pipeline.work import Work, shard_ranges
from sumsift.settings import Unkeyed


class Embed(Task):
    """Writes vectors/*.parquet, from a frozen model, in the order of the file's rows."""

    kind: Literal["embed"] = "embed"
    stage: ClassVar[Stage] = "represent"
    revision: ClassVar[int] = 1

    rows: Ref
    model: Model
    max_source_tokens: int
    batch_tokens: Unkeyed[int | None]

    def run(self, work: Work) -> Facts:
        from sumsift.language.encoder import Encoder

        table = RowTable(work.file(self.rows, "rows.parquet"), work.scratch)
        encoder = Encoder(self.model, work.team.device)

        def write(positions: range, path: Path) -> None:
            rows = table.take(positions)
            sources = [row.documents for row in rows]
            vectors = encoder.vectors(sources, self.max_source_tokens, self.batch_tokens)
            write_vectors(path, [row.id for row in rows], vectors._asdict())

        work.write_shards(FROZEN_FOLDER, shard_ranges(len(table), 64, 4096), write)
        return {"rows": len(table), "model": self.model.name}
