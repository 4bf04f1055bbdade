"""The formats by name, and the files that each makes."""

import json
from importlib import import_module
from pathlib import PurePath
from typing import Literal, get_args

from sumsift.errors import InputError
from sumsift.matrix.checksums import checksums_of
from sumsift.matrix.table import Matrix

Format = Literal["json", "csv", "xlsx", "md", "tex", "html"]
FORMATS: tuple[Format, ...] = get_args(Format)
OTHER_NAMES = {"markdown": "md", "latex": "tex", "htm": "html", "excel": "xlsx"}

MARK = "A synthesis matrix made by sumsift."
"""In the first line of a Markdown, LaTeX or BibTeX file."""

_WRITERS = {
    "csv": "sheets:as_csv",
    "xlsx": "sheets:as_xlsx",
    "md": "markdown:as_markdown",
    "html": "page:as_html",
}


def format_of(name: str) -> Format:
    ending = PurePath(name).suffix.lower().removeprefix(".")
    for known in FORMATS:
        if known == OTHER_NAMES.get(ending, ending):
            return known
    raise InputError(f"{name} names no format. End it with .{', .'.join(FORMATS)}.")


def files_of(matrix: Matrix, name: str, bibliography: str | None = None) -> dict[str, bytes]:
    """Contents by file name. LaTeX comes with a .bib file, whose stem is `bibliography`."""
    chosen = format_of(name)
    if chosen == "json":
        checksums = {paper.id: checksums_of(matrix, paper) for paper in matrix.papers}
        fields = {**matrix.model_dump(mode="json"), "checksums": checksums}
        return {name: f"{json.dumps(fields, indent=2, ensure_ascii=False)}\n".encode()}
    if chosen == "tex":
        from sumsift.matrix.writers.latex import as_bibtex, as_latex

        stem = bibliography or PurePath(name).stem
        return {name: as_latex(matrix, stem).encode(), f"{stem}.bib": as_bibtex(matrix).encode()}
    module, _, function = _WRITERS[chosen].partition(":")
    return {name: getattr(import_module(f"{__package__}.{module}"), function)(matrix)}


def is_a_matrix(start: bytes) -> bool:
    """Whether a file that starts so is one of ours, and thus no paper."""
    ours = b"".join(start[:40].split()).startswith(b'{"papers":[')
    return ours or MARK.encode() in start.partition(b"\n")[0]
