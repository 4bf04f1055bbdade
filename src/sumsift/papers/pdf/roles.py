"""What each block of a paper is: a heading, running text, a table, or none of those."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from sumsift.papers.hyphens import Hyphens
from sumsift.papers.paper import Table
from sumsift.papers.pdf.blocks import Block, Body
from sumsift.papers.pdf.lines import Line
from sumsift.papers.prose import CAPTION, is_references, is_usual_heading

BULLET = re.compile(r"[•◦▪●∙·∗*–\uf0b7\uf0a7]\s*|\(?(\d{1,2}|[a-h]|[ivx]{1,4})[.)]\s+(?=[A-Z])")
ENDS_A_CLAUSE = re.compile(r"""[.?!:;。]["”’)\]]*$""")
RUN_IN_ABSTRACT = re.compile(r"(Abstract|ABSTRACT)\s*[.:—–-]\s*")
A_WHOLE_SENTENCE = re.compile(r"[A-Z]\S*( \S+)? [a-z]{2,} .*[.?!]")
_NUMBERED = re.compile(r"(\d{1,2}|[A-Z]|[IVX]+)(\.\d{1,2})*\.?\s+[^\W_a-z].*")
_SUBSECTION = re.compile(r"(\d{1,2}(\.\d{1,2})+\.?|[IVX]+\.)\s+[A-Z][^.]*")
_RELATION = re.compile("[=≤≥≈∝←]")
_MOST_HEADING_WORDS = 16


@dataclass
class Part:
    heading: str
    lines: list[Line]


def parts_of(blocks: Sequence[Block], body: Body) -> list[Part]:
    """The running text under each heading, but for the reference list."""
    parts = [Part("", [])]
    for block in blocks:
        if heading := _heading(block, body):
            parts.append(Part(heading, []))
            continue
        if is_usual_heading(block[0].text) and block[0].text[0].isupper() and len(block) > 1:
            parts.append(Part(block[0].text, []))
            block = block[1:]
        elif RUN_IN_ABSTRACT.match(block[0].text) and len(parts) == 1:
            parts.append(Part("Abstract", []))
        part = parts[-1]
        in_abstract = part.heading.lower() == "abstract" and _is_like(block[0], part.lines)
        if in_abstract or not (body.is_smaller(block[0]) or _is_aside(block, body)):
            part.lines += _prose(block, part.lines[-1] if part.lines else None, body)
    return [part for part in parts if part.lines and not is_references(part.heading)]


def tables_of(blocks: Sequence[Block], body: Body, hyphens: Hyphens) -> Iterator[Table]:
    """Each table's caption, with the rows that stand before it or else after it."""
    for at, block in enumerate(blocks):
        if (caption := CAPTION.match(block[0].text)) and caption["table"]:
            page = block[0].page
            above = _rows(blocks[max(0, at - 40) : at][::-1], page, body)[::-1]
            rows = above or _rows(blocks[at + 1 : at + 41], page, body)
            lines = [" | ".join(line.cells) for row in rows for line in row]
            said = "".join(hyphens.pieces([line.text for line in block]))
            yield Table(text="\n".join([said, *lines]), page=page)


def _rows(blocks: Sequence[Block], page: int, body: Body) -> list[Block]:
    rows = []
    for block in blocks:
        is_text = len(block) > 1 and all(len(line.cells) == 1 for line in block)
        if block[0].page != page or CAPTION.match(block[0].text) or _heading(block, body):
            break
        if is_text and body.fills(block[0], 0.9):
            break
        rows.append(block)
    return rows


