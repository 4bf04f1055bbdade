"""A text as words to compare: without letter case or punctuation, in any script."""

import hashlib
import re
import unicodedata

_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_MARKS_TO_SPACES = bytes.maketrans(_ASCII_MARKS, b" " * len(_ASCII_MARKS))
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# Kana and Chinese characters, which are written without spaces.
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")


def plain_words(text: str) -> list[bytes]:
    """Runs of letters and digits, in UTF-8. A Chinese or Japanese character is a word."""
    return _spaced(text).split()


def fingerprint(text: str) -> int:
    """64 bits that two texts share if they differ only in case, spacing and punctuation."""
    letters = _spaced(text).translate(None, b" ") or text.encode()
    return int.from_bytes(hashlib.sha256(letters).digest()[:8])


def _spaced(text: str) -> bytes:
    # Bytes are translated many times faster than a pattern can go through a text.
    if not text.isascii():
        text = _NOT_ASCII.sub(_letter_or_space, text)
    return text.casefold().encode().translate(_MARKS_TO_SPACES)


def _letter_or_space(match: re.Match[str]) -> str:
    character = match[0]
    if unicodedata.category(character)[0] not in "LMN":
        return " "
    return f" {character} " if _UNSPACED.match(character) else character
