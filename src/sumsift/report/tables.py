"""The report's tables as plain text cells, for the terminal, the page and the files alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from sumsift.metrics.catalog import SURFACE_SCORES
from sumsift.report.results import Interval, Results
from sumsift.report.wording import duration, metric_name, with_range


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    text_columns: int = 1
    """How many columns, from the left, hold words. The others hold figures."""


def named_tables(results: Results) -> dict[str, Table]:
    """Every table that has rows, by the name of its files."""
    tables = {
        "scores": system_table(results, "Scores, with 95% intervals", quality_metrics(results)),
        "comparisons": comparison_table(results),
        "surface": system_table(results, "Length, repetition and novelty", SURFACE_SCORES),
        "arms": arm_table(results),
        "cost": cost_table(results),
        "counts": count_table(results),
        "corpus": corpus_table(results),
        "dropped": dropped_table(results),
        "kept": kept_table(results),
        "examples": example_table(results),
    }
    return {name: table for name, table in tables.items() if table.rows}


def quality_metrics(results: Results) -> list[str]:
    return [metric for metric in results.arms[0].metrics if metric not in SURFACE_SCORES]


def system_table(results: Results, title: str, metrics: Sequence[str]) -> Table:
    rows = [
        [
            system.name,
            f"{system.budget or results.corpus.rows['train']:,}" if system.seeds else "",
            *(_with_margin(system.metrics[metric]) for metric in metrics),
        ]
        for system in results.systems
    ]
    return Table(title, ["System", "Rows", *map(metric_name, metrics)], rows)


def comparison_table(results: Results) -> Table:
    metrics = quality_metrics(results)
    rows = [
        [
            each.method,
            each.against,
            f"{each.budget:,}",
            *(with_range(each.differences[metric]) for metric in metrics),
        ]
        for each in results.comparisons
    ]
    header = ["Method", "Against", "Rows", *map(metric_name, metrics)]
    return Table("Differences, paired by seed and row, with 95% intervals", header, rows, 2)


def arm_table(results: Results) -> Table:
    metrics = [*quality_metrics(results), "summary_words"]
    arms = [
        [
            arm.method,
            f"{arm.rows:,}",
            str(arm.seed),
            f"{arm.steps:,}",
            f"{arm.rows_seen:,}",
            *(f"{arm.metrics[metric]:.1f}" for metric in metrics),
        ]
        for arm in results.arms
    ]
    baselines = [
        [system.name, "", "", "", "", *(f"{system.metrics[metric]:.1f}" for metric in metrics)]
        for system in results.baselines
    ]
    header = ["System", "Rows", "Seed", "Steps", "Rows seen", *map(metric_name, metrics)]
    return Table(f"Each arm, on {results.test_rows:,} test rows", header, arms + baselines)


def cost_table(results: Results) -> Table:
    rows = [
        [
            arm.name,
            arm.device,
            duration(arm.selection_seconds),
            duration(arm.training_seconds),
            duration(arm.selection_seconds + arm.training_seconds),
            f"{arm.validation_loss:.3f}",
        ]
        for arm in results.arms
    ]
    header = ["Arm", "Device", "Selecting", "Training", "Together", "Validation loss"]
    return Table("Device time, summed over workers", header, rows, 2)


def count_table(results: Results) -> Table:
    systems = [*results.arms, *results.baselines]
    names = list(systems[0].counts)
    rows = [
        [system.name, *(f"{system.counts[name]:,}" for name in names)]
        for system in systems
        if any(system.counts.values())
    ]
    header = ["System", *map(_spaced, names)]
    return Table("Test rows with an empty summary, which scores 0, or a cut text", header, rows)


def corpus_table(results: Results) -> Table:
    counts = [[f"{_spaced(split)} rows", f"{n:,}"] for split, n in results.corpus.rows.items()]
    figures = [
        [_spaced(name), f"{value:,.0f}" if value == int(value) else f"{value:,.2f}"]
        for name, value in results.corpus.statistics.items()
        if value is not None
    ]
    return Table("The corpus, and its training pool", ["Statistic", "Value"], counts + figures)


def dropped_table(results: Results) -> Table:
    pool = results.corpus.rows["train"]
    rows = [[reason, f"{n:,}", f"{100 * n / pool:.1f}"] for reason, n in results.dropped.items()]
    return Table("Rows that sift dropped before choosing", ["Reason", "Rows", "%"], rows)


def kept_table(results: Results) -> Table:
    rows = [
        [
            each.column,
            each.value,
            f"{each.rows:,}",
            *map("{:.1f}".format, each.kept_percent.values()),
        ]
        for each in results.groups
    ]
    subsets = results.groups[0].kept_percent if results.groups else {}
    return Table("The percentage of rows kept", ["Column", "Value", "Rows", *subsets], rows, 2)


def example_table(results: Results) -> Table:
    rows = [
        [example.id, name, text]
        for example in results.examples
        for name, text in {"reference": example.reference, **example.summaries}.items()
    ]
    return Table("Summaries side by side", ["Row", "System", "Summary"], rows, 3)


def _with_margin(interval: Interval) -> str:
    margin = "" if interval.high is None else f" ± {interval.high - interval.mean:.1f}"
    return f"{interval.mean:.1f}{margin}"


def _spaced(name: str) -> str:
    return name.replace("_", " ").capitalize()
