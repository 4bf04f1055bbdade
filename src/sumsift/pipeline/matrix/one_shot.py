"""Building a matrix in this process, with the work on each paper kept in the user's cache."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from sumsift.errors import InputError
from sumsift.language.models import resolve_model
from sumsift.matrix import actions, vectors
from sumsift.matrix.aspects import Aspect, checked_aspects
from sumsift.matrix.extraction import Extractor
from sumsift.matrix.settings import PRETRAINED, TRAINED, MethodSettings
from sumsift.matrix.table import Matrix
from sumsift.papers import reading
from sumsift.papers.cache import Cache, write_whole
from sumsift.papers.download import Downloader, Unreachable
from sumsift.papers.paper import Unreadable
from sumsift.papers.rows import Reading, Row, rows_of
from sumsift.paths import StrPath, scratch_folder
from sumsift.pipeline.matrix.answers import Answers
from sumsift.pipeline.matrix.files import digest_of, fetched, reading_of
from sumsift.pipeline.matrix.sources import Source, find_sources
from sumsift.progress import Progress, unwatched
from sumsift.store.locations import split_location


def read_papers(
    papers: StrPath | Iterable[StrPath],
    *,
    cache: StrPath | None = None,
    progress: Progress = unwatched,
) -> list[Row]:
    """A row for each paper in these files, folders, exports, and Anthology papers and volumes."""
    named = [papers] if isinstance(papers, str | os.PathLike) else papers
    downloader = Downloader(Cache.at(cache))
    sources = find_sources((os.fspath(each) for each in named), downloader)
    read = []
    for done, source in enumerate(sources):
        progress(done, len(sources), f"reading {source.label.name}")
        read.append((source.label, _read(source, downloader)))
    return rows_of(read)


def build_matrix(
    papers: StrPath | Iterable[StrPath],
    aspects: Iterable[Aspect | str],
    settings: MethodSettings | None = None,
    *,
    word_vectors: StrPath = PRETRAINED,
    cache: StrPath | None = None,
    progress: Progress = unwatched,
) -> Matrix:
    """`word_vectors` is `pretrained`, `train` or a file, read only if the method needs it."""
    columns, settings = checked_aspects(aspects), settings or MethodSettings()
    kept, source = Cache.at(cache), os.fspath(word_vectors)
    if settings.compares:
        actions.parser_version()
    if source not in (PRETRAINED, TRAINED):
        folder, name = split_location(source)
        if folder.stat(name) is None:
            raise InputError(
                f"There is no file {source}. Give vectors as a file, pretrained or train."
            )

    rows = read_papers(papers, cache=cache, progress=progress)
    readable = [row for row in rows if not row.problem]
    if settings.answers:
        answered = Answers(columns, settings, kept).columns(readable, progress)
        return Matrix.of(rows, answered, settings.described(source))
    extractor = Extractor(
        rows,
        settings,
        _vectors(source, readable, kept) if settings.needs_vectors else None,
        _heads(readable, settings.words, kept, progress) if settings.compares else None,
    )
    filled = {}
    for done, aspect in enumerate(columns):
        progress(done, len(columns), f"filling {aspect.name}")
        filled[aspect] = extractor.column(aspect)
    return Matrix.of(rows, filled, settings.described(source))


def _read(source: Source, downloader: Downloader) -> Reading:
    if source.problem:
        return Reading(problem=source.problem)
    try:
        with fetched(source.location, downloader) as file:
            identity = f"{reading.REVISION} {reading.ending_of(file.name)} {digest_of(file)}"
            return downloader.cache.remembered(
                "papers", identity, Reading, partial(reading_of, file)
            )
    except (Unreadable, Unreachable) as error:
        return Reading(problem=str(error))


def _vectors(source: str, rows: Sequence[Row], cache: Cache) -> vectors.WordVectors:
    if source == PRETRAINED:
        return vectors.pretrained_vectors(resolve_model(vectors.PRETRAINED_MODEL))
    with scratch_folder() as scratch:
        if source != TRAINED:
            folder, name = split_location(source)
            return vectors.load_vectors(folder.fetch(name, scratch))
        digests = sorted(row.digest for row in rows)
        kept = cache.path("vectors", f"{vectors.REVISION} {digests}", ".bin")
        with suppress(InputError):
            return vectors.load_vectors(kept)
        vectors.train_vectors(rows, trained := scratch / kept.name)
        with suppress(OSError):
            write_whole(kept, trained.read_bytes())
        return vectors.load_vectors(trained)


def _heads(rows: Sequence[Row], words: int, cache: Cache, progress: Progress) -> dict[str, str]:
    heads, parser = {}, f"{actions.REVISION} {actions.parser_version()}"
    # In one order, since two papers may share a sentence.
    for done, row in enumerate(sorted(rows, key=lambda row: row.id)):
        progress(done, len(rows), f"parsing {row.id}")
        parse = partial(actions.actions_in, row.paper, words)
        heads.update(
            cache.remembered("heads", f"{parser} {words} {row.digest}", dict[str, str], parse)
        )
    return heads
