"""From a value in a file to clean texts, so that however it was saved it gives the same row."""

import ast
import json
import math
import unicodedata
from contextlib import suppress
from typing import Any

_DOCUMENT_BREAKS = ("|||||", "story_separator_special_tag")
_SPREADSHEET_ERRORS = {"#N/A", "#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!"}
_TEXT_KEYS = ("text", "body", "content", "answer")


class BrokenRowError(Exception):
    """The row cannot be used. The message says why, and quotes none of its text."""


def texts(value: Any, column: str) -> list[str]:
    """The texts in a value that is one, or a list of them. Empty ones are left out."""
    found = (clean(text_of(item, column)) for item in items(value))
    return [text for text in found if text and text not in _SPREADSHEET_ERRORS]


def documents(value: Any, column: str) -> list[str]:
    """As `texts`, and cut at the separators of Multi-News."""
    found = texts(value, column)
    for separator in _DOCUMENT_BREAKS:
        found = [piece.strip() for text in found for piece in text.split(separator)]
    return list(filter(None, found))


def without_opening_dash(summary: str) -> str:
    """Every summary of Multi-News has one. A list with a dash on each line keeps its own."""
    return summary if "\n– " in summary else summary.removeprefix("– ")


def items(value: Any) -> list[Any]:
    """A list's items, also where a table's cell holds it as JSON or as Python prints it."""
    if (
        isinstance(value, str)
        and value.startswith(('["', "['", "[{", "[]"))
        and value.endswith("]")
    ):
        with suppress(ValueError, RecursionError):
            return list(json.loads(value))
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if repr(parsed := ast.literal_eval(value)) == value:
                return list(parsed)
    return list(value) if isinstance(value, list | tuple) else [value]


def text_of(item: Any, column: str) -> str:
    if isinstance(item, dict):
        by_name = {str(key).casefold(): value for key, value in item.items()}
        item = next((by_name[key] for key in _TEXT_KEYS if key in by_name), item)
    if item is None or (isinstance(item, float) and math.isnan(item)):
        return ""
    if isinstance(item, bytes):  # older programs write Parquet's strings as binary
        with suppress(UnicodeDecodeError):
            return item.decode()
    if not isinstance(item, str):
        raise BrokenRowError(f"{column!r} holds a value of type {type(item).__name__}, not text")
    return item


def clean(text: str) -> str:
    if "NEWLINE_CHAR" in text:
        text = "\n".join(line.strip() for line in text.split("NEWLINE_CHAR"))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\ufeff", "")
    return text.replace("\0", "").strip()
