"""The stretches of a passage that could be an item: addresses, numbers, names and phrases."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from sumsift.language.words import FUNCTION_WORDS, content_stems, stem

Shape = Literal["address", "number", "name", "phrase"]

MOST_WORDS = 7

_ADDRESS = re.compile(
    r"(?:https?: ?// ?|www\.|github\.com/)"
    r"(?:[^\s,;()<>]|(?<=[/.]) (?=\S*/)|(?<=/) (?=[\w-]+\.?$))+[\w/]"
)
_NUMBER = re.compile(
    r"(?<![\w.,/-])(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)(?: ?%|[kKMB]\b)?(?![\w-]|\.\d)"
)
_CITATION = re.compile(
    r"\([^()]*\b(?:19|20)\d\d[a-z]?\s*\)|\[[\d,–\- ]+\]|\b[A-Z][\w-]+ et al\b\.?"
    r"|\b(?:Table|Figure|Fig\.|Section|Eq\.|Equation|Appendix)s? \(?[\dA-Z][\d.]*"
)
_WORD = re.compile(r"[\w+@]+(?:(?:[-/.'’]|- (?=[a-z\d]))[\w+@]+)*|\S")
_ARTICLE = re.compile("^(?:the|an?) ")
_LONG_NAME = re.compile(r"(?<=\S )(?:[A-Z][\w-]+ ){1,3}of(?: [A-Z][\w-]+){1,3}")
_LIST_MARK = re.compile(r"\s*[,;]\s+(?:and |or )?|\s+(?:and|or|as well as)\s+")
_FEW_WORDS = r"[^\s,;]+(?: (?!and |or )[^\s,;]+){0,2}"
_LIST = re.compile(rf"(?<!\S){_FEW_WORDS}(?:, {_FEW_WORDS}){{0,8}},? (?:and|or) {_FEW_WORDS}")
# No term holds these, with which papers frame whatever they report.
_FRAMING = FUNCTION_WORDS | frozenset(
    """achieve achieved achieves adopt adopted applied apply asked called compared conduct
    conducted consider describe describes e.g employ employed employs et etc evaluate evaluated
    follow following follows given i.e include included includes like namely obtain obtained
    obtains outperforms paper perform performed present presented presents propose proposed
    proposes provide provided provides report reported reports respectively show showed shown
    shows use used uses using well""".split()  # noqa: SIM905
)


# Alone, these name nothing: "several data sets" is no answer to which ones.
_VAGUE = frozenset(
    map(
        stem,
        """additional algorithm analysis approach available best case certain corpus data dataset
        different example existing experiment external feature first good language large main many
        measure method model multiple new number overall paper performance previous problem
        resource result second set several similar single small standard study system task
        technique text three tool two type value various way word work""".split(),  # noqa: SIM905
    )
)


def is_vague(term: str) -> bool:
    return shape_of(term) != "number" and content_stems(term) <= _VAGUE


def shape_of(term: str) -> Shape:
    if _ADDRESS.match(term):
        return "address"
    if _NUMBER.match(term):
        return "number"
    return "phrase" if term.islower() else "name"


def terms_in(text: str) -> list[str]:
    """Each is in the text word for word, and some overlap."""
    addresses = _ADDRESS.findall(text)
    bare = _CITATION.sub("|", _ADDRESS.sub("|", text))
    runs = _runs(bare)
    found = [*addresses, *(bare[run[0].start() : run[-1].end()] for run in runs)]
    return list(
        dict.fromkeys(filter(_is_term, [*found, *_LONG_NAME.findall(bare), *_NUMBER.findall(bare)]))
    )


def lists_in(text: str) -> Iterator[list[str]]:
    """The terms of each "A, B and C"."""
    for found in _LIST.finditer(re.sub(r"\s*\([^()]*\)", "", text)):
        first, *middle, last = _LIST_MARK.split(found[0])
        # Nothing marks where the first member starts and the last ends, so the shortest is taken.
        ending = [it for it in terms_in(f"- {first}") if first.endswith(it)]
        starting = [it for it in terms_in(f"- {last}") if _ARTICLE.sub("", last).startswith(it)]
        if ending and starting:
            members = [min(ending, key=len), *map(_trimmed, middle), min(starting, key=len)]
            yield list(filter(_is_term, members))


def column_of(figure: str, row: str, header: str) -> str:
    """The heading above a figure. They are counted from the right, as rows start with a label."""
    figures = _NUMBER.findall(row)
    headings = (
        header.split("|") if header.count("|") >= len(figures) else header.replace("|", " ").split()
    )
    if figure not in figures or len(headings) < len(figures):
        return ""
    return headings[figures.index(figure) - len(figures)].strip()


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Words between two that frame, and the names among them."""
    for is_content, group in groupby(_WORD.finditer(text), lambda word: _is_content(word[0])):
        if is_content:
            yield (run := list(group))
            # A phrase's last words name the broader thing: "[neural] sentence compression".
            yield from (run[-length:] for length in (2, 3) if length < len(run))
            for is_name, words in groupby(run, lambda word: not word[0].islower()):
                # A capital that only starts the sentence makes no name.
                name = list(words)
                if is_name and (name[0].start() or len(name) > 1 or not name[0][0].istitle()):
                    yield name


def _is_content(word: str) -> bool:
    is_acronym = word.isupper() and len(word) > 1
    return word[0].isalnum() and (is_acronym or word.lower() not in _FRAMING)


def _trimmed(text: str) -> str:
    kept = [word for word in _WORD.finditer(text) if _is_content(word[0])]
    if not kept:
        return ""
    end = kept[-1].end()
    return text[kept[0].start() : end + text[end : end + 2].count("%")].strip()


def _is_term(text: str) -> bool:
    if len(_NUMBER.findall(text)) > 1 and (text[0].isdigit() or re.search(r"\.\d", text)):
        return False  # a row of figures
    return (len(text) > 1 or text.isdigit()) and len(text.split()) <= MOST_WORDS
