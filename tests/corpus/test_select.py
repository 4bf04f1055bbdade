import csv
import datetime
import decimal
import json
import subprocess
import sys
from collections import Counter

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sumsift.corpus.row_files import read_rows
from sumsift.errors import InputError
from sumsift.pipeline.one_shot.methods import METHODS
from sumsift.pipeline.one_shot.selection import select
from tests.corpus.support import read, save
from tests.support import tiny
from tests.support.runs import run_here

ROWS = tiny.pairs(60)
TOPICS = [list(tiny.TOPICS).index(row["topic"]) for row in ROWS]
VECTORS = np.eye(8)[TOPICS] + np.random.default_rng(0).normal(0, 0.05, (60, 8))


def table_in(path):
    with open(path, encoding="utf-8", newline="") as file:  # noqa: PTH123
        return list(csv.DictReader(file))


def loaded_by(script):
    script = f"import sys\n{script}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_the_subset_has_its_rows_as_they_were_and_every_row_a_decision(tmp_path):
    rows = [
        row | {"id": f"{n:03}", "source": f" {row['source']}\r\n"} for n, row in enumerate(ROWS)
    ]
    rows[4]["summary"] = ""
    file = save(tmp_path / "a.csv", rows, "utf-16")
    out = tmp_path / "new/subset.csv"
    chosen = select(file, 12, out=out, method="cluster", vectors=VECTORS, test=[ROWS[9]])
    subset, decisions = (
        table_in(chosen.subset_file),
        table_in(tmp_path / "new/subset.decisions.csv"),
    )
    assert subset == chosen.subset == [rows[position] for position in chosen.positions]
    assert set(Counter(row["topic"] for row in subset).values()) == {4}
    assert [each["id"] for each in decisions] == [row["id"] for row in rows]
    assert [int(each["row"]) for each in decisions if each["kept"] == "True"] == chosen.positions
    assert (decisions[4]["reason"], decisions[4]["place"]) == (
        "skipped: 'summary' is empty",
        "line 10",
    )
    assert decisions[9]["reason"].startswith("leaked")
    assert decisions[chosen.positions[0]]["reason"].startswith("among the 4 of cluster")
    # Each vector has stayed with its row, past the two that were left out.
    pooled = {
        (each["cluster"], topic)
        for each, topic in zip(decisions, TOPICS, strict=True)
        if each["cluster"]
    }
    assert len(pooled) == 3


def test_a_seed_decides_the_subset():
    first, again, other = (
        select(ROWS, "25%", method="random", seed=n).positions for n in (1, 1, 2)
    )
    assert len(first) == 15
    assert first == again != other


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_corpus_of_very_few_rows(count):
    assert len(select(ROWS[:count], "5%", vectors=VECTORS[:count]).subset) == 1


def test_it_picks_the_rows_that_a_job_picks(job_file, tiny_bart, tmp_path):
    in_job = run_here(job_file, "cluster.k=3", f"select.methods={[*METHODS]}", until="select")
    for method in METHODS:
        subset = in_job[f"select {method}/13/seed1"].fetch("subset.parquet", tmp_path)
        chosen = select(tmp_path / "train.jsonl", 13, method=method, model=str(tiny_bart), k=3)
        assert [row["id"] for row in chosen.subset] == [
            row.columns["id"] for row in read_rows(subset)
        ]


def test_a_table_in_memory_comes_back_as_its_own_kind():
    from datasets import Dataset

    def subset(table):
        return select(table, 9, vectors=VECTORS).subset

    rows = subset(ROWS)
    assert all(any(row is given for given in ROWS) for row in rows)
    assert subset(pa.Table.from_pylist(ROWS)).to_pylist() == rows
    chosen = select(pd.DataFrame(ROWS).set_index("id"), 9, vectors=VECTORS)
    assert chosen.subset.reset_index().to_dict("records") == rows
    assert chosen.decisions["id"].to_pylist() == [row["id"] for row in ROWS]
    reordered = Dataset.from_list(ROWS[::-1]).select(range(59, -1, -1))
    assert subset(reordered).to_list() == rows


def test_a_data_frames_gaps_and_arrays(tmp_path):
    frame = pd.DataFrame({"text": [np.array(["a", "b"]), None], "summary": "s", "n": [np.nan, 1]})
    chosen = select(frame, 1, method="random", out=tmp_path / "a.jsonl", max_skipped=0.5)
    assert json.loads((tmp_path / "a.jsonl").read_text()) == {
        "text": ["a", "b"],
        "summary": "s",
        "n": None,
    }
    assert [each.place for each in chosen.skipped] == ["row 2"]


def test_parquet_keeps_its_types(tmp_path):
    table = pa.table(
        {
            "text": pa.array(["a", "b"], pa.large_string()),
            "summary": pa.array(["c", "c"]).dictionary_encode(),
            "count": pa.array([1, None], pa.int16()),
            "price": [decimal.Decimal("1.50"), None],
            "when": pa.array([1, 2], pa.timestamp("ns", "UTC")),
            "more": [{"tags": [b"\xff"]}, None],
        }
    )
    pq.write_table(table, tmp_path / "a.parquet")
    for name in ("b.parquet", "b.jsonl", "b.xlsx", "b.csv", "b.arrow"):
        select(tmp_path / "a.parquet", 2, method="random", out=tmp_path / name)
        assert len(read(tmp_path / name)) == 2
    assert pq.read_table(tmp_path / "b.parquet") == pq.read_table(tmp_path / "a.parquet")


