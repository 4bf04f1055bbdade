"""JSON: an object on each line, an array of objects, or one object that wraps a table."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

from sumsift.corpus import limits
from sumsift.corpus.formats.names import format_of
from sumsift.corpus.formats.text import BYTE_ORDER_MARK, TextFile
from sumsift.corpus.records import Record
from sumsift.errors import InputError

# Not strict, as a tab or a line break typed into a string can mean only itself.
_DECODER = json.JSONDecoder(strict=False)
_REMARKS = ("```", "//")  # the fence of a pasted block, and a comment
_BETWEEN_VALUES = re.compile(rf"(?:[\s,{BYTE_ORDER_MARK}]+|(?:{'|'.join(_REMARKS)})[^\r\n]*)*+")
_SPREAD = re.compile(r"\{([^\r\n]*[\[{,])?[ \t]*[\r\n]")  # a first line that is left open
_LINED = re.compile(r"[^\r\n]*[\r\n]+\{[^\r\n]*\},?[\r\n]")  # a second that is a whole object
_CHUNK_CHARACTERS = 1 << 20


def read_json(text: TextFile) -> Iterator[Record]:
    start = _BETWEEN_VALUES.sub("", text.start(), count=1)
    lined = format_of(text.name) == "jsonl"
    array = start.startswith("[")
    # By lines where that can be, since then a fault costs one row and not the file.
    by_lines = not array and (not _SPREAD.match(start) or (lined and _LINED.match(start)))
    records = _lines(text) if by_lines else _values(text)
    first = list(islice(records, 2))
    if len(first) == 1 and not array and not lined and (table := _wrapped(first[0].values)):
        return (_record(text.name, f"item {n}", item) for n, item in enumerate(table, start=1))
    return chain(first, records)


def _lines(text: TextFile) -> Iterator[Record]:
    for number, line in enumerate(text.lines(), start=1):
        if (line := line.strip()) and not line.startswith(_REMARKS):
            place = f"line {number}"
            try:
                yield _record(text.name, place, _DECODER.decode(line.removesuffix(",")))
            except RecursionError:
                raise limits.too_deep(f"{text.name}, {place}") from None
            except ValueError as error:
                yield Record(text.name, place, problem=f"not valid JSON ({_reason(error)})")


def _values(text: TextFile) -> Iterator[Record]:
    """Values one after another, in an array or not. After a fault there is no way back in."""
    with text.open() as stream:
        scanner, open_array, count = _Scanner(stream, text.name), False, 0
        while mark := scanner.next_mark():
            if mark == ("]" if open_array else "["):
                scanner.skip_mark()
                open_array = not open_array
            else:
                count += 1
                yield _record(text.name, f"line {scanner.line}, item {count}", scanner.value())
        if open_array:
            raise InputError(f"{text.name} is cut short: its array has no end. Copy it again.")


class _Scanner:
    def __init__(self, stream: IO[str], name: str) -> None:
        self.line = 1
        self._stream, self._name = stream, name
        self._text, self._at = "", 0

    def next_mark(self) -> str:
        """The next character that is no space or comma; none at the end."""
        while True:
            gap = _BETWEEN_VALUES.match(self._text, self._at)
            self._move_to(gap.end() if gap else self._at)
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def skip_mark(self) -> None:
        self._at += 1

    def value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except RecursionError:
                raise limits.too_deep(f"{self._name}, line {self.line}") from None
            except ValueError as error:
                fault = getattr(error, "pos", self._at)
                ran_out = "Unterminated" in str(error) or fault > len(self._text) - 16
                if ran_out and len(self._text) - self._at > limits.ROW_CHARACTERS:
                    raise limits.too_large(f"{self._name}, line {self.line}") from None
                if ran_out and self._read_more():
                    continue
                self._move_to(fault)
                raise InputError(
                    f"{self._name}, line {self.line}: this is not valid JSON ({_reason(error)}). "
                    "Mend it there."
                ) from None
            self._move_to(end)
            return value

    def _move_to(self, position: int) -> None:
        self.line += self._text.count("\n", self._at, position)
        self._at = position

    def _read_more(self) -> bool:
        # Doubling keeps the cost of one long value linear.
        if more := self._stream.read(max(_CHUNK_CHARACTERS, len(self._text) - self._at)):
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)


def _wrapped(whole: dict[str, Any]) -> list[Any]:
    """The rows of a file's only object, if it has a list of them, or is a table by columns."""
    parts = list(whole.values())
    tables = [
        part for part in parts if part and isinstance(part, list) and isinstance(part[0], dict)
    ]
    if len(tables) == 1 and not any(key.casefold().endswith("answers") for key in whole):
        return tables[0]
    if tables or len(parts) < 2:
        return []
    if all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        return [dict(zip(whole, row, strict=True)) for row in zip(*parts, strict=True)]
    if not all(isinstance(part, dict) for part in parts):
        return []
    # pandas writes {column: {row number: value}}; the other way round is {id: row}.
    if all(key.isdigit() for key in parts[0]):
        return [{name: part.get(key) for name, part in whole.items()} for key in parts[0]]
    return [{"id": key, **part} for key, part in whole.items()]


def _record(name: str, place: str, value: Any) -> Record:
    if isinstance(value, dict):
        return Record(name, place, value)
    limits.checked_strings(value, f"{name}, {place}")
    return Record(name, place, problem="not a JSON object")


def _reason(error: ValueError) -> str:
    return str(getattr(error, "msg", "a number is too long")).removesuffix(" at").lower()
