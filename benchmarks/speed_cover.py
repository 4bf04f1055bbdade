"""Pick 1,000 of 15,000 real vectors, beside facility location in apricot and submodlib.

python benchmarks/speed_cover.py CORPORA_FOLDER

The vectors are the default encoder's, of the first 48 tokens of 5,000 sources from each of three
corpora. Coverage is the mean cosine of a row to its nearest pick.
"""

import sys
from pathlib import Path

import numpy as np
from measuring import measured, read_corpus, record

PICKS = 1_000


def real_vectors(folder):
    from sumsift.language.encoder import Encoder
    from sumsift.language.models import resolve_model
    from sumsift.selection.vectors import unit_rows

    files = (folder / name / "train.jsonl.gz" for name in ("samsum", "aeslc", "gigaword"))
    sources = [[row["source"]] for file in files for row in read_corpus(file)[:5000]]
    encoder = Encoder(resolve_model("sentence-transformers/all-MiniLM-L6-v2"))
    return unit_rows(encoder.vectors(sources, max_tokens=48).encoder)


def sumsift(vectors):
    from sumsift.selection.cover import cover

    return lambda: cover(vectors, np.arange(len(vectors)), PICKS)


def apricot(vectors):
    from apricot import FacilityLocationSelection

    def pick(rows, count):
        # Its own "cosine" squares the similarities, which is another objective.
        selector = FacilityLocationSelection(count, metric="precomputed", optimizer="lazy")
        return selector.fit((rows @ rows.T).clip(min=0).astype(float)).ranking

    pick(vectors[:100], 5)  # compiles
    return lambda: pick(vectors, PICKS)


def submodlib(vectors):
    from submodlib import FacilityLocationFunction

    def pick():
        similarity = (vectors @ vectors.T).clip(min=0)
        function = FacilityLocationFunction(len(vectors), "dense", False, sijs=similarity)
        return [row for row, _ in function.maximize(PICKS, "LazyGreedy", show_progress=False)]

    return pick


def compare(vectors):
    found = {}
    for tool in (sumsift, apricot, submodlib):
        cost, picks = measured(tool, vectors)
        coverage = float((vectors @ vectors[picks].T).max(axis=1).mean())
        found[tool.__name__] = {**cost, "coverage": round(coverage, 4)}
    record("speed", "cover", found)


if __name__ == "__main__":
    compare(real_vectors(Path(sys.argv[1])))
