"""Choosing a file's reader: by its first bytes, then its name, then its first characters."""

import shutil
from collections.abc import Iterator

from sumsift.corpus.formats.columnar import read_arrow, read_parquet
from sumsift.corpus.formats.delimited import read_delimited
from sumsift.corpus.formats.json_files import read_json
from sumsift.corpus.formats.names import Format, format_of
from sumsift.corpus.formats.plain import read_pair, read_story
from sumsift.corpus.formats.text import TextFile
from sumsift.corpus.formats.unpacking import is_packed, open_bytes
from sumsift.corpus.records import CorpusFile, Record
from sumsift.corpus.settings import ReadSettings
from sumsift.errors import InputError
from sumsift.paths import scratch_folder

_BINARY: dict[bytes, Format] = {
    b"PAR1": "parquet",
    b"ARROW1": "arrow",
    b"\xff\xff\xff\xff": "arrow",
    b"PK\x03\x04": "xlsx",
}
_NO_CORPUS = {
    b"\xd0\xcf\x11\xe0": "an old or a locked Excel workbook. Save it as xlsx, with no password",
    b"%PDF": "a PDF, and no table. For papers there is `sumsift matrix`",
    b"version https://git-lfs": "only a Git LFS pointer. Fetch the file with `git lfs pull`",
    b"<!DOCTYPE html": "a web page. Give the address of the file itself",
    b"<!doctype html": "a web page. Give the address of the file itself",
    b"<html": "a web page. Give the address of the file itself",
    b"BZh91AY": "compressed with bzip2. Unpack it; gzip and zstd are read as they are",
    b"\xfd7zXZ": "compressed with xz. Unpack it; gzip and zstd are read as they are",
    b"7z\xbc\xaf": "a 7z archive. Unpack it",
}


def read_records(file: CorpusFile, settings: ReadSettings) -> Iterator[Record]:
    try:
        yield from _reader(file, settings)
    except OSError as error:
        raise InputError(f"Cannot read {file.name}: {error.strerror or error}.") from error


def _reader(file: CorpusFile, settings: ReadSettings) -> Iterator[Record]:
    if file.mate:
        return read_pair(*(TextFile.of(side, settings.encoding) for side in (file, file.mate)))
    with open_bytes(file) as data:
        start = data.read(512)
    for magic, binary in _BINARY.items():
        if start.startswith(magic):
            return _read_binary(file, binary, settings)
    for magic, what in _NO_CORPUS.items():
        if start.lstrip().startswith(magic):
            raise InputError(f"{file.name} is {what}.")
    if start[257:263] in (b"ustar\0", b"ustar "):
        raise InputError(f"{file.name} is a tar archive. Unpack it, and give the folder.")
    named = format_of(file.name)
    if start and named in _BINARY.values():
        raise InputError(f"{file.name} is no {named} file. Save it again, or correct its ending.")
    return _read_text(TextFile.of(file, settings.encoding), named, settings)


def _read_binary(file: CorpusFile, kind: Format, settings: ReadSettings) -> Iterator[Record]:
    with scratch_folder() as scratch:
        if is_packed(file):  # these formats are read from their end
            with open_bytes(file) as data, (scratch / kind).open("wb") as copy:
                shutil.copyfileobj(data, copy)
            file = CorpusFile(scratch / kind, file.name)
        if kind == "xlsx":
            from sumsift.corpus.formats.workbook import read_workbook

            yield from read_workbook(file, settings)
        else:
            yield from read_parquet(file) if kind == "parquet" else read_arrow(file)


def _read_text(text: TextFile, named: Format | None, settings: ReadSettings) -> Iterator[Record]:
    if named == "story":
        return read_story(text)
    start = text.start(4096).lstrip()
    if named in ("json", "jsonl") or start.startswith(('{"', "[{", "{\n", "[\n")):
        return read_json(text)
    if named == "xml" or (named is None and start.startswith("<")):
        from sumsift.corpus.formats.yahoo import read_yahoo

        return read_yahoo(text)
    if (
        start.count("\0") > len(start) / 2
        or sum(each < "\t" for each in start.replace("\0", "")) > 40
    ):
        raise InputError(f"{text.name} is not text. Save it as JSON Lines, CSV, Parquet or xlsx.")
    return read_delimited(text, settings)
