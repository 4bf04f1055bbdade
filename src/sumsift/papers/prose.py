"""From a paper's paragraphs to clean sentences, in sections."""

import re
import unicodedata
from collections.abc import Iterable

from sumsift.language.sentences import split_sentences
from sumsift.papers.paper import Section, Sentence

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# Control characters, which no spreadsheet or XML file may hold, and marks with no width.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ufffe\uffff]")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_NUMBERING = r"(?:(?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*\.?\s+)?"
_REFERENCES = re.compile(
    rf"{_NUMBERING}(references?( and notes| cited)?|(bibliographical|language resource) references"
    r"|bibliography|works cited|literature cited):?",
    re.IGNORECASE,
)
_USUAL_HEADING = re.compile(
    rf"{_NUMBERING}(abstract|introduction|background|related works?|methods?|methodology"
    r"|materials and methods|experiments?|evaluation|results?( and discussion)?|discussion"
    r"|conclusions?( and future work)?|limitations|acknowledge?ments?|appendix( \w)?|appendices):?",
    re.IGNORECASE,
)
CAPTION = re.compile(
    r"(?i:(?P<table>table|tab\.)|figure|fig\.?|algorithm|listing)\s*[A-Z]?[\dIVX]+(\.\d+)?"
    r"(\s*[:.|–—](\s|$)|$)"
)
# In "task A. We", the capital is no initial.
_AFTER_A_LETTER = re.compile(
    r"(?<=\s[A-Z]\.) (?=(?:The|This|These|We|Our|In|It|For|To|However|Then|Each|If|As|When)\b)"
)
# Text with no full stops is cut, at a space if it has one.
_BOUNDED = re.compile(r"\S.{0,1999}(?= |$)|\S{1,2000}")


def clean(text: str) -> str:
    """One line, with ligatures undone and accents joined to their letters."""
    text = _HALF_A_CHARACTER.sub("\ufffd", _INVISIBLE.sub("", text.translate(_LIGATURES)))
    return " ".join(unicodedata.normalize("NFC", text).split())


def sentences_of(paragraph: str) -> list[str]:
    """Unlike chat, a paper starts no sentence in lower case, so such a piece is joined back."""
    sentences: list[list[str]] = []
    for piece in split_sentences(_AFTER_A_LETTER.sub("\n", clean(paragraph))):
        first_word = piece.partition(" ")[0]
        goes_on = piece[0].islower() and first_word.islower()
        # Text that is lower case throughout has only its full stops to go by.
        if sentences and goes_on and not sentences[-1][-1].islower():
            sentences[-1].append(piece)
        else:
            sentences.append([piece])
    return [part for pieces in sentences for part in _BOUNDED.findall(" ".join(pieces))]


def sections_of(paragraphs: Iterable[tuple[str, str]]) -> tuple[Section, ...]:
    """Takes each paragraph after its heading. Captions and the reference list are left out."""
    sections: list[tuple[str, list[Sentence]]] = []
    for raw_heading, paragraph in paragraphs:
        heading = clean(raw_heading)
        if is_references(heading) or (CAPTION.match(paragraph) and len(paragraph) < 600):
            continue
        if not sections or sections[-1][0] != heading:
            sections.append((heading, []))
        sections[-1][1].extend(Sentence(text=text) for text in sentences_of(paragraph))
    return tuple(Section(heading=name, sentences=tuple(found)) for name, found in sections if found)


def is_references(heading: str) -> bool:
    return bool(_REFERENCES.fullmatch(heading))


def is_usual_heading(line: str) -> bool:
    return bool(_USUAL_HEADING.fullmatch(line)) or is_references(line)


def year_in(text: object) -> int | None:
    match = re.search(r"(?<!\d)(1[6-9]|20)\d\d(?!\d)", str(text))
    return int(match.group()) if match else None


def names_in(line: str) -> tuple[str, ...]:
    """The names in "A B, C D and E F", or none if the line is not such a list."""
    bare = re.sub(r"[\d*∗†‡§¶♠♣♦♥♢♡⋆?]+", " ", line)
    names = [name for part in re.split(r"[,;&·]|\b(?:and|AND)\b", bare) if (name := clean(part))]
    return tuple(names) if all(map(_is_name, names)) else ()


def _is_name(text: str) -> bool:
    words = text.split()
    return (
        2 <= len(words) <= 5
        and words[0][0].isupper()
        and words[-1][0].isupper()
        and not re.search(
            r"[@:{/]|Univ|Institu|Depart|Dept|School|College|Research|Cent(er|re)|\bLab|Science"
            r"|Comput|Technolog|Linguist|\bInc\b|\bAI\b|Group",
            text,
        )
    )
