"""A page's words as lines, in reading order."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from sumsift.papers.pdf.glyphs import Word
from sumsift.papers.prose import clean

# Distances are in ems, the font's size.
_SAME_LINE = 0.6
_A_SPACE = 0.1
_A_GUTTER = 0.9
_BETWEEN_CELLS = 1.6
_BETWEEN_FIGURES = 0.4

_FIGURE = re.compile(r"[-+−]?\d*\.?\d+%?")


@dataclass
class Line:
    words: list[Word]
    page: int
    in_column: bool = False
    """True if it is in one of two columns."""

    @cached_property
    def text(self) -> str:
        return spaced(self.words)

    @cached_property
    def _typical(self) -> Word:
        """A word in the line's main size. Small capitals and formulas must not set it."""
        letters: Counter[float] = Counter()
        for word in self.words:
            letters[round(word.size, 1)] += len(word.text)
        size = max(size for size, n in letters.items() if n >= max(letters.values()) / 3)
        return next(word for word in self.words if round(word.size, 1) == size)

    @property
    def size(self) -> float:
        return round(self._typical.size, 1)

    @property
    def baseline(self) -> float:
        return self._typical.baseline

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def bold(self) -> bool:
        bold = sum(len(word.text) for word in self.words if word.bold)
        return bold > 0.8 * sum(len(word.text) for word in self.words)

    @cached_property
    def cells(self) -> list[str]:
        """The runs of words that wide gaps part."""
        runs = [[self.words[0]]]
        for before, word in pairwise(self.words):
            figures = _FIGURE.fullmatch(before.text) and _FIGURE.fullmatch(word.text)
            widest = _BETWEEN_FIGURES if figures else _BETWEEN_CELLS
            run_in = before.bold and not word.bold and before.text.endswith((".", ":"))
            if word.left - before.right > widest * self.size and not run_in:
                runs.append([])
            runs[-1].append(word)
        return [spaced(run) for run in runs]


def spaced(words: Sequence[Word]) -> str:
    parts = [word.text for word in words[:1]]
    for before, word in pairwise(words):
        touching = abs(word.left - before.right) < _A_SPACE * word.size
        # Punctuation stands alone where a footnote's mark was taken out before it.
        closes = not word.text.strip(".,;:)")
        parts.append(word.text if touching or closes else f" {word.text}")
    return clean(re.sub(r"\.{3,}(?=[ ,])", " …", "".join(parts)))


def lines_of(words: Sequence[Word], page: int, page_width: float) -> list[Line]:
    """Two columns are put in order by where they stand. Any other page is read as drawn."""
    lines = _lines(words, page, gutter=page_width / 2)
    long = [line for line in lines if line.width > page_width / 4 and len(line.cells) == 1]
    across = sum(_crosses(line, page_width) for line in long)
    middle_column = sum(
        _crosses(line, page_width) and line.width < page_width / 3 and len(line.words) > 3
        for line in lines
    )
    if across >= len(long) - across or middle_column > max(len(lines) / 6, 8):
        return _lines(words, page, gutter=None)

    ordered: list[Line] = []
    band: list[Line] = []
    for line in sorted(lines, key=lambda line: (round(line.baseline), line.left)):
        line.in_column = not _crosses(line, page_width)
        if line.in_column:
            band.append(line)
        else:
            ordered += [*_left_then_right(band, page_width), line]
            band = []
    return ordered + _left_then_right(band, page_width)


def _lines(words: Sequence[Word], page: int, gutter: float | None) -> list[Line]:
    runs: list[list[Word]] = []
    for word in words:
        if runs and _continues(runs[-1], word, gutter):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [line for run in runs if (line := Line(run, page)).text]


def _continues(run: list[Word], word: Word, gutter: float | None) -> bool:
    last = run[-1]
    size = max(last.size, word.size)
    if word.left < last.left - size:
        return False
    if min(abs(word.baseline - each.baseline) for each in (run[0], last)) > _SAME_LINE * size:
        return False
    over_gutter = gutter is not None and last.right - size < gutter < word.left + size
    return not (over_gutter and word.left - last.right > _A_GUTTER * size)


def _crosses(line: Line, page_width: float) -> bool:
    """An overfull line may stray a little into the gutter."""
    middle = page_width / 2
    slack = min(line.width / 8, page_width / 25)
    return line.left + slack < middle < line.right - slack


def _left_then_right(band: list[Line], page_width: float) -> list[Line]:
    return sorted(band, key=lambda line: line.left + line.right > page_width)
