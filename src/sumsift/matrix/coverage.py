"""How many of a reference's content units a cell covers, judged by a program."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sumsift.language.sentences import split_sentences
from sumsift.language.words import content_stems, stems

_BETWEEN_CLAUSES = re.compile(
    r"[;:]\s|,\s|\s(?:and|but|while|whereas|which|that|because|where|when|by)\s", re.IGNORECASE
)
_FEWEST_WORDS_OF_A_CLAUSE = 2
_MOST_WORDS_OF_AN_ITEM = 6
_SHARE_NEEDED = 0.5


class Coverage(NamedTuple):
    covered: float
    units: int


Judge = Callable[[Sequence[str], Sequence[Sequence[str]]], list[Coverage]]
"""Takes the cells' texts, and for each the parts of its reference."""


def units_of(part: str) -> list[set[str]]:
    """An item is one unit, and a passage has one for each clause. A unit is its content words."""
    if len(part.split()) > _MOST_WORDS_OF_AN_ITEM:
        clauses = (it for each in split_sentences(part) for it in _BETWEEN_CLAUSES.split(each))
        found = [it for it in map(content_stems, clauses) if len(it) >= _FEWEST_WORDS_OF_A_CLAUSE]
        if found:
            return found
    return [content_stems(part) or set(stems(part))]


def by_words(texts: Sequence[str], answers: Sequence[Sequence[str]]) -> list[Coverage]:
    """A unit is covered if over half of its words are in the cell, in whatever sense."""

    def one(text: str, parts: Sequence[str]) -> Coverage:
        said, units = set(stems(text)), [unit for part in parts for unit in units_of(part)]
        return Coverage(sum(len(it & said) > _SHARE_NEEDED * len(it) for it in units), len(units))

    return list(map(one, texts, answers))


JUDGES: dict[str, Judge] = {"words": by_words}
