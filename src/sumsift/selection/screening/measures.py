"""One pass over the pairs, which keeps a few bytes for each word of a summary and no text."""

import re
import zlib
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
import py3langid
from numpy.typing import NDArray

from sumsift.corpus.overlap import Sketches, mixed_hash
from sumsift.corpus.rows import Row
from sumsift.corpus.words import plain_words

# Words that start alike count as one: stemming that works, roughly, in any language.
_STEM_LETTERS = 5
_MOST_SUMMARY_WORDS = 1_000
_LANGUAGE_CHARACTERS = 300
_CLOSED = re.compile(r"(?<!\.\.)[.!?。！？؟।][\s\"'”’»)\]」]*\Z")
_DEBRIS = re.compile(
    r"</?[a-zA-Z]+[^<>]{0,200}>|&#?\w{2,8};|https?://|www\.\w|\ufffd|Ã[\x80-\xbf]|â€"
)


class Shape(NamedTuple):
    """What can be seen of one pair by itself."""

    source_words: int
    summary_words: int
    summary_hash: int
    closed: bool
    """The summary ends as a sentence does."""
    trails_off: bool
    copied: bool
    debris: bool


@dataclass(frozen=True)
class Measures:
    shapes: np.recarray[Any, Any]
    """A `Shape` for each row."""
    words: NDArray[np.uint32]
    """A hash of each word of each summary, one summary after another."""
    found: NDArray[np.bool_]
    """Whether that word is in its source."""
    found_in_order: NDArray[np.bool_]
    """Whether it follows the same word there."""

    def __len__(self) -> int:
        return len(self.shapes)

    @cached_property
    def owners(self) -> NDArray[np.int32]:
        """The row of each word."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.shapes.summary_words)

    @cached_property
    def share_found(self) -> NDArray[np.float64]:
        """The share of each summary's words that are in its source, rare words counting for more.

        NaN where that says nothing: across two languages, or in a script without spaces.
        """
        weights = np.log((len(self) + len(self.words)) / occurrences(self.words)) ** 2
        shares = self.totals(weights * self.found) / self.totals(weights).clip(min=1e-9)
        return shares if np.quantile(shares, 0.75) >= 0.25 else np.full(len(self), np.nan)

    @cached_property
    def familiar_neighbours(self) -> NDArray[np.float64]:
        """How many words follow one that they also follow in the source, or in another summary."""
        before = self.shifted(self.words, -1)
        elsewhere = occurrences(mixed_hash([before, self.words])) > 1
        return self.totals((self.found_in_order | elsewhere) & (before > 0))

    def shifted(self, of_words: NDArray[Any], by: int) -> NDArray[Any]:
        """For each word, the value of the one `by` places on, or 0 outside its summary."""
        places = np.arange(len(of_words)) + by
        inside = (places >= 0) & (places < len(places))
        inside &= np.roll(self.owners, -by) == self.owners
        return np.asarray(np.roll(of_words, -by) * inside)

    def totals(self, of_words: NDArray[Any]) -> NDArray[np.float64]:
        return np.asarray(np.bincount(self.owners, of_words, len(self)), dtype=np.float64)

    def of(self, rows: NDArray[np.bool_]) -> Self:
        own = rows[self.owners]
        shapes = self.shapes[rows].view(np.recarray)
        return type(self)(shapes, self.words[own], self.found[own], self.found_in_order[own])


def measure(rows: Iterable[Row]) -> tuple[Measures, NDArray[np.object_], Sketches]:
    """Also gives each source's language, as a code such as `en`, and its sketch."""
    shapes, languages, sketches = [], [], Sketches()
    hashes, found, found_in_order = array("I"), bytearray(), bytearray()
    for row in rows:
        source = plain_words(row.source)
        summary = plain_words(row.summary)[:_MOST_SUMMARY_WORDS]
        text = _spaced(source)
        hashes.extend(map(zlib.crc32, summary))
        found.extend(_stem(word) in text for word in summary)
        found_in_order.extend(_spaced(pair) in text for pair in pairwise([b"", *summary]))
        shapes.append(
            Shape(
                source_words=len(source),
                summary_words=len(summary),
                summary_hash=zlib.crc32(_spaced(summary)),
                closed=bool(_CLOSED.search(row.summary[-40:])),
                trails_off=row.summary.endswith(("...", "…", "…]", "...]")),
                copied=_spaced(summary) in text,
                debris=bool(_DEBRIS.search(row.summary)),
            )
        )
        languages.append(py3langid.classify(row.source[:_LANGUAGE_CHARACTERS])[0])
        sketches.add(row.source)
    measures = Measures(
        np.rec.fromrecords(shapes, dtype=list(Shape.__annotations__.items())),
        np.frombuffer(hashes, np.uint32),
        np.frombuffer(found, np.bool_),
        np.frombuffer(found_in_order, np.bool_),
    )
    return measures, np.array(languages, dtype=object), sketches


def occurrences(values: NDArray[Any]) -> NDArray[np.intp]:
    """For each value, how often it occurs."""
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[inverse]


def _spaced(words: Iterable[bytes]) -> bytes:
    return b" %s " % b" ".join(words)


def _stem(word: bytes) -> bytes:
    """As it would occur in a spaced text. A short word must be there whole."""
    start = word[:_STEM_LETTERS] if word.isascii() else word.decode()[:_STEM_LETTERS].encode()
    return b" %s " % word if len(word) < _STEM_LETTERS - 1 else b" " + start
