"""A file's bytes, through gzip or zstd if it begins as they do."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import pyarrow as pa

from sumsift.corpus.limits import check_expansion
from sumsift.corpus.records import CorpusFile
from sumsift.errors import InputError

CHUNK_BYTES = 1 << 20

_GZIP = b"\x1f\x8b"
_ZSTD = (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")  # pzstd begins with a frame to skip


def is_packed(file: CorpusFile) -> bool:
    with file.path.open("rb") as raw:
        return raw.read(4).startswith((_GZIP, *_ZSTD))


@contextmanager
def open_bytes(file: CorpusFile) -> Iterator[IO[bytes]]:
    with file.path.open("rb") as raw:
        magic = raw.peek(4)
        if magic.startswith(_GZIP):
            stream = gzip.GzipFile(fileobj=raw)
        elif magic.startswith(_ZSTD):
            # Unlike the zstandard package's reader, Arrow's notices a file that is cut short.
            stream = pa.CompressedInputStream(raw, "zstd")
        else:
            yield raw
            return
        with stream:
            yield io.BufferedReader(_Bounded(stream, raw, file.name), CHUNK_BYTES)


def damaged(name: str, error: Exception) -> InputError:
    reason = str(error).partition("\n")[0].rstrip(".")
    return InputError(f"{name} is cut short or damaged ({reason}). Copy or save it again.")


class _Bounded(io.RawIOBase):
    def __init__(self, stream: Any, packed: IO[bytes], name: str) -> None:
        self._stream, self._packed, self._name = stream, packed, name
        self._size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read(min(len(buffer), CHUNK_BYTES))
        except (OSError, EOFError, zlib.error) as error:
            raise damaged(self._name, error) from error
        self._size += len(data)
        check_expansion(self._name, self._packed.tell(), self._size)
        buffer[: len(data)] = data
        return len(data)
