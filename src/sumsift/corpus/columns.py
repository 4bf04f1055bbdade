"""Which columns hold a row's source and its summary."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from sumsift.corpus.settings import ReadSettings
from sumsift.corpus.wording import listed, option
from sumsift.errors import InputError

# The usual names, without case, spaces or underscores. A later rank counts only if no name of
# an earlier one is there; two of one rank are a question for the user.
_ANSWERS = "answers nbestanswers otheranswers"
_ACCEPTED = "bestanswer acceptedanswer bestanswerid acceptedanswerid accepted"
_SOURCE_RANKS = (
    "source sources src document documents doc docs article articles dialogue dialog text texts "
    "content body sourcetext inputtext articletext fulltext maintext emailbody",
    "input story report transcript conversation description",
    "abstract",
)
_SUMMARY_RANKS = (
    "summary summaries highlights target targets tgt tldr targettext summarytext referencesummary",
    "reference references abstract output",
    "headline subjectline",
)


@dataclass(frozen=True)
class Columns:
    source: tuple[str, ...]
    summary: tuple[str, ...]
    """Empty in a thread whose answers themselves say which was accepted."""
    references: str | None = None
    """A further column that may list the summary together with others."""

    @property
    def is_thread(self) -> bool:
        return plain_name(self.source[0]) in _ANSWERS.split()


def find_columns(names: Sequence[str], settings: ReadSettings, file: str) -> Columns:
    sources, summaries = _candidates(names, settings)
    thread = len(sources) == 1 and Columns(sources[0], ()).is_thread
    for role, found in (("source", sources), ("summary", summaries)):
        setting = f"{role}_column"
        given = getattr(settings, setting)
        if len(found) > 1:
            rivals = " or ".join(repr(each[0]) for each in found)
            trouble = f"could have its {role} in {rivals}"
        elif not found and (given or not thread):
            trouble = f"has no column {given!r}" if given else f"has no usual {role} column"
        else:
            continue
        raise InputError(
            f"{file} {trouble}. Its columns are {listed(names)}: name one with {option(setting)}."
        )
    if summaries and set(sources[0]) & set(summaries[0]):
        raise InputError(
            f"{file}: {summaries[0][0]!r} cannot be both source and summary. Its columns are "
            f"{listed(names)}: name another with {option('summary_column')}."
        )
    further = [] if settings.summary_column else _matching(names, "references")
    return Columns(
        sources[0], summaries[0] if summaries else (), further[0][0] if further else None
    )


def roles_found(names: Sequence[str], settings: ReadSettings) -> int:
    """For how many of source and summary there is a column."""
    return sum(map(bool, _candidates(names, settings)))


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.casefold())


def _candidates(
    names: Sequence[str], settings: ReadSettings
) -> tuple[list[tuple[str, ...]], list[tuple[str, ...]]]:
    sources, summaries = (
        _given(names, settings.source_column),
        _given(names, settings.summary_column),
    )
    free = [name for name in names if not any(name in each for each in sources + summaries)]
    answers = _matching(free, _ANSWERS)
    accepted = _ranked(free, (_ACCEPTED, "answer"))
    if not settings.source_column:
        # A thread's question is often in a column named body or text.
        thread = answers and (accepted or not _ranked(free, _SUMMARY_RANKS))
        sources = answers if thread else _ranked(free, _SOURCE_RANKS) or answers
    if not settings.summary_column:
        thread = len(sources) == 1 and Columns(sources[0], ()).is_thread
        free = [name for name in free if not any(name in each for each in sources)]
        summaries = accepted[:1] if thread and accepted else _ranked(free, _SUMMARY_RANKS)
    return sources, summaries


def _given(names: Sequence[str], wanted: str | None) -> list[tuple[str, ...]]:
    def spelled(name: str) -> str | None:
        alike = (each for each in names if plain_name(each) == plain_name(name))
        return name if name in names else next(alike, None)

    if not wanted:
        return []
    found = [spelled(wanted)] if spelled(wanted) else list(map(spelled, wanted.split(",")))
    return [] if None in found else [tuple(filter(None, found))]


def _ranked(names: Sequence[str], ranks: Sequence[str]) -> list[tuple[str, ...]]:
    return next(filter(None, (_matching(names, rank) for rank in ranks)), [])


def _matching(names: Sequence[str], usual: str) -> list[tuple[str, ...]]:
    """A name alone, or numbered ones such as summary1 and summary2 together."""
    wanted = usual.split()
    # A table's second column of one name has been given a number in brackets.
    alone: list[tuple[str, ...]] = [
        (name,) for name in names if plain_name(re.sub(r" \(\d+\)$", "", name)) in wanted
    ]
    series: dict[str, list[str]] = {}
    for name in names:
        if (stem := plain_name(name).rstrip("0123456789")) in wanted:
            series.setdefault(stem, []).append(name)
    return alone or [
        tuple(sorted(each, key=lambda name: (len(name), name))) for each in series.values()
    ]
