"""Where `select` puts the subset, and beside it the table of decisions."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from sumsift.corpus.formats.names import stem_of
from sumsift.corpus.listings import write_listing
from sumsift.corpus.records import CorpusFile, Record
from sumsift.corpus.writing.outputs import output_names, write_records
from sumsift.errors import InputError
from sumsift.store.locations import is_remote, split_location


class Destination:
    """Whatever can be wrong with it is found when it is made, before the long work."""

    def __init__(self, out: str, inputs: Sequence[CorpusFile], *, from_pair: bool) -> None:
        self._names = [*output_names(out, from_pair=from_pair), f"{stem_of(out)}.decisions.csv"]
        self._folder, _ = split_location(out)
        self._folder.check()
        self.subset, *_, self.decisions = targets = list(map(self._folder.uri, self._names))
        sides = [side for file in inputs for side in (file, file.mate) if side]
        for target in targets:
            on_disk = not is_remote(target) and Path(target).exists()
            if on_disk and not Path(target).is_file():
                raise InputError(f"{target} is there already, and is no file. Give another --out.")
            if any(
                target == side.name or (on_disk and side.path.samefile(target)) for side in sides
            ):
                raise InputError(
                    f"{target} is an input, and is never overwritten. Give another --out."
                )

    def write(self, records: Sequence[Record], decisions: pa.Table, scratch: Path) -> None:
        """All is written elsewhere first, and each file then takes its place in one step."""
        (drafts := scratch / "out").mkdir()
        write_records(records, drafts / self._names[0])
        rows = (row.values() for batch in decisions.to_batches(4096) for row in batch.to_pylist())
        write_listing(drafts / self._names[-1], decisions.column_names, rows)
        for name in reversed(self._names):  # so whoever sees the subset finds the rest
            self._folder.upload(drafts / name, name)
