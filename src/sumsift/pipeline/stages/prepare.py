"""prepare: read each file into rows, then split them into train, validation and test."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import compress
from typing import ClassVar, Literal

import numpy as np

from sumsift.corpus.formats.detection import read_records
from sumsift.corpus.formats.names import base_name
from sumsift.corpus.holdout import hold_out
from sumsift.corpus.layout import SplitName
from sumsift.corpus.listings import write_listing
from sumsift.corpus.reading import Reading, skipped_lines
from sumsift.corpus.row_files import RowWriter, read_rows, write_rows
from sumsift.corpus.rows import Row, RowIds
from sumsift.corpus.settings import ReadSettings, SplitSettings
from sumsift.corpus.statistics import Statistics
from sumsift.corpus.wording import counted
from sumsift.corpus.words import fingerprint
from sumsift.errors import InputError
from sumsift.pipeline.corpus_files import CorpusFiles, local_paths
from sumsift.pipeline.task import Facts, Ref, Stage, Task
from sumsift.pipeline.work import Work
from sumsift.settings import Unkeyed
from sumsift.store.digests import joint_digest


class Read(Task):
    """Writes rows.parquet, and skipped.csv with the place and the fault of each row left out."""

    kind: Literal["read"] = "read"
    stage: ClassVar[Stage] = "prepare"
    revision: ClassVar[int] = 2

    location: Unkeyed[str]
    split: Unkeyed[SplitName]
    """Which files are meant, if the location is a folder that has splits."""
    sha256: str
    settings: ReadSettings

    @property
    def title(self) -> str:
        return f"read {base_name(self.location)}"

    def run(self, work: Work) -> Facts:
        found = CorpusFiles.find(self.location, self.split)
        files = found.fetch(work.scratch)
        records = (read_records(file, self.settings) for file in files)
        reading = Reading(found.name, records, self.settings)
        rows = write_rows(reading.rows(), work.out / "rows.parquet")
        if joint_digest([entry.path for entry in found.entries], local_paths(files)) != self.sha256:
            raise InputError(f"{found.name} has changed since the run began. Run again.")
        note = counted(rows, "row")
        if skipped := reading.skipped:
            lines = ((base_name(each.file), each.place, each.reason) for each in skipped)
            write_listing(work.out / "skipped.csv", ("file", "place", "reason"), lines)
            note += f"; {len(skipped):,} left out, as skipped.csv lists\n{skipped_lines(skipped)}"
        return {"rows": rows, "skipped_rows": len(skipped), "note": note}


class Split(Task):
    """Writes train, validation and test.parquet, and in_pool.npy.

    That is a mask over the rows of the train files, end to end, which is true for those in
    train.parquet. It lines up vectors, which are made file by file, with the pool.
    """

    kind: Literal["split"] = "split"
    stage: ClassVar[Stage] = "prepare"
    revision: ClassVar[int] = 2

    train: tuple[Ref, ...]
    validation: tuple[Ref, ...]
    test: tuple[Ref, ...]
    settings: SplitSettings

    def run(self, work: Work) -> Facts:
        given = {"validation": self.validation, "test": self.test}
        missing = [split for split, parts in given.items() if not parts]
        held = hold_out(_rows(work, self.train), missing, self.settings) if missing else {}
        test = (
            _rows(work, self.test) if self.test else compress(_rows(work, self.train), held["test"])
        )
        tested = {fingerprint(row.source) for row in test}
        in_pool, leaks, statistics = [], 0, Statistics()
        with ExitStack() as stack:
            writers = {
                split: stack.enter_context(RowWriter(work.out / f"{split}.parquet"))
                for split in ("train", *given)
            }
            for position, row in enumerate(_identified(work, self.train)):
                split = next((name for name, mask in held.items() if mask[position]), "train")
                leaked = split == "train" and fingerprint(row.source) in tested
                leaks += leaked
                kept = self.settings.keep_leaks or not leaked
                in_pool.append(kept and split == "train")
                if kept:
                    writers[split].add(row)
                if in_pool[-1]:
                    statistics.add(row)
            for split, parts in given.items():
                for row in _identified(work, parts):
                    writers[split].add(row)
        if not any(in_pool):
            raise InputError(
                "Every row of corpus.train is also in corpus.test, which leaves none to train on. "
                "Give another test set, or set corpus.keep_leaks to true."
            )
        np.save(work.out / "in_pool.npy", np.array(in_pool))
        rows = {split: writer.count for split, writer in writers.items()}
        parts = (*self.train, *self.validation, *self.test)
        skipped = sum(work.artifact(part).facts["skipped_rows"] for part in parts)
        return {
            "rows": rows,
            "leaked_rows": 0 if self.settings.keep_leaks else leaks,
            "skipped_rows": skipped,
            "statistics": statistics.figures(),
            "note": self._note(rows, missing, leaks, skipped),
        }

    def _note(self, rows: dict[str, int], held_out: list[str], leaks: int, skipped: int) -> str:
        clauses = [", ".join(f"{count:,} {split}" for split, count in rows.items()) + " rows"]
        if held_out:
            column = self.settings.group_column
            by = f"the column {column!r}" if column else "a hash of the source"
            clauses.append(f"{' and '.join(held_out)} held out from train by {by}")
        if leaks:
            fate = "kept in" if self.settings.keep_leaks else "left out of"
            clauses.append(
                f"{counted(leaks, 'leaked row')} (the source is also in test) {fate} train"
            )
        else:
            clauses.append("no test row leaked into train")
        if skipped:
            clauses.append(f"{counted(skipped, 'empty or broken row')} left out")
        return "; ".join(clauses)


def _rows(work: Work, parts: Sequence[Ref]) -> Iterator[Row]:
    """The files' rows end to end."""
    for part in parts:
        yield from read_rows(work.file(part, "rows.parquet"))


def _identified(work: Work, parts: Sequence[Ref]) -> Iterator[Row]:
    """With ids given anew, as a row may repeat in another file."""
    return map(RowIds().assign, _rows(work, parts))
