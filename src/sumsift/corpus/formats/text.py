"""A file's text, in whichever encoding it was saved.

A byte that does not fit the encoding becomes a lone surrogate, which marks its row as broken.
"""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import IO, Self

from sumsift.corpus import limits
from sumsift.corpus.formats.unpacking import CHUNK_BYTES, open_bytes
from sumsift.corpus.records import CorpusFile
from sumsift.corpus.wording import option
from sumsift.errors import InputError

BYTE_ORDER_MARK = "\ufeff"

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_HIGH_BYTES = bytes(range(128, 256))
_HIGH_RUN = re.compile(rb"[\x80-\xff]{4,}")


@dataclass(frozen=True)
class TextFile:
    file: CorpusFile
    encoding: str

    @classmethod
    def of(cls, file: CorpusFile, encoding: str | None) -> Self:
        return cls(file, encoding or _detected(file))

    @property
    def name(self) -> str:
        return self.file.name

    @contextmanager
    def open(self, newline: str = "") -> Iterator[IO[str]]:
        with (
            open_bytes(self.file) as data,
            io.TextIOWrapper(data, self.encoding, "surrogateescape", newline) as text,
        ):
            try:
                yield text
            except UnicodeError as error:
                raise InputError(
                    f"{self.name} is not whole {self.encoding} text. Save it again as UTF-8, or "
                    f"name its encoding with {option('encoding')}."
                ) from error

    def start(self, characters: int = 1 << 16) -> str:
        with self.open() as text:
            return text.read(characters).lstrip(BYTE_ORDER_MARK)

    def lines(self, newline: str = "") -> Iterator[str]:
        """With their ends. By default LF, CRLF and CR all end a line."""
        with self.open(newline) as text:
            lines = iter(partial(text.readline, limits.ROW_CHARACTERS + 1), "")
            for number, line in enumerate(lines, start=1):
                if len(line) > limits.ROW_CHARACTERS:
                    raise limits.too_large(f"{self.name}, line {number}")
                # Files that were joined have a mark where each began.
                yield line.removeprefix(BYTE_ORDER_MARK)


def _detected(file: CorpusFile) -> str:
    """Goes through the whole file, so one that is damaged or unpacks without end fails early."""
    with open_bytes(file) as data:
        chunk = data.read(CHUNK_BYTES)
        stated = next((name for mark, name in _MARKS.items() if chunk.startswith(mark)), None)
        stated = stated or _unmarked_utf16(chunk[:200])
        valid = invalid = in_runs = 0
        while chunk:
            if not stated and not chunk.isascii():
                chunk += data.readline(CHUNK_BYTES)  # so as not to end inside a character
                stray = len(chunk) - len(chunk.decode(errors="ignore").encode())
                valid += len(chunk) - len(chunk.translate(None, _HIGH_BYTES)) - stray
                invalid += stray
                in_runs += sum(map(len, _HIGH_RUN.findall(chunk))) if stray else 0
            chunk = data.read(CHUNK_BYTES)
    if stated:
        return stated
    # Western text has its accents one or two at a time; other scripts have whole words of them.
    if invalid > valid and in_runs > max(8, (valid + invalid) / 4):
        raise InputError(
            f"{file.name} is neither UTF-8, UTF-16 nor Windows-1252 text. Save it as UTF-8, or "
            f"name its encoding, such as cp1251, gbk or shift_jis, with {option('encoding')}."
        )
    # Windows-1252 is hardly ever valid UTF-8 by chance.
    return "cp1252" if invalid > 10 * valid else "utf-8"


def _unmarked_utf16(start: bytes) -> str | None:
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) <= len(start) / 8:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"
