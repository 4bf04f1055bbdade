"""Time and peak memory of the prepare stage on generated news-length rows, at two sizes.

    python benchmarks/prepare_scale.py [--rows 300000] [--format jsonl]

Each size is one `sumsift run --until prepare` into an empty store: hashing the input, reading it,
holding out validation and test, looking for leaks and computing the statistics.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from measuring import record

JOB = """
store: store
corpus: {{train: {corpus}}}
select: {{methods: [random]}}
evaluate: {{metrics: [rouge]}}
"""


def news_rows(count):
    """About 4 kB each, from a large stock of sentences. Most have curly quotes, as news has."""
    random = np.random.default_rng(0)
    letters = np.array(list("etaoinshrdlucmfwyp"))
    words = np.array(
        ["".join(random.choice(letters, random.integers(2, 8))) for _ in range(30_000)]
    )
    weights = 1 / np.arange(1, len(words) + 1)
    drawn = random.choice(words, (100_000, 20), p=weights / weights.sum()).tolist()
    sentences = [f"{' '.join(each).capitalize()}." for each in drawn]
    sentences[::20] = [f"“{each}”" for each in sentences[::20]]
    for number in range(count):
        picked = [
            sentences[n] for n in random.integers(len(sentences), size=random.integers(15, 60))
        ]
        yield {
            "id": str(number),
            "article": " ".join(picked[3:]),
            "highlights": "\n".join(picked[:3]),
        }


def write_corpus(folder, kind, count):
    path, rows = folder / f"corpus.{kind}", news_rows(count)
    if kind == "story":
        path = folder / "stories"
        path.mkdir()
        for row in rows:
            story = "\n\n@highlight\n\n".join([row["article"], *row["highlights"].split("\n")])
            (path / f"{row['id']}.story").write_text(story, encoding="utf-8")
    elif kind == "parquet":  # as one row group, which is what pandas writes
        pq.write_table(pa.Table.from_pylist(list(rows)), path, row_group_size=count)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            if kind == "csv":
                csv.writer(file).writerow(["id", "article", "highlights"])
                csv.writer(file).writerows(row.values() for row in rows)
            else:
                file.writelines(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)
    return path


def measure(kind, count):
    with tempfile.TemporaryDirectory() as scratch:
        # In a process of its own: a child's peak memory counts what its parent held at the fork.
        with ProcessPoolExecutor(1) as pool:
            corpus = pool.submit(write_corpus, Path(scratch), kind, count).result()
        size = sum(file.stat().st_size for file in [corpus, *corpus.glob("*")] if file.is_file())
        job = Path(scratch, "job.yaml")
        job.write_text(JOB.format(corpus=corpus.name))
        load, started = os.getloadavg()[0], time.monotonic()
        command = [sys.executable, "-m", "sumsift", "run", str(job), "--until", "prepare"]
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        seconds = time.monotonic() - started
        if status:
            sys.exit(f"The run of {count:,} rows failed.")
    return {
        "rows": count,
        "input_mb": round(size / 1e6),
        "seconds": round(seconds, 1),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "peak_memory_mb": round(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6),
        "load_before": round(load, 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=300_000, help="The larger size.")
    parser.add_argument("--format", choices=["jsonl", "csv", "parquet", "story"], default="jsonl")
    options = parser.parse_args()
    small, large = (measure(options.format, rows) for rows in (options.rows // 10, options.rows))
    result = {
        "runs": [small, large],
        "time_ratio": round(large["seconds"] / small["seconds"], 1),
        "cpu_time_ratio": round(large["cpu_seconds"] / small["cpu_seconds"], 1),
    }
    record("prepare_scale", options.format, result)


if __name__ == "__main__":
    main()
