"""select, for `sift`: find the broken and repeated rows, once for every budget and seed."""

from typing import ClassVar, Literal

import pyarrow as pa
import pyarrow.parquet as pq

from sumsift.corpus.row_files import read_rows, read_table
from sumsift.pipeline.stages.cluster import Clustered
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work
from sumsift.progress import watched
from sumsift.selection.screening.screening import Screening, screen

_FILE = "screening.parquet"


class Screen(Task):
    """Writes screening.parquet, in the order of the pool."""

    kind: Literal["screen"] = "screen"
    stage: ClassVar[Stage] = "select"
    revision: ClassVar[int] = 2

    pool: Clustered

    def run(self, work: Work) -> Facts:
        vectors = self.pool.matrix(work)
        rows = read_rows(work.file(self.pool.vectors.split, "train.parquet"))
        found = screen(watched(rows, len(vectors), work.progress), vectors, self.pool.read(work))
        pq.write_table(pa.table(vars(found)), work.out / _FILE)
        dropped = found.dropped
        note = f"{sum(dropped.values()):,} of {len(vectors):,} rows dropped"
        return {"dropped": dropped, "note": note}


def read_screening(work: Work, ref: Ref) -> Screening:
    table = read_table(work.file(ref, _FILE))
    return Screening(**{name: table[name].to_numpy() for name in table.column_names})
