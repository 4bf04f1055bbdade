"""The synthesis-matrix paper's two comparisons: relevance by expansion, and selection methods.

    python benchmarks/matrix_methods.py GOLD_FOLDER

GOLD_FOLDER holds <source>/<matrix>/gold.json beside papers/. The other set comes with `aclsum`.
As in the paper, an aspect is its bare header, and word2vec is trained on Anthology papers.
"""

import json
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from aclsum import ACLSum
from measuring import record

import sumsift
from sumsift.language.models import resolve_model
from sumsift.matrix import actions, vectors
from sumsift.matrix.evaluation import score_cells, summed
from sumsift.matrix.extraction import Extractor
from sumsift.papers.cache import Cache

PAPERS_A_MATRIX = 25
RESAMPLES = 2000

A = {"relevance": "tfidf", "expansion": "cooccur+"}
B = {"relevance": "vectors", "expansion": "none"}
METHODS = ("best", "greedy", "ilp", "ilp+", "global")
SYSTEMS = {
    **{
        f"{relevance} {expansion}": {
            "relevance": relevance,
            "expansion": expansion,
            "method": "best",
        }
        for relevance in ("tfidf", "vectors")
        for expansion in ("none", "cooccur", "cooccur+")
    },
    **{f"A {method}": {**A, "method": method} for method in METHODS},
    **{f"B {method}": {**B, "method": method} for method in METHODS},
    "A ilp, plain knapsack": {**A, "method": "ilp", "weigh_by_length": False},
    "B ilp, plain knapsack": {**B, "method": "ilp", "weigh_by_length": False},
    "B best, pretrained": {**B, "method": "best"},
    "A ilp+, pretrained": {**A, "method": "ilp+"},
    "A global, pretrained": {**A, "method": "global"},
}
DIFFERENCES = [
    ("tfidf cooccur", "tfidf none"),
    ("tfidf cooccur+", "tfidf none"),
    ("vectors cooccur", "vectors none"),
    ("vectors cooccur+", "vectors none"),
    ("vectors none", "tfidf cooccur+"),
    ("B best, pretrained", "B best"),
    *((f"{ranking} {method}", f"{ranking} best") for ranking in "AB" for method in METHODS[1:]),
    *((f"{ranking} ilp+", f"{ranking} ilp") for ranking in "AB"),
    *((f"{ranking} global", f"{ranking} ilp+") for ranking in "AB"),
    *((f"{ranking} ilp", f"{ranking} ilp, plain knapsack") for ranking in "AB"),
]


@dataclass
class Reference:
    rows: list
    cells: dict
    """The parts of each answer, by paper id and aspect name."""

    @property
    def aspects(self):
        return [sumsift.Aspect(name=name) for name in dict.fromkeys(n for _, n in self.cells)]


def gold(folder):
    """Only description and item aspects, which are the paper's two."""
    for file in sorted(folder.glob("*/*/gold.json")):
        labels = json.loads(file.read_bytes())
        kept = {it["name"] for it in labels["aspects"] if it["type"] in ("description", "item")}
        cells = {
            (paper, name): parts
            for paper, row in labels["cells"].items()
            for name, parts in row.items()
            if name in kept
        }
        yield Reference(sumsift.read_papers(file.parent / "papers"), cells)


def aclsum(scratch):
    documents = [it for split in ("train", "val", "test") for it in ACLSum(split).documents]
    for start in range(0, len(documents), PAPERS_A_MATRIX):
        group = sorted(documents[start : start + PAPERS_A_MATRIX], key=lambda paper: paper.id)
        files = [scratch / f"{paper.id}.json" for paper in group]
        for paper, file in zip(group, files, strict=True):
            file.write_text(json.dumps(paper.get_fulltext_parse()))
        cells = {(it.id, name): [text] for it in group for name, text in it.summaries.items()}
        yield Reference(sumsift.read_papers(files), cells)


def heads_of(rows):
    def heads(row):
        identity = f"{actions.REVISION} {actions.parser_version()} 30 {row.digest}"
        return Cache.at().remembered(
            "heads", identity, dict, lambda: actions.actions_in(row.paper, 30)
        )

    return {text: head for row in rows for text, head in heads(row).items()}


def run(references, settings, word_vectors, heads):
    """Each cell's scores, the mean words in a cell, and the sum of the columns' objectives."""
    scored, words, objective = [], [], 0
    for reference in references:
        extractor = Extractor(reference.rows, settings, word_vectors, heads)
        columns = {aspect.name: extractor.column(aspect) for aspect in reference.aspects}
        found = {
            (paper, name): [cell.text]
            for name, column in columns.items()
            for paper, cell in column.cells.items()
        }
        scored += score_cells(found, reference.cells)
        words += [len(text.split()) for [text] in found.values()]
        objective += sum(it.solution.objective for it in columns.values() if it.solution)
    return scored, {"words": np.mean(words), "objective": objective}


def difference(papers, first, second):
    """With a 95% bootstrap interval over papers, since one paper's cells go together."""
    measures = {
        "rouge1": lambda cell: cell.rouge["rouge1"],
        "rouge2": lambda cell: cell.rouge["rouge2"],
        "automated_coverage_macro": lambda cell: 100 * cell.coverage.covered / cell.coverage.units,
    }
    found = {}
    for name, measure in measures.items():
        gaps = defaultdict(list)
        for paper, one, other in zip(papers, first, second, strict=True):
            gaps[paper].append(measure(one) - measure(other))
        sums, counts = np.array([(sum(each), len(each)) for each in gaps.values()]).T
        draws = np.random.default_rng(1).integers(len(sums), size=(RESAMPLES, len(sums)))
        low, high = np.percentile(sums[draws].sum(1) / counts[draws].sum(1), [2.5, 97.5])
        found[name] = rounded({"mean": sums.sum() / counts.sum(), "low": low, "high": high})
    return found


def rounded(figures):
    return {name: round(value, 2) for name, value in figures.items()}


def main(folder):
    with tempfile.TemporaryDirectory() as scratch:
        sets = {"gold": list(gold(folder)), "aclsum": list(aclsum(Path(scratch)))}
        rows = [row for each in sets.values() for reference in each for row in reference.rows]
        vectors.train_vectors(rows, file := Path(scratch, "vectors.bin"))
        trained = vectors.load_vectors(file)
    pretrained = vectors.pretrained_vectors(resolve_model(vectors.PRETRAINED_MODEL))
    heads = heads_of(rows)
    for name, references in sets.items():
        cells, systems = {}, {}
        for system, fields in SYSTEMS.items():
            word_vectors = pretrained if "pretrained" in system else trained
            cells[system], facts = run(
                references, sumsift.MethodSettings(**fields), word_vectors, heads
            )
            systems[system] = rounded({**dict(summed(cells[system])), **facts})
            print(name, system, systems[system], file=sys.stderr, flush=True)
        papers = [paper for reference in references for paper, _ in reference.cells]
        found = {
            "matrices": len(references),
            "papers": len(set(papers)),
            "systems": systems,
            "differences": {
                f"{first} - {second}": difference(papers, cells[first], cells[second])
                for first, second in DIFFERENCES
            },
        }
        record("matrix_methods", name, found)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
