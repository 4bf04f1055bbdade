"""prepare: read each file into rows, then split them into train, validation and test."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import ClassVar, Literal

import numpy as np

from sumsift.corpus.holdout import hold_out
from sumsift.corpus.reading import read_corpus
from sumsift.corpus.row_files import RowWriter, read_rows, write_rows
from sumsift.corpus.rows import Row, RowIds
from sumsift.corpus.settings import ReadSettings, SplitSettings
from sumsift.errors import InputError
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work
from sumsift.settings import Unkeyed
from sumsift.store.locations import split_location
from sumsift.store.manifest import FileDigest


class Read(Task):
    """Writes rows.parquet."""

    kind: Literal["read"] = "read"
    stage: ClassVar[Stage] = "prepare"
    revision: ClassVar[int] = 1

    location: Unkeyed[str]
    sha256: str
    settings: ReadSettings

    @property
    def title(self) -> str:
        return f"read {Path(self.location).name}"

    def run(self, work: Work) -> Facts:
        folder, name = split_location(self.location)
        file = folder.fetch(name, work.scratch)
        rows = write_rows(
            read_corpus(file, self.location, self.settings), work.out / "rows.parquet"
        )
        if FileDigest.of(file).sha256 != self.sha256:
            raise InputError(f"{self.location} has changed since the run began. Run again.")
        return {"rows": rows, "note": f"{rows:,} rows"}


class Split(Task):
    """Writes train, validation and test.parquet, and in_pool.npy.

    That is a mask over the rows of the train files, end to end, which is true for those in
    train.parquet. It lines up vectors, which are made file by file, with the pool.
    """

    kind: Literal["split"] = "split"
    stage: ClassVar[Stage] = "prepare"
    revision: ClassVar[int] = 1

    train: tuple[Ref, ...]
    validation: tuple[Ref, ...]
    test: tuple[Ref, ...]
    settings: SplitSettings

    def run(self, work: Work) -> Facts:
        given = {"validation": self.validation, "test": self.test}
        missing = [split for split, parts in given.items() if not parts]
        held = hold_out(_rows(work, self.train), missing, self.settings) if missing else {}
        in_pool = []
        with ExitStack() as stack:
            writers = {
                split: stack.enter_context(RowWriter(work.out / f"{split}.parquet"))
                for split in ("train", *given)
            }
            for position, row in enumerate(_rows(work, self.train)):
                split = next((name for name, mask in held.items() if mask[position]), "train")
                writers[split].add(row)
                in_pool.append(split == "train")
            for split, parts in given.items():
                for row in _rows(work, parts):
                    writers[split].add(row)
        np.save(work.out / "in_pool.npy", np.array(in_pool))
        rows = {split: writer.count for split, writer in writers.items()}
        return {"rows": rows, "note": self._note(rows, missing)}

    def _note(self, rows: dict[str, int], held_out: list[str]) -> str:
        counts = ", ".join(f"{count:,} {split}" for split, count in rows.items())
        if not held_out:
            return f"{counts} rows"
        column = self.settings.group_column
        by = f"the column {column!r}" if column else "a hash of the source"
        return f"{counts} rows; {' and '.join(held_out)} held out from train by {by}"


def _rows(work: Work, parts: Sequence[Ref]) -> Iterator[Row]:
    """The files' rows end to end. Ids are given anew, as a row may repeat in another file."""
    ids = RowIds()
    for part in parts:
        yield from map(ids.assign, read_rows(work.file(part, "rows.parquet")))