def _heading(block: Block, body: Body) -> str | None:
    first, text = block[0], " ".join(line.text for line in block)
    if len(block) > 3 or len(text.split()) > _MOST_HEADING_WORDS or len(first.cells) > 2:
        return None
    if first.size < 0.88 * body.size or not re.search(r"[^\W\d_]{2}", text) or CAPTION.match(text):
        return None
    larger = first.size > 1.06 * body.size
    stands_out = larger or first.bold
    if is_usual_heading(text) and not text[0].islower():
        found = stands_out or not body.is_smaller(first) or text.lower() == "abstract"
    elif body.is_smaller(first):
        found = False
    elif _NUMBERED.fullmatch(text):
        # Set in italics or small capitals, it has only its wording to go by.
        in_title_case = len(block) == 1 and not re.search(r"\b[a-z]{5}|\s\S*[\d.,:]", text)
        worded = _SUBSECTION.fullmatch(text) or (in_title_case and re.match(r"\d+\. ", text))
        found = stands_out or bool(worded and not body.fills(first, 0.95))
    else:
        found = larger and first.bold and len(first.cells) == 1 and text[0].isupper()
    return re.sub(r"(?<=[a-z])- (?=[a-z])", "", text) if found else None


def _is_like(line: Line, earlier: list[Line]) -> bool:
    return not earlier or (abs(line.size - earlier[-1].size) < 0.3 and not CAPTION.match(line.text))


def _is_aside(block: Block, body: Body) -> bool:
    """A caption, a footnote in the text's own size, or the large lettering of a figure."""
    first, mark = block[0], block[0].words[0]
    raised = mark.size < 0.85 * first.size and mark.baseline < first.baseline - 1
    footnote = raised and mark.text[0] in "123456789*∗†‡"
    return footnote or bool(CAPTION.match(first.text)) or first.size > 1.2 * body.size


def _prose(block: Block, previous: Line | None, body: Body) -> list[Line]:
    """The lines that are not a table's rows, a formula or the labels of a figure."""
    kept: list[Line] = []
    full = sum(body.fills(line) and len(line.cells) == 1 for line in block)
    is_paragraph = full > max(len(block) / 2, 1)
    for line in block:
        letters = sum(map(str.isalpha, line.text)) / len(line.text.replace(" ", ""))
        ends = bool(ENDS_A_CLAUSE.search(line.text))
        cells = len(line.cells) - bool(BULLET.match(line.text))
        unfinished = previous is not None and body.fills(previous)
        follows = unfinished and bool(kept) and kept[-1] is previous
        if _is_formula(line, body) and not (follows and ends):
            keep = False
        elif is_paragraph and letters > 0.85 and (cells <= 1 or body.fills(line, 0.97)):
            keep = True
        elif cells > 1:  # most often a table's row
            keep = letters > 0.7 and body.fills(line, 0.9) and _is_loose_text(line)
        elif body.fills(line):
            keep = letters > 0.45 or (follows and letters > 0.15)
        elif follows or (unfinished and ends and line is block[0] and "=" not in line.text):
            # A paragraph's last line, which may be the first of a column.
            keep = ends or letters > 0.5
        else:
            worded = letters > 0.7 and len(line.words) > 2
            keep = worded and (ends or bool(BULLET.match(line.text)) or _is_narrow_text(block))
            keep = keep or bool(A_WHOLE_SENTENCE.fullmatch(line.text))
        if keep:
            kept.append(line)
            previous = line
    return kept


def _is_formula(line: Line, body: Body) -> bool:
    worded = sum(map(len, re.findall(r"(?:^| )[A-Za-z][a-z]{2,}(?=[ ,.:-]|$)", line.text)))
    return (
        bool(_RELATION.search(line.text))
        and not body.fills(line, 0.96)
        and worded < len(line.text) / 4
    )


def _is_loose_text(line: Line) -> bool:
    """A loosely justified line, or one with a run-in heading, has wide gaps too."""
    widest = max(after.left - before.right for before, after in pairwise(line.words))
    return widest < 2.6 * line.size and len(line.cells) <= 3


def _is_narrow_text(block: Block) -> bool:
    """A quotation, or text that flows round a figure."""
    words = sum(len(line.words) for line in block)
    plain = all(len(line.cells) == 1 for line in block)
    return plain and words > 4 * len(block) and bool(ENDS_A_CLAUSE.search(block[-1].text))
