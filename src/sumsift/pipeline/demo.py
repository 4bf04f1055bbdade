"""The demo: a small real job on pairs that come with the `aclsum` package."""

import json
import os
from importlib import resources
from pathlib import Path

from aclsum import ACLSum

from sumsift.pipeline.job import Job
from sumsift.pipeline.job_file import load_job
from sumsift.store.locations import anchored, open_folder

_SPLITS = {"train": "train", "validation": "val", "test": "test"}


def demo_job(store: str | os.PathLike[str] = "sumsift-store") -> Job:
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
        return load_job(path, overrides)


def _pairs(split: str) -> bytes:
    """For each paper and aspect, the supporting sentences and the summary written from them."""
    rows = (
        {"id": f"{paper.id}-{aspect}", "source": " ".join(sentences), "summary": summary}
        for paper in ACLSum(split).documents
        for aspect, summary in paper.summaries.items()
        if (sentences := paper.get_all_highlighted_sentences(aspect))
    )
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()
