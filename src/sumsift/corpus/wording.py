"""Phrases that the messages about a corpus share."""

from collections.abc import Sequence

_MOST_LISTED = 20
_LONGEST_NAME = 60


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    shown = [name[:_LONGEST_NAME] for name in names[:_MOST_LISTED] if name]
    text = ", ".join(name if name.isprintable() else repr(name) for name in shown)
    return text + (f" and {len(names) - _MOST_LISTED:,} more" if names[_MOST_LISTED:] else "")


def option(setting: str) -> str:
    """A reading setting, as the command line and a job file spell it."""
    return f"--{setting.replace('_', '-')} (corpus.{setting} in a job file)"
