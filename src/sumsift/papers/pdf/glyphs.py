"""A page's words and where they stand, from PDFium."""

import ctypes
import math
import re
import unicodedata
from dataclasses import dataclass

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sumsift.papers.paper import Unreadable

_MOST_GLYPHS_A_PAGE = 200_000
_GONE = "\0"
_LINE_END_HYPHENS = {0x02: "-", 0xFFFE: "-", 0xAD: "-"}
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}\u0300-\u0328]")
_ACCENT_REACH = 90
_POSSIBLE_NOTE_MARK = re.compile(
    r"""(?:[^\W\d_]{3}|[.,;:)\]”"’])(\s*)(\d{1,2}(?:,\d{1,2})*(?!\d)|[*∗†‡])"""
)
_WORD = re.compile(r"[^\s\0](?:[^\s\x02\ufffe]*[^\s\0])?")
_BOLD = re.compile(rb"bold|medi|black|demi|heavy|bx|[-+]\w*TB$|\.B$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    left: float
    right: float
    baseline: float
    """Points from the top of the page."""
    size: float
    bold: bool


def words_of(page: pdfium.PdfPage) -> list[Word]:
    """In the order they were drawn. Text set sideways, such as arXiv's stamp, is left out."""
    text_page = page.get_textpage()
    try:
        if text_page.count_chars() > _MOST_GLYPHS_A_PAGE:
            raise Unreadable(f"It is too large: a page has over {_MOST_GLYPHS_A_PAGE:,} letters.")
        glyphs = _Glyphs(text_page, page.get_bbox())
        glyphs.attach_accents()
        glyphs.drop_note_marks()
        return glyphs.words()
    finally:
        text_page.close()


class _Glyphs:
    def __init__(self, page: pdfium.PdfTextPage, box: tuple[float, ...]) -> None:
        self._page, self._left, self._top = page.raw, box[0], box[3]
        # One by one, as the indices of get_text_range() drift from those of the glyphs.
        codes = (raw.FPDFText_GetUnicode(self._page, at) for at in range(page.count_chars()))
        self._letters = [chr(code) if 0 < code <= 0x10FFFF else _GONE for code in codes]
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._matrix, self._box = raw.FS_MATRIX(), raw.FS_RECTF()
        self._font = ctypes.create_string_buffer(128)

    def attach_accents(self) -> None:
        """TeX draws an accent apart from its letter, and PDFium may put it words away."""
        for match in _ACCENT.finditer("".join(self._letters)):
            at = match.start()
            middle, baseline, size = sum(self._span(at)) / 2, self._baseline(at), self._size(at)
            near = range(max(0, at - _ACCENT_REACH), min(len(self._letters), at + _ACCENT_REACH))
            for other in sorted(near, key=lambda other: abs(other - at)):
                letter = self._letters[other].replace("ı", "i")
                if not letter.isalpha() or letter in _ACCENTS:
                    continue
                left, right = self._span(other)
                if left < middle < right and abs(self._baseline(other) - baseline) < size / 2:
                    mark = _ACCENTS.get(match.group(), match.group())
                    if len(joined := unicodedata.normalize("NFC", letter + mark)) == 1:
                        self._letters[other], self._letters[at] = joined, _GONE
                    break

    def drop_note_marks(self) -> None:
        for match in _POSSIBLE_NOTE_MARK.finditer("".join(self._letters)):
            before, (start, end) = match.start(1) - 1, match.span(2)
            size, rise = self._size(before), self._baseline(before) - self._baseline(start)
            if 0.15 * size < rise < 0.7 * size and self._size(start) < 0.9 * size:
                self._letters[start:end] = _GONE * (end - start)

    def words(self) -> list[Word]:
        words = []
        for match in _WORD.finditer("".join(self._letters)):
            first, last = match.start(), match.end() - 1
            size = self._size(first)
            if abs(self._matrix.b) > abs(self._matrix.a) / 2 or size < 1:
                continue
            text = match.group().replace(_GONE, "").translate(_LINE_END_HYPHENS)
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            left, right = self._span(first)[0], self._span(last)[1]
            words.append(Word(text, left, right, self._baseline(first), size, self._bold(first)))
        return words

    def _span(self, at: int) -> tuple[float, float]:
        raw.FPDFText_GetLooseCharBox(self._page, at, self._box)
        return self._box.left - self._left, self._box.right - self._left

    def _baseline(self, at: int) -> float:
        raw.FPDFText_GetCharOrigin(self._page, at, self._x, self._y)
        return self._top - self._y.value

    def _size(self, at: int) -> float:
        raw.FPDFText_GetMatrix(self._page, at, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        return abs(float(raw.FPDFText_GetFontSize(self._page, at))) * scale

    def _bold(self, at: int) -> bool:
        self._font.value = b""
        raw.FPDFText_GetFontInfo(self._page, at, self._font, len(self._font), None)
        return bool(_BOLD.search(self._font.value))
