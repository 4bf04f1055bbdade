"""Whether a subset chosen by `sift` trains a better model than a random one, as jobs.

python benchmarks/selection_quality.py CORPORA_FOLDER STORE [CORPUS...] [--on validation]

It takes hours on a CPU, and resumes from the store. Only a run on the test rows is recorded.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from measuring import read_corpus, record
from spoiling import SCRAPED, spoil

import sumsift
from sumsift.cli.progress import show_progress
from sumsift.corpus.row_files import read_rows


class Sizes(NamedTuple):
    source_tokens: int
    summary_tokens: int
    seeds: int = 3
    test_rows: int = 500
    precision: str = "fp32"


BUDGET, STEPS = 256, 64
BUDGETS = (BUDGET, 4 * BUDGET)
CORPORA = {
    "gigaword-spoilt": Sizes(128, 24, seeds=5, test_rows=1000),
    "gigaword": Sizes(128, 24),
    "aeslc-spoilt": Sizes(128, 16, seeds=5, test_rows=1000),
    "aeslc": Sizes(128, 16),
    "samsum": Sizes(256, 64),
}
SHOWN = ("rouge1", "rouge2", "faithfulness", "entailment", "summary_words", "novel_2grams")


def write_splits(name, corpora, store):
    folder = corpora / name.removesuffix("-spoilt")
    splits = {file.name.split(".")[0]: read_corpus(file) for file in folder.glob("*.jsonl.gz")}
    if "test" not in splits:  # Gigaword's validation file is its test set
        train, held = splits["train"], splits["train"][::10]
        sources = {row["source"] for row in held}
        rest = [row for row in train if row["source"] not in sources]
        splits = {"train": rest, "validation": held, "test": splits["validation"]}
    if name.endswith("-spoilt"):
        splits["train"] = spoil(splits["train"], SCRAPED)
    files = {split: store / f"{name}-{split}.jsonl" for split in splits}
    for split, file in files.items():
        file.write_text("".join(f"{json.dumps(row)}\n" for row in splits[split]))
    return {split: str(file) for split, file in files.items()}


def job_at(budget, name, files, store, precision="fp32"):
    sizes = CORPORA[name]._replace(precision=precision)
    if budget == BUDGET:
        return job_for(name, files, store, ["sift", "cluster", "random"], budget, STEPS, sizes)
    # The larger reference gets twice the steps, or it would never see half of its rows.
    return job_for(name, files, store, ["random"], budget, 2 * STEPS, sizes._replace(seeds=3))


def job_for(name, files, store, methods, budget, steps, sizes):
    seeds = list(range(1, sizes.seeds + 1))
    return sumsift.Job.model_validate(
        {
            "name": f"{name}-{budget}",
            "store": str(store),
            "corpus": files,
            "represent": {"max_source_tokens": 128},
            "cluster": {"analyse": False},
            "select": {"methods": methods, "budgets": [budget], "seeds": seeds},
            "finetune": {
                "model": "google-t5/t5-small",
                "steps": steps,
                "batch_size": 8,
                "learning_rate": 5e-4,
                "max_source_tokens": sizes.source_tokens,
                "max_summary_tokens": sizes.summary_tokens,
                "validation_rows": 16,
                "engine": "torch",
                "precision": sizes.precision,
            },
            "evaluate": {
                "metrics": ["rouge", "faithfulness"] if "sift" in methods else ["rouge"],
                "models": {"faithfulness": "cross-encoder/nli-deberta-v3-xsmall"},
                "limit": sizes.test_rows,
                "beams": 1,
                "precision": sizes.precision,
                "batch_tokens": 16384,
                "max_tokens": sizes.summary_tokens,
                "baselines": [],
            },
        }
    )


def rounded(intervals):
    shown = (name for name in SHOWN if name in intervals)
    return {name: [round(n, 2) for n in dict(intervals[name]).values()] for name in shown}


def figures(results, store):
    spoilt = {each.name: Counter() for each in results.systems}
    for arm in results.arms:
        spoilt[arm.method].update(
            row.columns.get("spoilt") for row in read_rows(store / arm.subset)
        )
    found = {
        each.name: {
            "scores": rounded(each.metrics),
            "spoilt_percent": {
                how: round(100 * count / spoilt[each.name].total(), 1)
                for how, count in spoilt[each.name].items()
                if how
            },
        }
        for each in results.systems
    }
    for each in results.comparisons:
        found[each.method]["less_random"] = rounded(each.differences)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("store", type=lambda path: Path(path).resolve())
    parser.add_argument("names", nargs="*", default=list(CORPORA))
    parser.add_argument("--on", choices=["test", "validation"], default="test")
    parser.add_argument("--precision", choices=["fp32", "bf16"], default="fp32")
    parser.add_argument("--budgets", type=int, nargs="+", choices=BUDGETS, default=BUDGETS)
    options = parser.parse_args()
    options.store.mkdir(parents=True, exist_ok=True)
    for name in options.names:
        files = write_splits(name, options.corpora, options.store)
        files["test"] = files[options.on]
        for budget in options.budgets:
            job = job_at(budget, name, files, options.store, options.precision)
            with show_progress() as listener:
                found = figures(sumsift.run(job, listener=listener).report.results, options.store)
            if options.on == "test":
                record("selection_quality", job.name, {**found, "precision": options.precision})
            else:
                print(job.name, json.dumps(found))


if __name__ == "__main__":
    main()
