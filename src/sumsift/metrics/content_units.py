"""A reference's content units: clauses and phrases that each carry about one fact."""

import re

from sumsift.language.evidence import statements
from sumsift.language.words import content_stems

# From the break that best parts two facts to the one that does so least.
_BREAKS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\s*[;:；：]\s+|\s+[-–—]+\s+|[；：]",
        r",?\s+(?:but|while|whereas|although|though|because|after|before|when|despite)\s+",
        r",\s+(?:and\s+)?|[，、]",
        r"\s+(?:and|that|which|who|where|as)\s+",
        r"\s+(?=(?:in|on|at|with|for|from|by|during|over|against|into|to)\s)",
    )
)
_FEWEST_CONTENT_WORDS = 2
_MOST_CONTENT_WORDS = 5


def content_units(reference: str) -> list[str]:
    return [unit for sentence in statements(reference) for unit in _split(sentence.rstrip(". "))]


def _split(text: str) -> list[str]:
    if len(content_stems(text)) <= _MOST_CONTENT_WORDS:
        return [text]
    for pattern in _BREAKS:
        halves = [(text[: cut.start()], text[cut.end() :]) for cut in pattern.finditer(text)]
        evenest = max(halves, key=_smaller_half, default=None)
        if evenest and _smaller_half(evenest) >= _FEWEST_CONTENT_WORDS:
            return [unit for half in evenest for unit in _split(half)]
    return [text]


def _smaller_half(halves: tuple[str, str]) -> int:
    return min(len(content_stems(half)) for half in halves)
