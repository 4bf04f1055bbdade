"""The title, authors and year on a paper's first page."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from sumsift.papers.paper import Citation
from sumsift.papers.pdf.blocks import Body
from sumsift.papers.pdf.lines import Line
from sumsift.papers.pdf.roles import A_WHOLE_SENTENCE, RUN_IN_ABSTRACT
from sumsift.papers.prose import clean, is_usual_heading, names_in, year_in

_IMPRINT = re.compile(r"©|Copyright|Proceedings|Association for|Published|Vol(ume|\.)|pages \d")


def front_matter(page: Sequence[Line], body: Body) -> list[Line]:
    """The lines above the first heading or, with none, above the first running text."""
    starts = [
        line for line in page if is_usual_heading(line.text) or RUN_IN_ABSTRACT.match(line.text)
    ]
    text = sorted((it for it in page if _is_text(it, body)), key=lambda line: line.baseline)
    if not (starts or text):
        return []
    top = min(line.baseline for line in [*starts[:1], *text[1:2]] or text)
    if text and text[0].baseline < top < text[0].baseline + 2 * body.leading:
        top = text[0].baseline
    above = [line for line in page if line.baseline < top - body.size]
    if not starts and len(above) > 1:
        last = max(above, key=lambda line: line.baseline)
        is_heading = last.bold and last.size < max(line.size for line in above)
        if is_heading and any(abs(last.left - line.left) < 1 for line in text[:4]):
            above.remove(last)
    return sorted(above, key=lambda line: (round(line.baseline), line.left))


def _is_text(line: Line, body: Body) -> bool:
    lower_case = sum(word.text.isalpha() and word.text.islower() for word in line.words)
    worded = lower_case > len(line.words) / 2 > 2 or bool(A_WHOLE_SENTENCE.fullmatch(line.text))
    return worded and line.size < 1.05 * body.size and not line.bold


def citation_of(front: list[Line], page: Sequence[Line], metadata: Mapping[str, str]) -> Citation:
    """What is printed comes first, as a file's own properties are often a template's."""
    largest = max((line.size for line in front), default=0)
    runs = groupby(front, lambda line: line.size > 0.95 * largest)
    title = next((list(lines) for is_title, lines in runs if is_title), [])[:4]
    below = [line for line in front if title and line.baseline > title[-1].baseline + 1]
    # The authors are set alike, and unlike their addresses.
    named = [line for line in below if any(map(names_in, line.cells))]
    like = [line for line in named if (line.size, line.bold) == (named[0].size, named[0].bold)]
    printed = tuple(name for line in like for name in _names(line))
    listed = names_in(metadata.get("Author", ""))
    shown = " ".join(line.text for line in below)
    agrees = listed and listed[0].split()[-1] in shown
    imprints = [line.text for line in page if _IMPRINT.search(line.text)]
    return Citation(
        title=_joined(title) or clean(metadata.get("Title", "")),
        authors=listed if agrees else printed,
        year=year_in(" ".join(imprints[::-1])) or year_in(metadata.get("CreationDate", "")[2:6]),
    )


def _names(line: Line) -> list[str]:
    """Names may be parted by nothing but a gap wider than a space."""
    text = line.words[0].text
    for before, word in zip(line.words, line.words[1:], strict=False):
        gap = (word.left - before.right) / line.size
        text += ("," if gap > 0.7 else " " if gap > 0.1 else "") + word.text
    return [name for part in re.split(r",|\b(?:and|AND)\b", text) for name in names_in(part)]


def _joined(title: list[Line]) -> str:
    return re.sub(r"(?<=\w-) ", "", " ".join(line.text for line in title)).rstrip("*∗† ")
