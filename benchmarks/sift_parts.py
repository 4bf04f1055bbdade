"""What each part of `sift` adds: it is left out in turn, and the picks are judged again.

python benchmarks/sift_parts.py CORPORA_FOLDER STORE CORPUS [--train VARIANT...]

Every variant's picks are described. Those after --train are also trained on, with the settings of
selection_quality.py, and scored on validation rows. It resumes from the store.
"""

import argparse
import hashlib
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
from measuring import record
from selection_quality import BUDGET, job_at, write_splits

from sumsift.corpus.row_files import RowTable, write_rows
from sumsift.metrics.rouge import rouge
from sumsift.metrics.sample import Sample
from sumsift.metrics.surface import surface
from sumsift.pipeline.events import TaskProgress
from sumsift.pipeline.execute import execute
from sumsift.pipeline.stages.screen import read_screening
from sumsift.pipeline.states import resolve
from sumsift.pipeline.work import Work
from sumsift.report.intervals import Estimate
from sumsift.selection import sift as method
from sumsift.selection.picks import pick_at_random
from sumsift.selection.vectors import unit_rows
from sumsift.summarizers.pretrained import PretrainedSummarizer
from sumsift.team import Team
from sumsift.training.trainer import Trainer

SEEDS, VALIDATION_ROWS = (1, 2, 3), 500
BEFORE_SELECT = ("prepare", "represent", "cluster")
CONSTANTS = {
    "any-support": {"_SUPPORTED_SHARE": 1},
    "better-half": {"_SUPPORTED_SHARE": 0.5},
    "no-cover": {"_SHORTLIST_ROWS_A_PICK": 1},
    "no-length-bands": {"_LENGTH_BANDS": 1},
}
FORGIVEN = {
    "keep-duplicates": lambda reason: reason.startswith("duplicate"),
    "keep-broken": lambda reason: not reason.startswith("duplicate"),
}
VARIANTS = ("random", "sift", *CONSTANTS, *FORGIVEN)


class Experiment:
    def __init__(self, job, scratch):
        store, _, tasks = resolve(job, until=None, task=None, remember=True)
        first = {task.kind: task for task in reversed(tasks)}
        select, self.finetune, self.generate = map(
            first.get, ("select-sift", "finetune", "generate")
        )
        needed = [task for task in tasks if task.kind == "screen" or task.stage in BEFORE_SELECT]
        execute(needed, store.location, lambda event: None, Team())
        progress = TaskProgress("parts", "parts", lambda event: None, stage="select", arm=None)
        work = Work(store, "parts", Team(), progress, scratch)
        self.vectors, self.labels = select.pool.matrix(work), select.pool.read(work).labels
        self.units = unit_rows(self.vectors)
        self.screening = read_screening(work, select.screening)
        self.pool = RowTable(work.file(select.split, "train.parquet"), work.scratch)
        held_out = RowTable(work.file(select.split, "validation.parquet"), work.scratch)
        self.validation = held_out.sample(VALIDATION_ROWS)
        self.kept_scores = Path(job.store, "parts")
        self.kept_scores.mkdir(exist_ok=True)

    def picks(self, variant, seed):
        if variant == "random":
            return pick_at_random(len(self.pool), BUDGET, seed).positions
        forgiven = FORGIVEN.get(variant, lambda reason: False)
        reasons = np.array(["" if forgiven(r) else r for r in self.screening.reasons], dtype=object)
        screening = replace(self.screening, reasons=reasons)
        with mock.patch.dict(vars(method), CONSTANTS.get(variant, {})):
            return method.sift(self.vectors, self.labels, screening, BUDGET, seed).positions

    def described(self, picks):
        rows = self.pool.take(picks)
        looks = surface([Sample(row.summary, source=row.source) for row in rows])
        return {
            "spoilt_percent": 100 * np.mean([bool(row.columns.get("spoilt")) for row in rows]),
            "summary_words": np.mean([each["summary_words"] for each in looks]),
            "novel_2grams": np.mean([each["novel_2grams"] for each in looks]),
            "coverage": 100 * (self.units @ self.units[picks].T).max(axis=1).mean(),
        }

    def rouge1(self, picks, seed):
        """For each validation row, after training on the picks."""
        rows = self.pool.take(picks)
        name = hashlib.sha256(repr([seed, *(row.id for row in rows)]).encode()).hexdigest()
        file = self.kept_scores / f"{name}.npy"
        if not file.exists():
            written = self._trained(rows, seed).summarize(
                self.validation, self.generate.decoding, batch_tokens=8192
            )
            pairs = zip(written, self.validation, strict=True)
            scores = rouge([Sample(summary, row.references) for summary, row in pairs])
            np.save(file, [each["rouge1"] for each in scores])
        return np.load(file)

    def _trained(self, rows, seed):
        task = self.finetune
        model = PretrainedSummarizer(task.model, task.text, task.regularization)
        with tempfile.TemporaryDirectory() as scratch:
            write_rows(rows, Path(scratch, "rows.parquet"))
            table = RowTable(Path(scratch, "rows.parquet"), Path(scratch))
            trainer = Trainer(model, table, task.training, steps=task.steps, seed=seed, team=Team())
            for _ in range(task.steps):
                trainer.take_step()
        return model


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("store", type=lambda path: Path(path).resolve())
    parser.add_argument("name")
    parser.add_argument("--train", nargs="*", choices=VARIANTS, default=[])
    options = parser.parse_args()
    files = write_splits(options.name, options.corpora, options.store)
    with tempfile.TemporaryDirectory() as scratch:
        experiment = Experiment(job_at(BUDGET, options.name, files, options.store), Path(scratch))

        def scores(variant):
            return np.array([experiment.rouge1(experiment.picks(variant, s), s) for s in SEEDS])

        found = {}
        for variant in VARIANTS:
            each = [experiment.described(experiment.picks(variant, seed)) for seed in SEEDS]
            figures = {name: np.mean([it[name] for it in each]) for name in each[0]}
            if variant in options.train:
                gain = Estimate.of(scores(variant) - scores("random"))
                figures |= {"rouge1_less_random": gain.mean, "margin": gain.margin()}
            found[variant] = {name: round(float(value), 2) for name, value in figures.items()}
            print(variant, found[variant], flush=True)
    record("sift_parts", options.name, found)


if __name__ == "__main__":
    main()
