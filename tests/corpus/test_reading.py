import gzip

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sumsift.corpus.reading import read_corpus
from sumsift.corpus.row_files import RowTable, read_rows, write_rows
from sumsift.corpus.settings import ReadSettings
from sumsift.errors import InputError
from tests.support import tiny


def read(path):
    return list(read_corpus(path, path.name, ReadSettings()))


def test_json_lines_gzip_and_parquet_give_the_same_rows(tmp_path):
    plain = tiny.write_jsonl(tmp_path / "a.jsonl", tiny.pairs(9))
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(plain.read_bytes()))
    pq.write_table(pa.Table.from_pylist(tiny.pairs(9)), tmp_path / "a.parquet")
    assert read(plain) == read(tmp_path / "a.jsonl.gz") == read(tmp_path / "a.parquet")
    assert [row.summary for row in read(plain)] == [pair["summary"] for pair in tiny.pairs(9)]


def test_ids_come_from_content_and_repeats_get_their_own(tmp_path):
    first, second = tiny.pairs(2)
    before = read(tiny.write_jsonl(tmp_path / "a.jsonl", [first]))
    after = read(tiny.write_jsonl(tmp_path / "b.jsonl", [second, first, first]))
    assert [row.id for row in after[1:]] == [before[0].id, f"{before[0].id}-2"]


def test_rows_come_back_from_parquet_in_order_and_by_position(tmp_path):
    rows = read(tiny.write_jsonl(tmp_path / "a.jsonl", tiny.pairs(2500)))
    assert write_rows(rows, tmp_path / "rows.parquet") == 2500
    assert list(read_rows(tmp_path / "rows.parquet")) == rows
    table = RowTable(tmp_path / "rows.parquet", tmp_path)
    assert table.take([2499, 0, 1024]) == [rows[2499], rows[0], rows[1024]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"source": "a", "summary": "b"}\n{"source": ', "line 2"),
        ('{"body": "a", "gist": "b"}', "columns are body, gist"),
        ("", "holds no rows"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, message):
    (tmp_path / "a.jsonl").write_text(content)
    with pytest.raises(InputError, match=message):
        read(tmp_path / "a.jsonl")
