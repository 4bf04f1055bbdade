"""Reading plain text, with a paragraph a line or wrapped."""

import re
from collections.abc import Iterator
from pathlib import Path

from sumsift.papers.hyphens import Hyphens
from sumsift.papers.paper import Paper, Unreadable
from sumsift.papers.prose import clean, is_references, is_usual_heading, names_in, sections_of
from sumsift.text_files import decoded

_ENDS = re.compile(r"""[.?!:;,。]["”’)\]]*$""")
_UNDERLINE = re.compile(r"[-=_*~]{3,}")
_NUMBERED = re.compile(r"\d{1,2}(\.\d{1,2})*\.? [A-Z]")
_MOST_HEADING_WORDS = 10
_MOST_TITLE_WORDS = 30
_WIDEST_WRAP = 130


def read_text(path: Path) -> Paper:
    text = decoded(path.read_bytes())
    if text.count("\0") > 8:
        raise Unreadable("It is damaged, or not text.")
    lines = [clean(line) for line in text.strip().splitlines()]
    lines = ["" if _UNDERLINE.fullmatch(line) else line for line in lines]
    if lines and lines[0].lower() == "title":
        del lines[0]
    title, authors = "", names_in("")
    if len(lines) > 1 and _is_title(lines[0], lines[1]):
        title = re.sub(r"(?i)^title: ", "", lines.pop(0))
        byline = next((line for line in lines if line), "")
        if not is_usual_heading(byline) and len(names := names_in(byline)) > 1:
            authors = names
            lines.remove(byline)
    return Paper(title=title, authors=authors, sections=sections_of(_paragraphs(lines)))


def _is_title(line: str, following: str) -> bool:
    short = len(line.split()) <= _MOST_TITLE_WORDS and not line.endswith((".", ","))
    runs_on = following[:1].islower() and not is_usual_heading(following)
    return short and not runs_on and not is_usual_heading(line)


def _paragraphs(lines: list[str]) -> Iterator[tuple[str, str]]:
    lengths = sorted(map(len, filter(None, lines))) or [0]
    width = lengths[len(lengths) * 9 // 10]
    hyphens, heading = Hyphens(lines), ""
    pieces: list[str] = []
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if not line:
            continue
        if not pieces and _is_heading(line, above, below, among_references=is_references(heading)):
            heading = "Abstract" if line == "abstract" else line
            continue
        wrapped = width < _WIDEST_WRAP and len(line) > 0.6 * width
        runs_on = below[:1].islower() or (wrapped and not _ENDS.search(line.rstrip(",;")))
        if below and runs_on and not (is_usual_heading(below) and _ENDS.search(line)):
            pieces.append(hyphens.before(line, below))
        else:
            yield heading, "".join([*pieces, line])
            pieces = []


def _is_heading(line: str, above: str, below: str, *, among_references: bool) -> bool:
    if is_usual_heading(line):
        return True
    if among_references or len(line.split()) > _MOST_HEADING_WORDS or _ENDS.search(line):
        return False
    starts = bool(_NUMBERED.match(line)) or (line[0].isupper() and not above and len(line) < 60)
    return starts and not below[:1].islower()
