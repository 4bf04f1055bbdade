"""Reading a paper in whichever format its name ends with."""

from importlib import import_module
from pathlib import Path

from sumsift.papers.paper import Paper, Unreadable

REVISION = 2
"""Raised whenever a reader's results change, so that cached and stored papers are not reused."""

MOST_PDF_BYTES = 100 << 20
_MOST_BYTES = {".pdf": MOST_PDF_BYTES, ".md": 5 << 20, ".markdown": 5 << 20, ".txt": 5 << 20}
_MOST_OTHER_BYTES = 20 << 20
_MOST_SENTENCES = 30_000

# Longer endings first. Each reader is imported on first use, with its library.
_READERS = {
    ".pdf": "pdf.reader:read_pdf",
    ".grobid.tei.xml": "xml_papers:read_xml",
    ".tei.xml": "xml_papers:read_xml",
    ".tei": "xml_papers:read_xml",
    ".xml": "xml_papers:read_xml",
    ".json": "json_papers:read_json",
    ".tex": "latex:read_latex",
    ".md": "markdown:read_markdown",
    ".markdown": "markdown:read_markdown",
    ".txt": "plain_text:read_text",
}
FORMATS = ".pdf, .tei.xml, .json, .tex, .md or .txt"


def ending_of(name: str) -> str | None:
    """The format's ending, in lower case, if a reader knows it."""
    return next((ending for ending in _READERS if name.lower().endswith(ending)), None)


def check_size(size: int, ending: str) -> None:
    most = _MOST_BYTES.get(ending, _MOST_OTHER_BYTES)
    if size == 0:
        raise Unreadable("It is damaged: the file is empty.")
    if size > most:
        raise Unreadable(
            f"It is too large: {size / 2**20:,.0f} MB, and the most is {most >> 20} MB. "
            "Split or compress it."
        )


def read_paper(path: Path) -> Paper:
    """Raises `Unreadable`, with the reason, for a file that gives no sentence."""
    if (ending := ending_of(path.name)) is None:
        raise Unreadable(f"Its format is not one of {FORMATS}.")
    module, _, function = _READERS[ending].partition(":")
    read = getattr(import_module(f"sumsift.papers.{module}"), function)
    try:
        check_size(path.stat().st_size, ending)
        paper: Paper = read(path)
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from error
    except RecursionError as error:
        raise Unreadable("It is damaged: its brackets or groups are nested too deeply.") from error
    except (ArithmeticError, LookupError, RuntimeError, TypeError, ValueError) as error:
        # Parsers meet every kind of file, and one that trips them must not stop the others.
        raise Unreadable(f"It is damaged: its reader stopped with {error!r:.100}.") from error
    if not (sentences := len(paper.sentences)):
        raise Unreadable("It holds no running text.")
    if sentences > _MOST_SENTENCES:
        raise Unreadable(
            f"It is too large: {sentences:,} sentences, and the most is {_MOST_SENTENCES:,}. "
            "Split it."
        )
    return paper
