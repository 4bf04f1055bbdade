"""Writes the store that every later release must open. Run it when a format's version rises.

python -m tests.releases.write_store NAME
"""

import os
import sys
import tarfile
from pathlib import Path

import yaml

import sumsift
from tests.support import tiny
from tests.support.papers import PARSER, TAGGER, write_json

# Plans hold absolute paths, so this is one that says nothing of anybody's machine.
FOLDER = Path("/tmp/sumsift-release")


def write_corpus_run():
    bart = tiny.save_bart(FOLDER / "bart")
    job = yaml.safe_load(tiny.write_job(FOLDER, bart, bart).read_text())
    tiny.write_jsonl(FOLDER / "train.jsonl", tiny.pairs(30))
    job["represent"] = {"model": "pointer-generator", "size": "tiny", "epochs": 1}
    job["select"]["methods"] = ["sift", "cluster"]
    job["select"]["encoder"] = str(bart)
    job["evaluate"] = {"metrics": ["rouge"], "beams": 1, "max_tokens": 8, "limit": 4}
    (FOLDER / "job.yaml").write_text(yaml.safe_dump(job, sort_keys=False))
    sumsift.run(sumsift.load_job(FOLDER / "job.yaml"))


def write_matrix_run():
    write_json(FOLDER / "papers/tagger.json", TAGGER, "A Tagger")
    write_json(FOLDER / "papers/parser.json", PARSER, "A Parser")
    matrix = {"papers": "papers", "aspects": ["Approach", "Data:item"], "workers": 0}
    job = {"store": "store", "matrix": matrix | {"formats": ["json", "csv", "xlsx"]}}
    (FOLDER / "review.yaml").write_text(yaml.safe_dump(job))
    sumsift.run(sumsift.load_job(FOLDER / "review.yaml"))


if __name__ == "__main__":
    FOLDER.mkdir()
    write_corpus_run()
    write_matrix_run()
    with tarfile.open(Path(__file__).with_name(f"{sys.argv[1]}.tar.xz"), "w:xz") as archive:
        archive.add(FOLDER, os.curdir)
