"""Sources that occur twice, exactly or nearly: within train, and between it and another split."""

import zlib
from array import array
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sumsift.corpus.words import fingerprint, plain_words

NEAR_JACCARD = 0.7

_SHINGLE_WORDS = 3
_HASHES = 128
# Two sources at the threshold agree in a whole band at least once, 9,998 times in 10,000.
_BAND_HASHES = 4
_BLOCK = 4096
_MULTIPLIERS = np.random.default_rng(0).integers(2**32, size=(_HASHES, 1), dtype=np.uint32) | 1


@dataclass(frozen=True)
class Matches:
    exact: NDArray[np.bool_]
    near: NDArray[np.bool_]
    """Never true where `exact` is."""


class Sketches:
    """A fingerprint and a MinHash signature of each source: 520 bytes, however long it is."""

    def __init__(self) -> None:
        self._fingerprints, self._signatures = array("Q"), bytearray()

    def __len__(self) -> int:
        return len(self._fingerprints)

    def add(self, source: str) -> None:
        self._fingerprints.append(fingerprint(source))
        self._signatures += _signature(plain_words(source) or [source.encode()]).tobytes()

    def only(self, positions: NDArray[np.intp]) -> "Sketches":
        some = Sketches()
        some._fingerprints.extend(self._fingerprints[position] for position in positions)
        signatures = np.frombuffer(self._signatures, np.uint32).reshape(-1, _HASHES)
        some._signatures += signatures[positions].tobytes()
        return some

    def repeats(self, before: int | None = None) -> Matches:
        """Which sources repeat an earlier one; or, given `before`, one of the first so many."""
        signatures = np.frombuffer(self._signatures, np.uint32).reshape(-1, _HASHES)
        positions = np.arange(len(self))
        bound = positions if before is None else np.minimum(positions, before)
        exact = first_alike(np.frombuffer(self._fingerprints, np.uint64)) < bound
        near = np.zeros(len(self), dtype=bool)
        for band in np.split(signatures, _HASHES // _BAND_HASHES, axis=1):
            # Only with the first of its bucket, so a text that is there often costs no more.
            first = first_alike(mixed_hash(list(band.T)))
            candidates = np.flatnonzero((first < bound) & ~exact & ~near)
            for start in range(0, len(candidates), _BLOCK):
                rows = candidates[start : start + _BLOCK]
                agreement = (signatures[rows] == signatures[first[rows]]).mean(axis=1)
                near[rows] = agreement >= NEAR_JACCARD
        return Matches(exact, near)

    def sharing(self, these: slice, those: slice) -> int:
        """How many of `these` sources are exactly among `those`."""
        fingerprints = np.frombuffer(self._fingerprints, np.uint64)
        return int(np.isin(fingerprints[these], fingerprints[those]).sum())


def _signature(words: list[bytes]) -> NDArray[np.uint32]:
    hashes = np.fromiter(map(zlib.crc32, words), np.uint32, len(words))
    width = min(_SHINGLE_WORDS, len(words))
    count = len(words) - width + 1
    mixed = mixed_hash([hashes[start : start + count] for start in range(width)])
    shingles = (mixed >> np.uint64(32)).astype(np.uint32)
    blocks = (shingles[start : start + _BLOCK] for start in range(0, count, _BLOCK))
    lowest: NDArray[np.uint32] = np.min(
        [(_MULTIPLIERS * each).min(axis=1) for each in blocks], axis=0
    )
    return lowest


def mixed_hash(columns: list[NDArray[np.uint32]]) -> NDArray[np.uint64]:
    """One hash of each row of the columns."""
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        mixed = (mixed + column) * np.uint64(0x9E3779B97F4A7C15)
    return mixed


def first_alike(keys: NDArray[np.integer]) -> NDArray[np.intp]:
    """For each key, where it first occurs."""
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return first[inverse]
