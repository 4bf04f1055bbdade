"""The findings in sentences."""

from sumsift.report.results import Comparison, Interval, Results, Size
from sumsift.report.savings import why_no_saving_can_be_claimed

_METRIC_NAMES = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeL": "ROUGE-L",
    "rougeLsum": "ROUGE-Lsum",
    "bertscore": "BERTScore",
    "feqa": "FEQA",
    "pyramid": "Pyramid",
    "faithfulness": "Faithfulness",
    "entailment": "Entailment",
    "summary_words": "Words",
    "repeated_3grams": "Repeated 3-grams %",
    "novel_1grams": "Novel words %",
    "novel_2grams": "Novel 2-grams %",
    "novel_3grams": "Novel 3-grams %",
}
_RELATIONS = {
    "better": "is better than",
    "as good": "is as good as",
    "worse": "is worse than",
    "inconclusive": "cannot be told from",
}
_NOTABLE_LENGTH_GAP = 0.15


def metric_name(metric: str) -> str:
    return _METRIC_NAMES.get(metric, metric)


def duration(seconds: float) -> str:
    if abs(seconds) < 120:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.1f} min" if abs(seconds) < 7200 else f"{seconds / 3600:,.1f} h"


def with_range(interval: Interval) -> str:
    if interval.low is None or interval.high is None:
        return f"{interval.mean:+.1f}"
    return f"{interval.mean:+.1f} ({interval.low:+.1f} to {interval.high:+.1f})"


def headline(results: Results) -> str:
    """The answer to "can I train on a subset instead?"."""
    if reason := why_no_saving_can_be_claimed(results.arms):
        return f"No saving is claimed: {reason}."
    if not results.savings:
        return "No subset has been shown to be as good as the full data, so no saving is claimed."
    best = results.savings[0]
    share = best.budget / results.corpus.rows["train"]
    net = (
        f"saves {duration(best.net_seconds)}"
        if best.net_seconds > 0
        else f"costs {duration(-best.net_seconds)} more"
    )
    return (
        f"The smallest subset that is as good as the full data is {best.budget:,} rows "
        f"({share:.1%}), chosen by {best.method}. It {net} in device time: "
        f"{duration(best.training_seconds)} of training and {duration(best.selection_seconds)} "
        f"of selecting, against {duration(best.full_seconds)}."
    )


def finding(comparison: Comparison, results: Results) -> str:
    rival = "the full data" if comparison.against == "full" else comparison.against
    sentences = [
        f"{comparison.method} at {comparison.budget:,} rows {_RELATIONS[comparison.verdict]} "
        f"{rival}: {metric_name(results.primary_metric)} {with_range(comparison.adjusted)}."
    ]
    if comparison.would_settle:
        ways = (
            _more(size, comparison.seeds, results.test_rows) for size in comparison.would_settle
        )
        sentences.append(f"If that difference holds, about {', or '.join(ways)} would settle it.")
    elif comparison.verdict == "inconclusive":
        sentences.append("No practical number of seeds or test rows would settle so small a gap.")
    if gap := _length_gap(comparison, results):
        sentences.append(gap)
    return " ".join(sentences)


def caveats(results: Results) -> list[str]:
    count, notes = len(results.comparisons), []
    if count > 1:
        notes.append(
            f"These intervals are widened so that all {count} hold together, 95 times in 100."
        )
    if any(comparison.seeds == 1 for comparison in results.comparisons):
        notes.append(
            "With one seed, seed noise is not covered: another seed may reverse any of this. "
            "List three or more in select.seeds."
        )
    if count and results.tolerated_loss is None:
        notes.append(
            'Nothing can be called "as good" until report.tolerated_loss says how many points '
            "you would give up."
        )
    elif count:
        notes.append(f'"As good" rules out a loss of {results.tolerated_loss:g} points or more.')
    best = max(results.systems, key=lambda system: system.metrics[results.primary_metric].mean)
    if not best.seeds:
        notes.append(
            f"No trained arm scores above the baseline {best.name}, so the training may be too "
            "short for these comparisons to mean much."
        )
    return notes


def _more(size: Size, seeds: int, test_rows: int) -> str:
    extra = {"seed": size.seeds - seeds, "test row": size.test_rows - test_rows}
    return " and ".join(f"{n:,} more {what}{'s' * (n > 1)}" for what, n in extra.items() if n)


def _length_gap(comparison: Comparison, results: Results) -> str | None:
    gap = comparison.differences["summary_words"].mean
    ours = (comparison.method, comparison.budget)
    system = next(each for each in results.systems if (each.name, each.budget) == ours)
    if abs(gap) <= _NOTABLE_LENGTH_GAP * system.metrics["summary_words"].mean:
        return None
    return (
        f"Its summaries are {abs(gap):.1f} words {'longer' if gap > 0 else 'shorter'}, "
        "and length alone moves ROUGE."
    )
