"""Which input rows may be chosen, and what became of each."""

from collections.abc import Iterator
from itertools import chain, compress

import numpy as np
import pyarrow as pa

from sumsift.corpus.columns import plain_name
from sumsift.corpus.formats.names import base_name
from sumsift.corpus.reading import Skipped
from sumsift.corpus.records import Record
from sumsift.corpus.rows import Row
from sumsift.corpus.words import fingerprint
from sumsift.errors import InputError
from sumsift.pipeline.one_shot.inputs import OpenCorpus
from sumsift.selection.choice import Choice


class Pool:
    """The rows that are neither broken nor in the test set. Their texts are not held."""

    def __init__(self, corpus: OpenCorpus, test: OpenCorpus | None) -> None:
        self._corpus = corpus
        self._places: list[tuple[str, str, str | None]] = []
        self._barred: dict[int, str] = {}
        tested = {fingerprint(row.source) for row in test.read().rows()} if test else set()
        self.reading = corpus.read()
        for position, (record, outcome) in enumerate(self.reading.entries()):
            self._places.append((record.file, record.place, _own_id(record)))
            if isinstance(outcome, Skipped):
                self._barred[position] = f"skipped: {outcome.reason}"
            elif tested and fingerprint(outcome.source) in tested:
                self._barred[position] = "leaked: its source is also in the test set"
        self.mask = np.ones(len(self._places), dtype=bool)
        """Over the input rows."""
        self.mask[list(self._barred)] = False
        self.size = int(self.mask.sum())
        self.leaked_rows = len(self._barred) - len(self.reading.skipped)
        if not self.size:
            raise InputError(f"Every row of {corpus.name} is in the test set. Give another --test.")

    def rows(self) -> Iterator[Row]:
        outcomes = (entry.outcome for entry in self._corpus.read().entries())
        return (row for row in compress(outcomes, self.mask) if isinstance(row, Row))

    def records(self, positions: list[int]) -> list[Record]:
        wanted = set(positions)
        records = enumerate(chain.from_iterable(self._corpus.records_by_file()))
        found = {position: record for position, record in records if position in wanted}
        now = {at: (each.file, each.place, _own_id(each)) for at, each in found.items()}
        if now != {position: self._places[position] for position in positions}:
            raise InputError(f"{self._corpus.name} changed while it was read. Run again.")
        return list(found.values())

    def decisions(self, choice: Choice) -> pa.Table:
        """A row for each input row, in order."""
        in_pool = np.cumsum(self.mask) - 1
        kept = np.isin(in_pool, choice.positions) & self.mask
        files, places, ids = zip(*self._places, strict=True)
        short = {file: base_name(file) for file in set(files)}
        if len(set(short.values())) == len(short):
            files = tuple(map(short.__getitem__, files))
        reasons = [
            self._barred.get(position, reason)
            for position, reason in enumerate(choice.reasons[in_pool])
        ]
        details = {
            name: pa.array(values[in_pool], mask=~self.mask, from_pandas=True)
            for name, values in choice.details.items()
        }
        return pa.table(
            {
                "row": np.arange(len(kept)),
                **({"id": ids} if any(ids) else {}),
                "kept": kept,
                "reason": reasons,
                **details,
                "file": files,
                "place": places,
            }
        )


def _own_id(record: Record) -> str | None:
    value = next((each for name, each in record.values.items() if plain_name(name) == "id"), None)
    return None if value is None else str(value).encode(errors="replace").decode()
