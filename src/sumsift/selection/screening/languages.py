"""Telling languages apart, as far as is needed to judge each by its own habits."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

from sumsift.language.words import FUNCTION_WORDS

ENGLISH = "English"

_LOOKED_AT = 300
# Those that are also common words of other European languages prove nothing.
_SHARED = {"a", "am", "an", "as", "d", "do", "i", "in", "is", "m", "me", "no", "on", "s", "t"}
_ENGLISH_WORDS = frozenset(word.encode() for word in FUNCTION_WORDS - _SHARED)
_ENGLISH_FROM = 0.08


def language_of(source: str, source_words: Sequence[bytes]) -> str:
    """English, or else the script that most of its letters are in, such as "Latin" or "Thai"."""
    start = source[:_LOOKED_AT]
    scripts = Counter(() if start.isascii() else map(_script, filter(str.isalpha, start)))
    script = max(scripts, key=scripts.__getitem__, default="Latin")
    words = source_words[:_LOOKED_AT]
    english = sum(map(_ENGLISH_WORDS.__contains__, words)) >= _ENGLISH_FROM * len(words)
    return ENGLISH if script == "Latin" and english else script


@cache
def _script(letter: str) -> str:
    name = unicodedata.name(letter, "other").split()[0]
    return "CJK" if name.startswith(("CJK", "HIRAGANA", "KATAKANA")) else name.capitalize()
