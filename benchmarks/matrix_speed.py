"""How long `sumsift matrix` takes, start-up included, and its peak memory.

    python benchmarks/matrix_speed.py PDF_FOLDER [METHOD...]

Each first run starts with an empty cache. The models are already downloaded.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import pypdfium2 as pdfium
from aclsum import ACLSum
from measuring import record

ASPECTS = ["Approach", "Training data", "Features", "Baseline", "Evaluation", "Results"]
TYPED = [
    "Approach:description",
    "Results:description",
    "Training data:item",
    "Evaluation measure:item",
    "Architecture:choice=recurrent network,transformer,finite-state transducer,linear model",
    "Uses an ensemble:binary",
]
SETTINGS = {
    "answer": [],
    **{method: ["--method", method] for method in ("best", "greedy", "ilp", "ilp+", "global")},
    "vectors": ["--relevance", "vectors"],
    "trained vectors": ["--relevance", "vectors", "--vectors", "train"],
}
CHEAPEST_AND_DEAREST = ("greedy", "global")


def timed(papers, aspects, settings, cache):
    command = [sys.executable, "-m", "sumsift", "matrix", *papers, *SETTINGS[settings]]
    command += [*(f"--aspect={name}" for name in aspects), "--cache", cache]
    started = time.monotonic()
    child = subprocess.Popen([*command, "--out", cache / "matrix.json"])
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.monotonic() - started
    assert status == 0
    rows = json.loads((cache / "matrix.json").read_bytes())["papers"]
    assert [row["problem"] for row in rows] == [""] * len(papers)
    return {
        "seconds": round(seconds, 1),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "load_average": round(os.getloadavg()[0], 1),
        "peak_mb": usage.ru_maxrss >> 10,
    }


def book(pdfs, path, pages=300):
    """The papers end to end, and again from the first, until there are enough pages."""
    document = pdfium.PdfDocument.new()
    sources = cycle(map(pdfium.PdfDocument, pdfs))
    while len(document) < pages:
        source = next(sources)
        document.import_pages(source, list(range(min(len(source), pages - len(document)))))
    document.save(path)
    return path


def aclsum_papers(folder):
    for paper in (it for split in ("train", "val", "test") for it in ACLSum(split).documents):
        (file := folder / f"{paper.id}.json").write_text(json.dumps(paper.get_fulltext_parse()))
        yield file


def measure(pdfs, scratch, chosen):
    def fresh():
        return Path(tempfile.mkdtemp(dir=scratch))

    for name in chosen:
        cache, aspects = fresh(), TYPED if name == "answer" else ASPECTS
        yield f"20 PDFs, {name}", timed(pdfs[:20], aspects, name, cache)
        yield f"a seventh aspect, {name}", timed(pdfs[:20], [*aspects, "Errors"], name, cache)
    long, many = book(pdfs, scratch / "book.pdf"), list(aclsum_papers(scratch))
    for name in filter(chosen.__contains__, CHEAPEST_AND_DEAREST):
        yield f"300 pages, {name}", timed([long], ASPECTS, name, fresh())
        yield f"25 papers, {name}", timed(many[::10], ASPECTS, name, fresh())
        yield f"250 papers, {name}", timed(many, ASPECTS, name, fresh())


if __name__ == "__main__":
    pdfs = sorted(Path(sys.argv[1]).rglob("*.pdf"))
    with tempfile.TemporaryDirectory() as scratch:
        # Recording loads torch, and a child's peak memory starts from its parent's.
        results = dict(measure(pdfs, Path(scratch), sys.argv[2:] or list(SETTINGS)))
    for name, figures in results.items():
        record("matrix_speed", name, figures)
