"""Reading a PDF."""

from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sumsift.papers.hyphens import Hyphens
from sumsift.papers.paper import Paper, Unreadable
from sumsift.papers.pdf.blocks import Body, blocks_of, without_furniture
from sumsift.papers.pdf.front_matter import citation_of, front_matter
from sumsift.papers.pdf.glyphs import words_of
from sumsift.papers.pdf.lines import Line, lines_of
from sumsift.papers.pdf.paragraphs import section_of
from sumsift.papers.pdf.roles import Part, parts_of, tables_of

MOST_PAGES = 1000
_MOST_WORDS = 1_000_000
_FEWEST_WORDS_A_PAGE = 15


def read_pdf(path: Path) -> Paper:
    pages, metadata, pictured = _load(path)
    lines = [line for page in pages for line in page]
    words = sum(len(line.words) for line in lines)
    # A scan may carry a line of real text on each page, such as a library's stamp.
    if not lines or (pictured and words < _FEWEST_WORDS_A_PAGE * len(pages)):
        raise Unreadable(
            "It has no text, so it is probably a scan. Run OCR on it, with ocrmypdf for example."
        )
    letters = "".join(line.text for line in lines)
    if sum(map(str.isalnum, letters)) < len(letters) / 3:
        raise Unreadable("Its fonts do not say which letters they draw. Run OCR on it.")

    body = Body.of(lines)
    kept = without_furniture(pages, body)
    first_page = [line for line in kept if line.page == lines[0].page]
    front = front_matter(first_page, body)
    in_front = set(map(id, front))
    blocks = blocks_of([line for line in kept if id(line) not in in_front], body)
    # A layout in which nothing looks like running text is still better read than refused.
    parts = parts_of(blocks, body) or [Part("", kept)]
    hyphens = Hyphens(line.text for line in lines)
    return Paper(
        **dict(citation_of(front, pages[lines[0].page - 1], metadata)),
        sections=tuple(section_of(part, body, hyphens) for part in parts),
        tables=tuple(tables_of(blocks, body, hyphens)),
    )


def _load(path: Path) -> tuple[list[list[Line]], dict[str, str], bool]:
    """Each page's lines, the file's properties, and whether its first page holds a picture."""
    try:
        with pdfium.PdfDocument(path) as document:
            if len(document) > MOST_PAGES:
                raise Unreadable(
                    f"It is too large: {len(document):,} pages, and the most is {MOST_PAGES:,}. "
                    "Split it."
                )
            pictured = any(document[0].get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
            return _pages(document), document.get_metadata_dict(), pictured
    except pdfium.PdfiumError as error:
        if getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable("It is locked with a password. Save a copy without one.") from error
        raise Unreadable("It is damaged, or not a PDF. Download it again.") from error


def _pages(document: pdfium.PdfDocument) -> list[list[Line]]:
    pages, total = [], 0
    for number, page in enumerate(document, start=1):
        words, (left, _, right, _) = words_of(page), page.get_bbox()
        page.close()
        if (total := total + len(words)) > _MOST_WORDS:
            raise Unreadable(f"It is too large: over {_MOST_WORDS:,} words. Split it.")
        pages.append(lines_of(words, number, right - left))
    return pages
