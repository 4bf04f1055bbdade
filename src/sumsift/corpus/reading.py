"""From a file's records to rows."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sumsift.corpus.records import Record, read_records
from sumsift.corpus.rows import Row, RowIds
from sumsift.corpus.settings import ReadSettings
from sumsift.errors import InputError

_SOURCE_NAMES = ("source", "documents", "document", "article", "dialogue", "text")
_SUMMARY_NAMES = ("references", "summary", "highlights", "target", "abstract")


def read_corpus(path: Path, name: str, settings: ReadSettings) -> Iterator[Row]:
    ids, source, summary = RowIds(), "", ""
    for record in read_records(path, name):
        if not source:
            found = list(record.values)
            source = _column(found, settings.source_column, _SOURCE_NAMES, "source", name)
            summary = _column(found, settings.summary_column, _SUMMARY_NAMES, "summary", name)
        others = {
            key: value for key, value in record.values.items() if key not in (source, summary)
        }
        yield ids.assign(Row(_texts(record, source, name), _texts(record, summary, name), others))
    if not source:
        raise InputError(f"{name} holds no rows.")


def _column(found: list[str], given: str | None, usual: Sequence[str], role: str, name: str) -> str:
    by_folded_name = {column.casefold(): column for column in found}
    for candidate in [given] if given else usual:
        if candidate.casefold() in by_folded_name:
            return by_folded_name[candidate.casefold()]
    raise InputError(
        f"{name} has no {role} column{f' {given!r}' if given else ''}. Its columns are "
        f"{', '.join(found)}: name one as corpus.{role}_column."
    )


def _texts(record: Record, column: str, name: str) -> tuple[str, ...]:
    value = record.values.get(column)
    items = value if isinstance(value, list) else [value]
    texts = tuple(item.strip() for item in items if isinstance(item, str) and item.strip())
    if not texts:
        raise InputError(f"{name}, {record.place}: {column!r} has no text. Mend or remove the row.")
    return texts
