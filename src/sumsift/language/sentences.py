"""Splitting text into sentences, by rule, so that no model has to be downloaded."""

import re

_NEVER_FINAL = frozenset(
    """al approx cf col dr e.g eq eqs fig figs gen gov i.e lt mr mrs ms mt prof rep resp rev sec
    sen sgt st tab u.k u.n u.s viz vol vs""".split()  # noqa: SIM905
)
_BEFORE_A_NUMBER = frozenset(
    "no nos p pp jan feb mar apr aug sep sept oct nov dec".split()  # noqa: SIM905
)
_CLOSERS = r"""["'”’)\]」』]*"""
_POSSIBLE_END = re.compile(rf"(?<![.!?…])[.!?…]++{_CLOSERS}\s+|[。！？।؟]+{_CLOSERS}\s*")
_LAST_WORD = re.compile(r"[\w.]*$")


def split_sentences(text: str) -> list[str]:
    """A line break always ends a sentence; an abbreviation or an initial does not."""
    return [sentence for line in text.splitlines() for sentence in _split_line(line) if sentence]


def _split_line(line: str) -> list[str]:
    sentences, start = [], 0
    for mark in _POSSIBLE_END.finditer(line):
        before = line[max(start, mark.start() - 12) : mark.start()]
        if _ends_sentence(before, mark.group().rstrip(), line[mark.end() : mark.end() + 1]):
            sentences.append(line[start : mark.end()].strip())
            start = mark.end()
    return [*sentences, line[start:].strip()]


def _ends_sentence(before: str, mark: str, following: str) -> bool:
    if mark != ".":
        # A quoted question or an ellipsis may be followed by more of the same sentence.
        return len(mark) == 1 or not following.islower()
    word = match.group() if (match := _LAST_WORD.search(before)) else ""
    if word.lower() in _NEVER_FINAL or (word.lower() in _BEFORE_A_NUMBER and following.isdigit()):
        return False
    last = word.rpartition(".")[2]
    if len(last) == 1 and last.isupper() and last != "I":
        return False
    # Lower case may start a sentence, as in chat, but not after "a.m." or "etc.".
    return not (following.islower() and ("." in word or word in ("etc", "Inc", "Co", "Ltd", "Jr")))
