"""Describing a corpus: its figures, its repeats, and what leaks from test into train."""

from dataclasses import dataclass
from typing import Unpack

from pydantic import Field

from sumsift.corpus.layout import SplitName
from sumsift.corpus.overlap import Sketches
from sumsift.corpus.reading import Skipped
from sumsift.corpus.settings import ReadSettings
from sumsift.corpus.statistics import SAMPLE_ROWS, Statistics
from sumsift.paths import scratch_folder
from sumsift.pipeline.events import Listener, ignore, step
from sumsift.pipeline.one_shot.inputs import Corpus, OpenCorpus, ReadOptions, checked
from sumsift.pipeline.one_shot.model_figures import corpus_pyramid, cut_percent, token_counter
from sumsift.settings import Settings


@dataclass(frozen=True)
class HeldOut:
    """A validation or test set, and how it overlaps with train."""

    rows: int
    rows_in_train: int
    rows_nearly_in_train: int
    leaked_train_rows: int
    """The rows of train that have one of its sources."""
    skipped: list[Skipped]


@dataclass(frozen=True)
class Inspection:
    """docs/inspect.md defines each figure. One that a corpus gives no ground for is None."""

    corpus: str
    source_columns: tuple[str, ...]
    summary_columns: tuple[str, ...]
    rows: int
    sample_rows: int
    mean_source_words: float
    mean_summary_words: float
    mean_documents: float
    mean_references: float
    compression: float
    novel_1gram_percent: float | None
    novel_2gram_percent: float | None
    novel_3gram_percent: float | None
    inter_document_cosine: float | None
    inter_row_cosine: float | None
    pyramid: float | None
    pyramid_rows: int
    max_tokens: int
    tokenizer: str | None
    cut_percent: float
    exact_duplicates: int
    near_duplicates: int
    validation: HeldOut | None
    test: HeldOut | None
    skipped_rows: int
    skipped: list[Skipped]
    files_left_out: list[str]


class _Options(Settings):
    max_tokens: int = Field(ge=1)
    sample: int = Field(ge=1)
    pyramid_rows: int = Field(ge=1)


def inspect(
    corpus: Corpus,
    *,
    validation: Corpus | None = None,
    test: Corpus | None = None,
    max_tokens: int = 512,
    tokenizer: str | None = None,
    sample: int = SAMPLE_ROWS,
    pyramid: bool = False,
    pyramid_rows: int = 50,
    pyramid_model: str | None = None,
    listener: Listener = ignore,
    **reading: Unpack[ReadOptions],
) -> Inspection:
    """Describe `corpus`; of a folder that has splits, its train. Only `pyramid` runs a model."""
    checked(_Options, {"max_tokens": max_tokens, "sample": sample, "pyramid_rows": pyramid_rows})
    settings, count_tokens = checked(ReadSettings, reading), token_counter(tokenizer)
    statistics, sketches = Statistics(max(sample, pyramid_rows * pyramid)), Sketches()
    with scratch_folder() as scratch:
        train = OpenCorpus.of(corpus, "train", settings, scratch)
        given: dict[SplitName, Corpus | None] = {"validation": validation, "test": test}
        others = {split: train.sibling(split, given[split], scratch) for split in given}
        with step("read", listener):
            read = train.read()
            for row in read.rows():
                statistics.add(row)
                sketches.add(row.source)
            repeats = sketches.repeats()
            held = {
                split: _held_out(other, sketches, statistics.rows) if other else None
                for split, other in others.items()
            }
    rows, judged, support = statistics.sample(), [], None
    if pyramid:
        judged = rows[:pyramid_rows]
        with step("pyramid", listener) as progress:
            support = corpus_pyramid(judged, pyramid_model, progress)
    return Inspection(
        corpus=train.name,
        source_columns=read.columns.source if read.columns else (),
        summary_columns=read.columns.summary if read.columns else (),
        rows=statistics.rows,
        sample_rows=len(rows),
        **statistics.figures(),
        pyramid=support,
        pyramid_rows=len(judged),
        max_tokens=max_tokens,
        tokenizer=tokenizer,
        cut_percent=cut_percent(rows, count_tokens, max_tokens),
        exact_duplicates=int(repeats.exact.sum()),
        near_duplicates=int(repeats.near.sum()),
        validation=held["validation"],
        test=held["test"],
        skipped_rows=len(read.skipped),
        skipped=read.skipped,
        files_left_out=train.left_out,
    )


def _held_out(corpus: OpenCorpus, sketches: Sketches, train_rows: int) -> HeldOut:
    start, read = len(sketches), corpus.read()
    for row in read.rows():
        sketches.add(row.source)
    found = sketches.repeats(before=train_rows)
    return HeldOut(
        rows=len(sketches) - start,
        rows_in_train=int(found.exact[start:].sum()),
        rows_nearly_in_train=int(found.near[start:].sum()),
        leaked_train_rows=sketches.sharing(slice(train_rows), slice(start, None)),
        skipped=read.skipped,
    )
