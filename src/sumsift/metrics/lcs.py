"""Longest common subsequences, with each row of the usual table held in the bits of an integer."""

from collections.abc import Sequence


class Subsequences:
    """Compares one token sequence, the reference, with others."""

    def __init__(self, reference: Sequence[str]) -> None:
        self._reference = reference
        self._places: dict[str, int] = {}
        for index, token in enumerate(reference):
            self._places[token] = self._places.get(token, 0) | 1 << index

    def length(self, other: Sequence[str]) -> int:
        return len(self._reference) - self._columns(other)[-1].bit_count()

    def positions(self, other: Sequence[str]) -> list[int]:
        """Where in the reference one longest subsequence lies. Ties fall as in rouge-score."""
        columns = self._columns(other)
        found, i, j = [], len(self._reference), len(other)
        while i and j:
            if self._reference[i - 1] == other[j - 1]:
                i, j = i - 1, j - 1
                found.append(i)
            elif columns[j] >> (i - 1) & 1:
                i -= 1
            else:
                j -= 1
        return found

    def _columns(self, other: Sequence[str]) -> list[int]:
        """Bit i of entry j is set where reference token i adds nothing against `other[:j]`."""
        every_bit = (1 << len(self._reference)) - 1
        columns = [every_bit]
        for token in other:
            column = columns[-1]
            matches = column & self._places.get(token, 0)
            columns.append(((column + matches) | (column - matches)) & every_bit)
        return columns
