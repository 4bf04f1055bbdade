"""Choosing a subset in one call."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Unpack

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike
from pydantic import AfterValidator, Field

from sumsift.corpus.in_memory import take
from sumsift.corpus.reading import Skipped
from sumsift.corpus.records import CorpusFile
from sumsift.corpus.settings import ReadSettings
from sumsift.language.models import resolve_model
from sumsift.paths import StrPath, scratch_folder
from sumsift.pipeline.events import Listener, ignore, step
from sumsift.pipeline.one_shot.destination import Destination
from sumsift.pipeline.one_shot.inputs import (
    Corpus,
    OpenCorpus,
    ReadOptions,
    as_location,
    checked,
)
from sumsift.pipeline.one_shot.methods import DEFAULT_METHOD, METHODS, Request
from sumsift.pipeline.one_shot.pool import Pool
from sumsift.pipeline.one_shot.vectors import GivenVectors, encode_pool
from sumsift.pipeline.planning.represent import RepresentSection
from sumsift.selection.budget import Budget, budget_rows
from sumsift.selection.settings import Quotas
from sumsift.settings import Settings


@dataclass(frozen=True)
class Selection:
    subset: Any = field(repr=False)
    """The chosen rows in their order, as the kind of table given; from files, a list of dicts."""
    positions: list[int] = field(repr=False)
    """Where they are among the input rows, counting from 0."""
    decisions: pa.Table = field(repr=False)
    """For every input row, whether it was kept and why."""
    method: str
    pool_rows: int
    leaked_rows: int
    dropped: dict[str, int]
    """The rows that `sift` found broken or repeated, by reason."""
    skipped: list[Skipped] = field(repr=False)
    source_columns: tuple[str, ...]
    summary_columns: tuple[str, ...]
    files_left_out: list[str]
    subset_file: str | None
    decisions_file: str | None


def _known_method(name: str) -> str:
    if name not in METHODS:
        problem = "needs a proxy, which a job trains" if name == "trajectory" else "is unknown"
        raise ValueError(f"{name!r} {problem}: choose from {', '.join(METHODS)}")
    return name


class _Options(Settings):
    budget: Budget
    method: Annotated[str, AfterValidator(_known_method)] = DEFAULT_METHOD
    seed: int = Field(ge=0, lt=2**31)
    k: int | None = Field(None, ge=1)
    quotas: Quotas


def select(
    corpus: Corpus,
    budget: int | str,
    *,
    out: StrPath | None = None,
    method: str | None = None,
    seed: int = 1,
    vectors: StrPath | ArrayLike | None = None,
    model: str | None = None,
    k: int | None = None,
    quotas: Quotas = "equal",
    test: Corpus | None = None,
    listener: Listener = ignore,
    **reading: Unpack[ReadOptions],
) -> Selection:
    """Choose `budget` rows, such as 1000 or "5%", and write them to `out` if that is given.

    Row i of `vectors` belongs to row i of the corpus. Without them, a method that needs vectors
    has `model` make them. A row whose source is in `test` is never chosen.
    """
    asked = {"budget": budget, "method": method, "seed": seed, "k": k, "quotas": quotas}
    options, settings = checked(_Options, asked), checked(ReadSettings, reading)
    with scratch_folder() as scratch:
        vector_file = scratch / "pool.npy"
        train = OpenCorpus.of(corpus, "train", settings, scratch)
        held_out = train.sibling("test", test, scratch)
        given = None if vectors is None else GivenVectors(vectors, scratch)
        target = None if out is None else _destination(as_location(out), train, held_out, given)
        with step("read", listener):
            pool = Pool(train, held_out)
        size = budget_rows(options.budget, pool.size)
        if given:
            given.write_pool(pool.mask, train.name, vector_file)

        def pool_vectors() -> Path:
            if not vector_file.exists():
                with step("embed", listener) as progress:
                    encoder = resolve_model(model or RepresentSection().model)
                    encode_pool(pool.rows(), pool.size, encoder, vector_file, progress)
            return vector_file

        request = Request(pool, size, options.seed, options.k, quotas, pool_vectors, listener)
        choice = METHODS[options.method](request)
        positions = np.flatnonzero(pool.mask)[choice.positions].tolist()
        records, decisions = pool.records(positions), pool.decisions(choice)
        if target:
            target.write(records, decisions, scratch)
    columns = pool.reading.columns
    return Selection(
        subset=[each.values for each in records] if train.files else take(corpus, positions),
        positions=positions,
        decisions=decisions,
        method=options.method,
        pool_rows=pool.size,
        leaked_rows=pool.leaked_rows,
        dropped=choice.dropped,
        skipped=pool.reading.skipped,
        source_columns=columns.source if columns else (),
        summary_columns=columns.summary if columns else (),
        files_left_out=train.left_out,
        subset_file=target.subset if target else None,
        decisions_file=target.decisions if target else None,
    )


def _destination(
    out: str, train: OpenCorpus, test: OpenCorpus | None, vectors: GivenVectors | None
) -> Destination:
    inputs = train.files + (test.files if test else [])
    if vectors and vectors.path:
        inputs.append(CorpusFile(vectors.path, vectors.name))
    from_pair = bool(train.files) and all(file.mate for file in train.files)
    return Destination(out, inputs, from_pair=from_pair)
