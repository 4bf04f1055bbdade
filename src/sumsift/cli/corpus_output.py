"""What `inspect` and `select` found, for a person at a terminal."""

import sys

from sumsift.corpus.reading import Skipped, skipped_lines
from sumsift.corpus.wording import counted, listed
from sumsift.pipeline.one_shot.inspection import Inspection
from sumsift.pipeline.one_shot.selection import Selection

_MOST_SKIPPED_LISTED = 20


def print_inspection(found: Inspection) -> None:
    sample = f"of {found.sample_rows:,} sampled rows" if found.sample_rows < found.rows else ""
    novel = (found.novel_1gram_percent, found.novel_2gram_percent, found.novel_3gram_percent)
    counting = f"by {found.tokenizer}" if found.tokenizer else "by words and marks"
    judged = f"of {counted(found.pyramid_rows, 'row')}" if found.pyramid_rows else "add --pyramid"
    single = found.inter_document_cosine is None
    lines = [
        ("Rows", f"{found.rows:,}", ""),
        ("Source words", _figure(found.mean_source_words), "mean"),
        ("Summary words", _figure(found.mean_summary_words), "mean"),
        ("Documents a row", _figure(found.mean_documents), "mean"),
        ("References a row", _figure(found.mean_references), "mean"),
        ("Compression", _figure(found.compression), "source words for each summary word"),
        *((f"Novel {n}-grams", _figure(each, unit="%"), sample) for n, each in enumerate(novel, 1)),
        (
            "Inter-document similarity",
            _figure(found.inter_document_cosine, 3),
            "needs rows of several documents" if single else sample,
        ),
        ("Inter-row similarity", _figure(found.inter_row_cosine, 3), sample),
        ("Pyramid", _figure(found.pyramid), judged),
        (
            f"Cut at {found.max_tokens:,} tokens",
            _figure(found.cut_percent, unit="%"),
            f"{sample} {counting}",
        ),
        ("Exact duplicates", f"{found.exact_duplicates:,}", "repeat an earlier row's source"),
        ("Near duplicates", f"{found.near_duplicates:,}", "besides those"),
    ]
    skipped = list(found.skipped)
    for split, held in (("Validation", found.validation), ("Test", found.test)):
        if held:
            near = f"of {held.rows:,}, and {held.rows_nearly_in_train:,} more nearly"
            lines.append((f"{split} rows in train", f"{held.rows_in_train:,}", near))
            skipped += held.skipped
    if found.test:
        lines.append(
            ("Leaked train rows", f"{found.test.leaked_train_rows:,}", "a run leaves them out")
        )
    else:
        lines.append(("Test rows in train", "-", "add --test"))
    _say(f"{found.corpus}\n{_columns(found)}\n")
    for name, figure, remark in lines:
        _say(f"{name:<26}{figure:>10}  {remark.strip()}".rstrip())
    _print_left_out(skipped, found.files_left_out, "--json lists them all")


def print_selection(selection: Selection) -> None:
    pool = counted(selection.pool_rows, "row")
    _say(f"Kept {len(selection.positions):,} of {pool} by {selection.method}.")
    _say(_columns(selection))
    if selection.leaked_rows:
        _say(f"Left out as also in the test set: {counted(selection.leaked_rows, 'row')}.")
    if selection.dropped:
        _say("\nDropped before choosing:")
        _say("\n".join(f"{rows:>9,}  {reason}" for reason, rows in selection.dropped.items()))
    _print_left_out(selection.skipped, selection.files_left_out, "the decisions list them all")
    _say(f"\nSubset:    {selection.subset_file}\nDecisions: {selection.decisions_file}")


def _columns(result: Inspection | Selection) -> str:
    summary = listed(result.summary_columns) or "the accepted answer"
    return f"Source: {listed(result.source_columns)}. Summary: {summary}."


def _print_left_out(skipped: list[Skipped], files: list[str], where: str) -> None:
    if skipped:
        _say(f"\nSkipped {counted(len(skipped), 'empty or broken row')}; {where}:")
        _say(skipped_lines(skipped, _MOST_SKIPPED_LISTED))
    if files:
        names = listed([file.rpartition("/")[2] for file in files])
        _say(f"\nNot read, as their names tell no split: {names}.")


def _figure(value: float | None, decimals: int = 1, unit: str = "") -> str:
    return "-" if value is None else f"{value:,.{decimals}f}{unit}"


def _say(text: str) -> None:
    """A file's or column's name may be in a script that the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))
