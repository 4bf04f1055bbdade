"""Parquet, and Arrow as `datasets` and Feather save it."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.parquet as pq

from sumsift.corpus.formats.unpacking import CHUNK_BYTES, damaged
from sumsift.corpus.limits import check_expansion
from sumsift.corpus.records import CorpusFile, Record
from sumsift.errors import InputError

# Few, as one stored value may stand in every row.
_BATCH_ROWS = 64


def read_parquet(file: CorpusFile) -> Iterator[Record]:
    return batch_records(_bounded(file, _parquet_batches(file)), file.name)


def read_arrow(file: CorpusFile) -> Iterator[Record]:
    return batch_records(_bounded(file, _arrow_batches(file)), file.name)


def batch_records(batches: Iterable[pa.RecordBatch], name: str) -> Iterator[Record]:
    number = 0
    for batch in batches:
        schema = batch.schema
        if len(set(schema.names)) < len(schema.names):
            raise InputError(f"{name} has two columns of one name. Rename one.")
        for start in range(0, len(batch), _BATCH_ROWS):
            try:
                rows = batch.slice(start, _BATCH_ROWS).to_pylist()
            except (ValueError, OverflowError) as error:
                raise damaged(name, error) from error
            for values in rows:
                number += 1
                yield Record(name, f"row {number}", values, schema=schema)


def _parquet_batches(file: CorpusFile) -> Iterator[pa.RecordBatch]:
    # With a buffer it reads page by page, even where a whole corpus is one row group.
    with pq.ParquetFile(file.path, buffer_size=CHUNK_BYTES, pre_buffer=False) as table:
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        stated = sum(group.total_byte_size for group in groups)
        check_expansion(file.name, file.path.stat().st_size, stated)
        yield from table.iter_batches(_BATCH_ROWS, use_threads=False)


def _arrow_batches(file: CorpusFile) -> Iterator[pa.RecordBatch]:
    with pa.OSFile(str(file.path)) as data:
        indexed = data.read(6) == b"ARROW1"
        data.seek(0)
        if indexed:
            reader = pa.ipc.open_file(data)
            yield from map(reader.get_batch, range(reader.num_record_batches))
        else:
            yield from pa.ipc.open_stream(data)


def _bounded(file: CorpusFile, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    packed, unpacked = file.path.stat().st_size, 0
    try:
        for batch in batches:
            unpacked += batch.nbytes
            check_expansion(file.name, packed, unpacked)
            batch.validate(full=True)  # Arrow trusts a file's offsets, and would crash on bad ones
            yield batch
    except (OSError, pa.ArrowException) as error:
        raise damaged(file.name, error) from error
