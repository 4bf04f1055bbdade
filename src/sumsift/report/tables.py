"""The report's tables as plain text cells, for the terminal and the page alike."""

from dataclasses import dataclass

from sumsift.report.results import Results

_HEADINGS = {
    "rouge1": "R-1",
    "rouge2": "R-2",
    "rougeL": "R-L",
    "rougeLsum": "R-Lsum",
    "bertscore": "BERTScore",
}


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    """The first cell of a row is a name; the others are figures."""


def score_table(results: Results) -> Table:
    metrics = list(results.arms[0].metrics)
    arms = [
        [
            arm.method,
            *(f"{count:,}" for count in (arm.rows, arm.seed, arm.steps, arm.rows_seen)),
            *(f"{arm.metrics[metric]:.1f}" for metric in metrics),
        ]
        for arm in results.arms
    ]
    baselines = [
        [system.name, "", "", "", "", *(f"{system.metrics[metric]:.1f}" for metric in metrics)]
        for system in results.baselines
    ]
    header = ["System", "Rows", "Seed", "Steps", "Rows seen", *map(_heading, metrics)]
    return Table(f"Scores on {results.test_rows:,} test rows", header, arms + baselines)


def comparison_table(results: Results) -> Table:
    metrics = list(results.arms[0].metrics)
    rows = [
        [
            f"{each.method} − {each.against}",
            f"{each.budget:,}",
            str(each.seeds),
            *(f"{each.differences[metric]:+.1f}" for metric in metrics),
        ]
        for each in results.comparisons
    ]
    header = ["Comparison", "Rows", "Seeds", *map(_heading, metrics)]
    return Table("Mean differences, paired by seed", header, rows)


def all_tables(results: Results) -> list[Table]:
    return [table for table in (score_table(results), comparison_table(results)) if table.rows]


def _heading(metric: str) -> str:
    return _HEADINGS.get(metric, metric)
