"""Formats with no columns: line-aligned pairs of files, and CNN/DailyMail stories."""

import re
from collections.abc import Iterator
from itertools import islice

from sumsift.corpus import limits
from sumsift.corpus.formats.names import stem_of
from sumsift.corpus.formats.text import TextFile
from sumsift.corpus.records import Record
from sumsift.errors import InputError

_HIGHLIGHT = re.compile(r"^[^\S\n]*@highlight[^\S\n]*$", flags=re.MULTILINE)


def read_pair(sources: TextFile, summaries: TextFile) -> Iterator[Record]:
    (all_sources, sources_used), (all_summaries, summaries_used) = map(_count, (sources, summaries))
    # Blank lines at the end of either file are no rows, unless the other has text there.
    rows = max(sources_used, summaries_used)
    if rows > min(all_sources, all_summaries) or (
        sources_used != summaries_used and all_sources != all_summaries
    ):
        raise InputError(
            f"{sources.name} has {sources_used:,} lines, but {summaries.name} has "
            f"{summaries_used:,}. Line n of one must belong to line n of the other: look for a "
            "missing line, or a line break inside a text."
        )
    pairs = islice(zip(_lines(sources), _lines(summaries), strict=False), rows)
    for number, (source, summary) in enumerate(pairs, start=1):
        if source.strip() or summary.strip():
            yield Record(sources.name, f"line {number}", {"source": source, "summary": summary})


def read_story(text: TextFile) -> Iterator[Record]:
    story = text.start(limits.ROW_CHARACTERS + 1)
    if len(story) > limits.ROW_CHARACTERS:
        raise limits.too_large(text.name)
    article, *highlights = map(_paragraphs, _HIGHLIGHT.split(re.sub(r"\r\n?", "\n", story)))
    values = {
        "id": stem_of(text.name),
        "article": "\n\n".join(article),
        "highlights": "\n".join(" ".join(lines) for lines in highlights if lines),
    }
    yield Record(text.name, "line 1", values, None if highlights else "no line says @highlight")


def _lines(text: TextFile) -> Iterator[str]:
    """A stray CR is part of its line, except in a file whose lines all end in one."""
    start = text.start()
    old_mac = "\r" in start and not any("\n" in line for line in islice(text.lines(), 1000))
    return (line.rstrip("\r\n") for line in text.lines("\r" if old_mac else "\n"))


def _count(text: TextFile) -> tuple[int, int]:
    """All lines, and those up to the last that is not blank."""
    lines = used = 0
    for lines, line in enumerate(_lines(text), start=1):
        used = lines if line.strip() else used
    return lines, used


def _paragraphs(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]
