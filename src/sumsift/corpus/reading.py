"""From records to rows, with an account of each record that gave none."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

from sumsift.corpus.columns import Columns, find_columns, plain_name
from sumsift.corpus.formats.names import base_name
from sumsift.corpus.limits import checked_strings
from sumsift.corpus.records import Record
from sumsift.corpus.rows import Row, RowIds
from sumsift.corpus.settings import ReadSettings
from sumsift.corpus.texts import BrokenRowError, documents, texts, without_opening_dash
from sumsift.corpus.threads import split_thread
from sumsift.corpus.wording import counted, option
from sumsift.errors import InputError

_RECORDS_SEARCHED = 50
_MOST_LISTED = 5
_SKIPS_BETWEEN_CHECKS = 100_000


@dataclass(frozen=True)
class Skipped:
    """An empty or broken row."""

    file: str
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{base_name(self.file)}, {self.place}: {self.reason}"


class Entry(NamedTuple):
    record: Record
    outcome: Row | Skipped


class Reading:
    """One pass over a corpus, which is the records of each of its files."""

    def __init__(
        self, name: str, files: Iterable[Iterable[Record]], settings: ReadSettings
    ) -> None:
        self.skipped: list[Skipped] = []
        self.columns: Columns | None = None
        """Those of the first file."""
        self._name, self._files, self._settings = name, files, settings

    def rows(self) -> Iterator[Row]:
        return (entry.outcome for entry in self.entries() if isinstance(entry.outcome, Row))

    def entries(self) -> Iterator[Entry]:
        """Raises if too many were skipped: as a rule at the end, when their share is known."""
        ids, total = RowIds(), 0
        for file in self._files:
            for record, columns in self._with_columns(iter(file)):
                total += 1
                try:
                    outcome: Row | Skipped = ids.assign(_row(record, columns))
                except BrokenRowError as error:
                    self.skipped.append(outcome := Skipped(record.file, record.place, str(error)))
                    if len(self.skipped) % _SKIPS_BETWEEN_CHECKS == 0:
                        self._check_share(total)
                yield Entry(record, outcome)
        self._check_share(total)

    def _with_columns(self, records: Iterator[Record]) -> Iterator[tuple[Record, Columns | None]]:
        # More than one record is looked at, as the first may be the one that lacks a key.
        while first := list(islice(records, _RECORDS_SEARCHED)):
            for record in first:
                checked_strings(record.values, record.where)
            if names := list({name: None for record in first for name in record.values}):
                columns = find_columns(names, self._settings, first[0].file)
                self.columns = self.columns or columns
                yield from ((record, columns) for record in chain(first, records))
            else:
                yield from ((record, None) for record in first)

    def _check_share(self, total: int) -> None:
        if not total:
            raise InputError(f"{self._name} holds no rows. Check that it is the right file.")
        allowed = self._settings.max_skipped
        if len(self.skipped) == total or len(self.skipped) / total > allowed:
            raise InputError(
                f"{self._name} has {counted(len(self.skipped), 'empty or broken row')} among "
                f"{total:,}, and at most {100 * allowed:g}% may be left out.\n"
                f"{skipped_lines(self.skipped)}\n"
                f"Mend them, or raise {option('max_skipped')}."
            )


def skipped_lines(skipped: list[Skipped], most: int = _MOST_LISTED) -> str:
    rest = [f"and {len(skipped) - most:,} more"] if skipped[most:] else []
    return "\n".join(f"  {line}" for line in (*skipped[:most], *rest))


def _row(record: Record, columns: Columns | None) -> Row:
    if record.problem or not columns:
        raise BrokenRowError(record.problem or "it has no values")
    _check_characters(checked_strings(record.values, record.where))
    values = record.values
    used = (*columns.source, *columns.summary)
    if record.typed_in:
        values = values | {name: str(values[name]) for name in used if values.get(name) is not None}
    if columns.is_thread:
        sources, summaries = split_thread(values, columns)
    else:
        sources = [text for name in columns.source for text in documents(values.get(name), name)]
        summaries = _references(values, columns)
    for found, names in ((sources, columns.source), (summaries, columns.summary)):
        if not found:
            raise BrokenRowError(f"{names[0]!r} is {'empty' if names[0] in values else 'missing'}")
    others = {name: value for name, value in values.items() if name not in used}
    return Row(tuple(sources), tuple(summaries), others)


def _references(values: dict[str, Any], columns: Columns) -> list[str]:
    found = [text for name in columns.summary for text in texts(values.get(name), name)]
    if found and plain_name(columns.summary[0]) == "highlights":
        found = ["\n".join(found)]  # the points of one summary, and not several summaries
    if found and columns.references:
        try:
            listed = texts(values.get(columns.references), columns.references)
        except BrokenRowError:
            listed = []
        # Without the summary among them, they may as well be a bibliography.
        if found[0] in listed:
            listed.remove(found[0])
            found = [found[0], *listed]
    return list(map(without_opening_dash, found))


def _check_characters(strings: list[str]) -> None:
    try:
        for string in strings:
            if not string.isascii():
                string.encode()
    except UnicodeEncodeError:
        raise BrokenRowError("it has half a character, or bytes of another encoding") from None
