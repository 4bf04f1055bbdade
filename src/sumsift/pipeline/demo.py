"""The demo: a small real job and a matrix, from papers that come with the `aclsum` package."""

import json
import os
from importlib import resources
from pathlib import Path

from aclsum import ACLSum

from sumsift.matrix.aspects import Aspect
from sumsift.paths import StrPath
from sumsift.pipeline.job import Job
from sumsift.pipeline.job_file import load_job
from sumsift.pipeline.matrix.job import MatrixJob, MatrixSection
from sumsift.store.locations import anchored, open_folder

_SPLITS = {"train": "train", "validation": "val", "test": "test"}
_ASPECTS = (
    Aspect(name="Approach", description="The method that the paper proposes"),
    Aspect(name="Data", description="The dataset or corpus used in the experiments"),
    Aspect(
        name="Result", description="What the results show, and whether it outperforms baselines"
    ),
)


def demo_job(store: StrPath = "sumsift-store") -> Job:
    """Write the demo's corpus into the store, and give the job that reads it."""
    location = anchored(os.fspath(store), Path.cwd())
    folder = open_folder(location)
    folder.check()
    settings = {"store": location}
    for split, their_name in _SPLITS.items():
        folder.create(f"demo/{split}.jsonl", _pairs(their_name))
        settings[f"corpus.{split}"] = folder.uri(f"demo/{split}.jsonl")
    overrides = [
        f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in settings.items()
    ]
    with resources.as_file(resources.files("sumsift.pipeline") / "demo.yaml") as path:
        job = load_job(path, overrides)
    assert isinstance(job, Job)
    return job


def demo_matrix_job(store: StrPath = "sumsift-store") -> MatrixJob:
    """Write a few papers on one subject into the store, and give the job that compares them."""
    location = anchored(os.fspath(store), Path.cwd())
    folder = open_folder(location)
    folder.check()
    papers = [paper for split in _SPLITS.values() for paper in ACLSum(split).documents]
    chosen = [paper for paper in papers if "summar" in paper.title.lower()]
    for paper in chosen:
        fields = {**paper.get_fulltext_parse(), "url": f"https://aclanthology.org/{paper.id}"}
        folder.create(f"demo/papers/{paper.id}.json", json.dumps(fields).encode())
    # So few papers are read sooner than Ray starts.
    section = MatrixSection(papers=(folder.uri("demo/papers"),), aspects=_ASPECTS, workers=0)
    return MatrixJob(name="demo-matrix", store=location, matrix=section)


def _pairs(split: str) -> bytes:
    """For each paper and aspect, the supporting sentences and the summary written from them."""
    rows = (
        {"id": f"{paper.id}-{aspect}", "source": " ".join(sentences), "summary": summary}
        for paper in ACLSum(split).documents
        for aspect, summary in paper.summaries.items()
        if (sentences := paper.get_all_highlighted_sentences(aspect))
    )
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()
