"""A section's lines as sentences, each with the page on which it starts."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, takewhile

from sumsift.papers.hyphens import Hyphens
from sumsift.papers.paper import Section, Sentence
from sumsift.papers.pdf.blocks import Body
from sumsift.papers.pdf.lines import Line, spaced
from sumsift.papers.pdf.roles import BULLET, ENDS_A_CLAUSE, RUN_IN_ABSTRACT, Part
from sumsift.papers.prose import sentences_of

Paragraph = list[tuple[str, int]]
"""The text and the page of each line."""


def section_of(part: Part, body: Body, hyphens: Hyphens) -> Section:
    paragraphs = _paragraphs(part.lines, body)
    sentences = (sentence for each in paragraphs for sentence in _sentences(each, hyphens))
    return Section(heading=part.heading, sentences=tuple(sentences))


def _paragraphs(lines: list[Line], body: Body) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for above, line in zip([None, *lines], lines, strict=False):
        text = line.text
        if above is None or _parts_them(above, line, body):
            if marker := BULLET.match(text) or RUN_IN_ABSTRACT.match(text):
                text = text[marker.end() :]
            paragraphs.append([])
        opens = not paragraphs[-1] or ENDS_A_CLAUSE.search(paragraphs[-1][-1][0])
        if opens and (label := _run_in_heading(line)) and text.startswith(label):
            paragraphs += [[(label, line.page)], []]
            text = text.removeprefix(label).lstrip()
        if text:
            paragraphs[-1].append((text, line.page))
    return [paragraph for paragraph in paragraphs if paragraph]


def _parts_them(above: Line, line: Line, body: Body) -> bool:
    ended, short = bool(ENDS_A_CLAUSE.search(above.text)), not body.fills(above)
    if BULLET.match(line.text):
        return ended or short or line.text[0] in "•◦▪●"
    if line.text[0].islower() or above.text.endswith("-"):
        return False
    return short and (ended or not body.fills(above, 0.6))


def _run_in_heading(line: Line) -> str:
    """The bold words that open a paragraph, if its first sentence starts after them."""
    bold = list(takewhile(lambda word: word.bold, line.words))
    rest = line.words[len(bold) :]
    return spaced(bold) if bold and rest and rest[0].text[0].isupper() else ""


def _sentences(paragraph: Paragraph, hyphens: Hyphens) -> Iterator[Sentence]:
    pieces = hyphens.pieces([text for text, _ in paragraph])
    whole, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    start = 0
    for text in sentences_of(whole):
        start = max(start, whole.find(text[:30], start))
        line = min(bisect_right(ends, start), len(paragraph) - 1)
        yield Sentence(text=text, page=paragraph[line][1])
        start += len(text) - 1
