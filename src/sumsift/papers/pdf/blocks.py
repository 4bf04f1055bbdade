"""A paper's lines as blocks, without what is printed round the text of every page."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Self

from sumsift.papers.pdf.lines import Line
from sumsift.papers.prose import CAPTION

Block = list[Line]

_PAGE_NUMBER = re.compile(r"(page\s*)?[-– ]*\d{1,5}[-– ]*(\s*(of|/)\s*\d+)?", re.IGNORECASE)
_IMPRINT = re.compile(r"^Proceedings of |©|c\s?⃝|[c©]\s?(19|20)\d\d Association")


@dataclass(frozen=True)
class Body:
    """How the running text is set."""

    size: float
    leading: float
    widths: dict[bool, float]
    """Of a full line, in a column and across the page."""

    @classmethod
    def of(cls, lines: Sequence[Line]) -> Self:
        letters: Counter[float] = Counter()
        for line in lines:
            letters[line.size] += len(line.text) if len(line.cells) == 1 else 1
        # In a short paper, the smaller type of the references may outweigh the text.
        size = max(size for size, n in letters.items() if n >= 0.6 * max(letters.values()))
        usual = [line for line in lines if abs(line.size - size) < 0.3]
        steps = [b.baseline - a.baseline for a, b in pairwise(usual)]
        widths = {}
        for in_column in (True, False):
            found = sorted(line.width for line in usual if line.in_column == in_column)
            widths[in_column] = found[len(found) * 3 // 4] if found else 0
        widths[False] = max(widths.values())
        leading = median([step for step in steps if 0.8 * size < step < 3 * size] or [1.2 * size])
        return cls(size, leading, widths)

    def fills(self, line: Line, share: float = 0.75) -> bool:
        return line.width >= share * self.widths[line.in_column]

    def is_smaller(self, line: Line) -> bool:
        return line.size < 0.94 * self.size


def without_furniture(pages: Sequence[list[Line]], body: Body) -> list[Line]:
    """Drops page numbers, the publisher's imprint, and running heads and feet."""
    edges = [line for page in pages for line in _at_the_edges(page, body)]
    seen_on: defaultdict[str, set[int]] = defaultdict(set)
    for line in edges:
        seen_on[_wording(line)].add(line.page)
    furniture = {
        id(line)
        for line in edges
        if line.size < 1.15 * body.size
        and (len(seen_on[_wording(line)]) > 1 or _IMPRINT.search(line.text))
    }
    return [
        line
        for page in pages
        for line in page
        if id(line) not in furniture and not _PAGE_NUMBER.fullmatch(line.text)
    ]


def _wording(line: Line) -> str:
    """With its size, as a running head may repeat the title."""
    return re.sub(r"[\W\d]", "", line.text) + str(round(line.size))


def _at_the_edges(page: list[Line], body: Body) -> list[Line]:
    """The top and bottom lines, where a gap sets them off from the rest."""
    found = []
    downwards = sorted(page, key=lambda line: line.baseline)
    for lines in (downwards, downwards[::-1]):
        edge: list[Line] = []
        for count, (line, inner) in enumerate(pairwise(lines[:6]), start=1):
            if abs(line.baseline - lines[0].baseline) > 2.5 * body.leading:
                break
            if abs(inner.baseline - line.baseline) > 1.4 * body.leading:
                edge = lines[:count]
                if not all(_PAGE_NUMBER.fullmatch(each.text) for each in edge):
                    break
        found += edge
    return found


def blocks_of(lines: Sequence[Line], body: Body) -> list[Block]:
    """Runs of lines in one size and weight, with no extra space between them."""
    blocks: list[Block] = []
    for line in lines:
        if blocks and _adjoins(blocks[-1][-1], line, body):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _adjoins(above: Line, line: Line, body: Body) -> bool:
    step = (line.baseline - above.baseline) / max(line.size, above.size)
    alike = abs(above.size - line.size) < 0.06 * body.size and above.bold == line.bold
    close = above.page == line.page and -0.5 < step < 1.25 * body.leading / body.size
    if CAPTION.match(line.text) and (len(above.cells) > 1 or not body.fills(above)):
        return False
    # The rest of a broken word may be all in small capitals.
    return close and (alike or above.text.endswith("-"))
