"""What the benchmarks share: timing work in a fresh process, reading corpora, keeping results."""

import gzip
import json
import multiprocessing
import os
import platform
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

RESULTS = Path(__file__).parent / "results"

Work = Callable[[], Any]


def measured(prepare: Callable[..., Work], *arguments: Any) -> tuple[dict[str, float], Any]:
    """The cost and the result of the work that `prepare` returns. Imports and loading go untimed,
    but count towards the peak memory, as do the pages of a mapped file."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure, prepare, *arguments).result()


def _measure(prepare: Callable[..., Work], *arguments: Any) -> tuple[dict[str, float], Any]:
    work = prepare(*arguments)
    started, cpu_started = time.perf_counter(), time.process_time()
    result = work()
    cost = {
        "seconds": round(time.perf_counter() - started, 2),
        "cpu_seconds": round(time.process_time() - cpu_started, 2),
        # Unlike getrusage, this leaves out what the parent held.
        "peak_mb": int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1000,
    }
    return cost, result


def read_corpus(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path) as lines:
        return [json.loads(line) for line in lines]


def record(benchmark: str, name: str, found: dict[str, Any]) -> None:
    """Keeps `found` under `name` in the benchmark's file, beside what is there."""
    file = RESULTS / f"{benchmark}.json"
    known = json.loads(file.read_text()) if file.exists() else {}
    known[name] = {"machine": _machine(), **found}
    file.write_text(json.dumps(known, indent=1, sort_keys=True) + "\n")
    print(name, json.dumps(found), flush=True)


def _machine() -> str:
    import torch

    bf16 = "with" if torch.cpu.get_capabilities().get("avx512_bf16") else "no"
    gpu = torch.cuda.get_device_name() if torch.cuda.is_available() else "no GPU"
    return f"{platform.machine()}, {os.cpu_count()} cores, {bf16} bf16, {gpu}"
