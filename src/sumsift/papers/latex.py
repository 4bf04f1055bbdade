"""Reading LaTeX. Nothing in it is run."""

import re
from collections.abc import Iterator
from pathlib import Path

from sumsift.papers.latex_source import group_at, joined_source, with_macros_expanded
from sumsift.papers.latex_text import latex_to_line, latex_to_text
from sumsift.papers.paper import Paper, Table
from sumsift.papers.prose import names_in, sections_of, year_in

_SET_APART = re.compile(
    r"\\begin\{((?:wrap|sideways)?(?:figure|table)|tabularx?|longtable|algorithm|algorithmic"
    r"|equation|align|eqnarray|gather|multline|displaymath|verbatim|lstlisting|minted|comment"
    r"|tikzpicture|thebibliography)(\*?)\}"
)
_HEADING = re.compile(
    r"\\(?P<level>chapter|(?:sub){0,2}section|(?:sub)?paragraph|abstract)\*?\s*"
    r"(?:\[[^\]]*\])?\s*(?=\{)|\\(?P<abstract>begin|end)\{abstract\}"
)
_UNPRINTED = re.compile(
    r"\\iffalse\b.{0,50000}?\\fi\b|(?<!\\)\\\[.{0,5000}?\\\]|\$\$.{0,5000}?\$\$", re.S
)


def read_latex(path: Path) -> Paper:
    source = with_macros_expanded(joined_source(path))
    about = {}
    for name in ("title", "author", "date"):
        about[name], source = _take(name, source)
    document = source.partition("\\begin{document}")[2] or source
    text, tables = _without_floats(
        _UNPRINTED.sub(" ", document.rpartition("\\end{document}")[0] or document)
    )
    return Paper(
        title=latex_to_line(" ".join(about["title"][:1])),
        authors=tuple(name for each in about["author"] for name in _authors(each)),
        year=year_in(about["date"]),
        sections=sections_of(_paragraphs(text)),
        tables=tuple(tables),
    )


def _take(macro: str, source: str) -> tuple[list[str], str]:
    """The macro's argument at each use, and the source without them."""
    found = []
    while match := re.search(rf"\\{macro}\s*(\[[^\]]*\])?\s*(?=\{{)", source):
        argument, end = group_at(source, match.end())
        found.append(argument)
        source = source[: match.start()] + source[end:]
    return found, source


def _authors(markup: str) -> Iterator[str]:
    """In each block, the lines of names come before those of addresses."""
    unmarked = re.sub(r"\$[^$]*\$", "", markup)
    for block in re.split(r"\\(?:and|And|AND)\b", unmarked):
        for line in re.sub(r"\\q?quad\b|\\hspace\{[^}]*\}", ",", block).split("\\\\"):
            if not (names := names_in(latex_to_line(line))):
                break
            yield from names


def _without_floats(text: str) -> tuple[str, list[Table]]:
    pieces, tables, at = [], [], 0
    while match := _SET_APART.search(text, at):
        pieces.append(text[at : match.start()].rstrip(" \t").removesuffix("\n"))
        closing = f"\\end{{{match[1]}{match[2]}}}"
        end = text.find(closing, match.end())
        at = match.end() if end < 0 else end + len(closing)
        if "tab" in match[1]:
            tables.append(_table(text[match.start() : at]))
    return " ".join([*pieces, text[at:]]), tables


def _table(markup: str) -> Table:
    captions, rest = _take("caption", markup)
    rows = []
    if start := re.search(
        r"\\begin\{(tabular|longtable)[x*]?\}(\{[^{}]*width\}|\[\w\])?\s*(?=\{)", rest
    ):
        grid = rest[group_at(rest, start.end())[1] :].rpartition(f"\\end{{{start[1]}")[0]
        for row in re.sub(r"\\c(midrule|line)(\(\w*\))?\{[^}]*\}", "", grid).split("\\\\"):
            rows.append(" | ".join(map(latex_to_line, re.split(r"(?<!\\)&", row))))
    lines = [*map(latex_to_line, captions), *rows]
    return Table(text="\n".join(line for line in lines if line.strip(" |")))


def _paragraphs(text: str) -> Iterator[tuple[str, str]]:
    def under(heading: str, markup: str) -> list[tuple[str, str]]:
        return [(heading, each) for each in re.split(r"\n\s*\n", latex_to_text(markup))]

    heading, at = "", 0
    while match := _HEADING.search(text, at):
        yield from under(heading, text[at : match.start()])
        if match["abstract"]:
            heading, at = "Abstract" if match["abstract"] == "begin" else "", match.end()
            continue
        argument, at = group_at(text, match.end())
        if match["level"] == "abstract":
            yield from under("Abstract", argument)
        elif "paragraph" not in match["level"]:
            heading = latex_to_line(argument)
    yield from under(heading, text[at:])
