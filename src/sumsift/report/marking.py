"""Marking where a summary copies its source or repeats itself."""

from itertools import groupby
from typing import Literal

from sumsift.language.words import WORD, ngrams, words

Mark = Literal["copied", "repeated"] | None

COPIED_WORDS = 4
REPEATED_WORDS = 3


def marked(summary: str, source: str) -> list[tuple[str, Mark]]:
    """The summary in pieces that join up to it. Repetition shows over copying."""
    found = list(WORD.finditer(summary))
    tokens = [word.group().lower() for word in found]
    marks: list[Mark] = [None] * len(summary)

    def mark(first: int, count: int, kind: Mark) -> None:
        start, end = found[first].start(), found[first + count - 1].end()
        marks[start:end] = [kind] * (end - start)

    in_source = set(ngrams(words(source), COPIED_WORDS))
    for at, run in enumerate(ngrams(tokens, COPIED_WORDS)):
        if run in in_source:
            mark(at, COPIED_WORDS, "copied")
    first_seen: dict[tuple[str, ...], int] = {}
    for at, run in enumerate(ngrams(tokens, REPEATED_WORDS)):
        if first_seen.setdefault(run, at) < at:
            mark(at, REPEATED_WORDS, "repeated")
    pieces = groupby(zip(summary, marks, strict=True), key=lambda pair: pair[1])
    return [("".join(character for character, _ in piece), kind) for kind, piece in pieces]
