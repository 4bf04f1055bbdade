"""Bounds on what is read. They lie above any real corpus, and input past them is refused."""

from typing import Any

from sumsift.errors import InputError

ROW_CHARACTERS = 32_000_000
NESTING = 64
EXPANSION = 200
"""How many times its own size a compressed file may grow to, once it is past `FREE_BYTES`."""
FREE_BYTES = 128_000_000


def too_large(where: str) -> InputError:
    return InputError(
        f"{where}: a row is over {ROW_CHARACTERS:,} characters, the most that is read. Remove it, "
        "or save the corpus as JSON Lines if it is in fact many rows."
    )


def too_deep(where: str) -> InputError:
    return InputError(
        f"{where}: values are nested over {NESTING} deep, the most that is read. Flatten them."
    )


def check_expansion(name: str, packed_bytes: int, unpacked_bytes: int) -> None:
    if unpacked_bytes > max(FREE_BYTES, EXPANSION * packed_bytes):
        raise InputError(
            f"{name} unpacks to over {EXPANSION} times its size, the most that is read. If it is "
            "a real corpus, save it as JSON Lines without compression."
        )


def checked_strings(values: Any, where: str) -> list[str]:
    """Every string in a record, names too, once it is known to be within the limits."""
    strings: list[str] = []
    level, size = [values], 0
    for _ in range(NESTING + 1):
        below: list[Any] = []
        for value in level:
            if isinstance(value, str):
                strings.append(value)
                size += len(value)
            elif isinstance(value, dict):
                below += (*value, *value.values())
            elif isinstance(value, list | tuple):
                below += value
            if size + len(below) > ROW_CHARACTERS:
                raise too_large(where)
        if not below:
            return strings
        level, size = below, size + len(below)
    raise too_deep(where)
