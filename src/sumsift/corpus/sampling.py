"""A bounded sample of rows that pass by once."""

from bisect import insort

from sumsift.corpus.rows import Row

_MOST_CHARACTERS = 50_000_000


class RowSample:
    """The rows with the lowest ids. Ids are hashes, so the order of the rows plays no part."""

    def __init__(self, most_rows: int) -> None:
        self.rows: list[Row] = []
        self._most_rows, self._characters = most_rows, 0
        self._lowest_dropped: str | None = None

    def offer(self, row: Row) -> None:
        if self._lowest_dropped and row.id >= self._lowest_dropped:
            return
        insort(self.rows, row, key=lambda each: each.id)
        self._characters += len(row.source)
        while len(self.rows) > (self._most_rows if self._characters <= _MOST_CHARACTERS else 1):
            dropped = self.rows.pop()
            self._characters -= len(dropped.source)
            self._lowest_dropped = dropped.id