def test_json_with_uneven_keys_and_types_loses_nothing_in_parquet(tmp_path):
    rows = [
        {"text": "a", "summary": "b", "id": 1},
        {"id": "x", "text": "c", "summary": "d", "n": 2},
    ]
    select(rows, 2, method="random", out=tmp_path / "a.parquet")
    assert pq.read_table(tmp_path / "a.parquet").to_pylist() == [
        rows[0] | {"id": "1", "n": None},
        rows[1],
    ]


def test_a_pair_is_written_as_a_pair(tmp_path):
    save(tmp_path / "a.tgt", "– x\n– y\n")
    select(save(tmp_path / "a.src", "a ||||| b\nc\n"), 2, method="random", out=tmp_path / "b.src")
    for side in ("src", "tgt"):
        assert (tmp_path / f"b.{side}").read_bytes() == (tmp_path / f"a.{side}").read_bytes()


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    day = datetime.datetime(2024, 1, 31)
    row = {"id": "=1+1", "text": "=SUM(A1)", "summary": "007", "=n": 2**60, "day": day, "e": "#N/A"}
    chosen = select([row], 1, method="random", out=tmp_path / "a.xlsx")
    header, cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active.rows
    assert [cell.value for cell in cells] == ["=1+1", "=SUM(A1)", "007", str(2**60), day, "#N/A"]
    assert {cell.data_type for cell in header + cells} == {"s", "d"}
    assert table_in(chosen.decisions_file)[0]["id"] == "'=1+1"


def test_a_text_too_long_for_a_cell_is_refused_and_not_cut(tmp_path):
    with pytest.raises(InputError, match=r"row 1 has a text of 40,000 characters"):
        select(
            [{"text": "a" * 40_000, "summary": "b"}], 1, method="random", out=tmp_path / "a.xlsx"
        )
    assert not list(tmp_path.iterdir())


def spoiled(value):
    return np.where(np.arange(60)[:, None] == 17, value, VECTORS)


@pytest.mark.parametrize(
    ("vectors", "message"),
    [
        (VECTORS[:59], r"has 59 rows, but the list has 60"),
        (spoiled(np.nan), "NaN in row 17"),
        (spoiled(1e300), "infinite value in row 17"),
        (VECTORS[:, 0], r"shape \(60,\)"),
        (np.array([{}] * 60), "no whole array"),
    ],
)
def test_bad_vectors_are_refused_by_name(tmp_path, vectors, message):
    np.save(tmp_path / "mine.npy", vectors)
    with pytest.raises(InputError, match=rf"--vectors: .*mine\.npy.*{message}"):
        select(ROWS, 5, vectors=tmp_path / "mine.npy")


@pytest.mark.parametrize(
    "out", ["a.csv", "link.csv", "hard.csv", "other/../a.csv", "test.csv", "b.jsonl"]
)
def test_no_input_is_ever_overwritten(tmp_path, out):
    inputs = [save(tmp_path / name, ROWS) for name in ("a.csv", "b.decisions.csv")]
    test = save(tmp_path / "test.csv", ROWS[:1])
    (tmp_path / "other").mkdir()
    (tmp_path / "link.csv").symlink_to(inputs[0])
    (tmp_path / "hard.csv").hardlink_to(inputs[0])
    with pytest.raises(InputError, match="never overwritten"):
        select(inputs, 5, method="random", test=test, out=tmp_path / out)
    assert [len(read(file)) for file in (*inputs, test)] == [60, 60, 1]


def test_an_interrupted_write_leaves_the_earlier_files_whole(tmp_path, monkeypatch):
    select(ROWS, 5, method="random", out=tmp_path / "a.jsonl")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}

    def half_a_copy(source, target, *_):
        target.write(source.read(100))
        raise KeyboardInterrupt

    monkeypatch.setattr("shutil.copyfileobj", half_a_copy)
    with pytest.raises(KeyboardInterrupt):
        select(ROWS, 50, method="random", out=tmp_path / "a.jsonl")
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_the_subset_may_go_to_s3_but_not_onto_its_input(bucket):
    select(ROWS, 20, method="random", out=f"{bucket}/a.parquet")
    assert len(read(f"{bucket}/a.parquet")) == 20
    with pytest.raises(InputError, match="never overwritten"):
        select(f"{bucket}/*.parquet", 5, method="random", out=f"{bucket}/a.parquet")


@pytest.mark.slow
def test_on_macos_faiss_stays_out_of_the_process_and_the_rows_are_the_same(tmp_path):
    np.save(tmp_path / "v.npy", VECTORS)
    file = save(tmp_path / "a.csv", ROWS)
    loaded = loaded_by(
        "from sumsift.pipeline.one_shot import clusters, inspection, selection\n"
        "clusters.APART = True\n"
        f"inspection.inspect({str(file)!r})\n"
        f"selection.select({str(file)!r}, 9, vectors={str(tmp_path / 'v.npy')!r}, "
        f"out={str(tmp_path / 'b.csv')!r})"
    )
    assert not {"faiss", "torch", "transformers", "ray"} & loaded
    assert table_in(tmp_path / "b.csv") == select(ROWS, 9, vectors=VECTORS).subset
