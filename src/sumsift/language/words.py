"""Words in any script, for comparing texts."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import regex

# Scripts written without spaces count a character as a word.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
WORD = regex.compile(rf"[{_UNSPACED}]\p{{M}}*|[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]+", regex.V1)

FUNCTION_WORDS = frozenset(
    """a about above across after again against all almost along already also although am among
    an and another any are around as at be because been before behind being below between both but
    by can could d despite did do does doing down during each either even ever every for from had
    has have having he her here hers herself him himself his how however i if in including inside
    into is it its itself just ll m may me might more most much must my n near never no nor not now
    of off on once only onto or other our out outside over own re s same she should since so some
    still such t than that the their them themselves then there these they this those though
    through to too towards under until up upon us ve very via was we were what when where whether
    which while who whom whose why will with within without would yet you your""".split()  # noqa: SIM905
)


def words(text: str) -> list[str]:
    found: list[str] = WORD.findall(text.lower())
    return found


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer  # takes a second or two

    stemmer: Callable[[str], str] = PorterStemmer().stem
    return stemmer


@lru_cache(maxsize=1 << 18)
def stem(word: str) -> str:
    """Porter's stem of an English word of over three letters, as ROUGE takes it."""
    return _porter()(word) if len(word) > 3 and word.isascii() else word


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def content_stems(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word not in FUNCTION_WORDS}


def ngrams(tokens: Sequence[str], n: int) -> list[tuple[str, ...]]:
    return list(zip(*(tokens[offset:] for offset in range(n)), strict=False))
