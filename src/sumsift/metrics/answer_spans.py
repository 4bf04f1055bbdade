"""The spans of a summary that FEQA asks about: names, numbers and noun phrases, found by rule."""

import re
from collections.abc import Iterator
from itertools import groupby, zip_longest

from sumsift.language.asking import Span
from sumsift.language.evidence import statements
from sumsift.language.words import FUNCTION_WORDS

_TOKEN = re.compile(r"[$£€]?\w+(?:[-.,:/]\w+)*%?|\S")
_VERB_LIKE = re.compile(
    r"[a-z]{3,}(?:ed|ly)|(?:say|make|take|give|get|tell|come|want|need|think|know|bring|meet|ask|"
    r"show)(?:s|ing)?|said|made|took|taken|gave|given|got|told|came|found|went|go|goes|going|won|"
    r"met|left|led|held|sent|saw|seen|known|lost|beat|become|became|began|sold|bought|paid|"
    r"built|kept|wrote|written|spent|brought|caught|fell|rose|ran|broke|struck|spoke|thought"
)
_BEFORE_A_VERB = frozenset(
    "can could he i may might must not she should they we who will would you".split()  # noqa: SIM905
)
_MOST_WORDS = 4


def answer_spans(summary: str, most: int) -> list[Span]:
    """Each sentence's best span, then each one's second best, and so on."""
    ranked = [sorted(_spans(each), key=_telling, reverse=True) for each in statements(summary)]
    distinct: dict[str, Span] = {}
    for span in (span for row in zip_longest(*ranked) for span in row if span):
        distinct.setdefault(span.text.lower(), span)
    return list(distinct.values())[:most]


def _spans(sentence: str) -> Iterator[Span]:
    tokens = list(_TOKEN.finditer(sentence))
    previous = ["", *(token.group().lower() for token in tokens)]
    kinds = [_kind(token.group(), before) for token, before in zip(tokens, previous, strict=False)]
    for kind, run in groupby(zip(kinds, tokens, strict=True), key=lambda pair: pair[0]):
        if kind:
            # An English phrase ends in its head.
            phrase = [token for _, token in run][-_MOST_WORDS:]
            yield Span(sentence, phrase[0].start(), phrase[-1].end())


def _kind(token: str, before: str) -> str | None:
    """Neighbouring tokens of one kind make a span."""
    if token.lower() in FUNCTION_WORDS or not token.rstrip("%")[-1:].isalnum():
        return None
    if token[0].isupper():
        return "name"
    return None if _VERB_LIKE.fullmatch(token) or before in _BEFORE_A_VERB else "phrase"


def _telling(span: Span) -> tuple[bool, int]:
    is_name = span.text[0].isupper() and (span.start > 0 or " " in span.text)
    return is_name or any(map(str.isdigit, span.text)), min(len(span.text.split()), 2)
