"""A LaTeX document that holds the table, and the BibTeX entries that it cites."""

import re
import unicodedata
from itertools import count

from sumsift.escaping import for_latex
from sumsift.matrix.table import Cell, Entry, Matrix
from sumsift.matrix.writers.formats import MARK

_ASPECTS_A_TABLE = 5
_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[utf8]{inputenc}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\usepackage{lmodern,amssymb,array,booktabs,longtable}
\begin{document}
\small"""


def as_latex(matrix: Matrix, bibliography: str) -> str:
    """More aspects than fit across a page go on in another table."""
    tables = (
        _table(matrix, slice(start, start + _ASPECTS_A_TABLE))
        for start in range(0, len(matrix.aspects), _ASPECTS_A_TABLE)
    )
    ending = [r"\bibliographystyle{plain}", rf"\bibliography{{{bibliography}}}", r"\end{document}"]
    return "\n".join([f"% {MARK}", _PREAMBLE, *tables, *ending, ""])


def as_bibtex(matrix: Matrix) -> str:
    entries = map(_entry, matrix.papers, _keys(matrix))
    return "\n\n".join([f"% {MARK}", *entries]) + "\n"


def _table(matrix: Matrix, columns: slice) -> str:
    names = ["Paper", *(aspect.name for aspect in matrix.aspects[columns])]
    width = rf"\dimexpr\linewidth/{len(names)}-2\tabcolsep\relax"
    lines = [
        rf"\begin{{longtable}}{{*{{{len(names)}}}{{>{{\raggedright\arraybackslash}}p{{{width}}}}}}}",
        r"\toprule",
        " & ".join(rf"\textbf{{{for_latex(name)}}}" for name in names) + r" \\",
        r"\midrule \endhead",
        r"\bottomrule \endfoot",
    ]
    for paper, key in zip(matrix.papers, _keys(matrix), strict=True):
        cells = [_cell(cell) for cell in matrix.row(paper)[columns]]
        if matrix.is_unread(paper):
            cells[0] = rf"\emph{{Not read. {for_latex(paper.problem)}}}"
        label = rf"{for_latex(paper.byline if paper.authors else paper.title)}~\cite{{{key}}}"
        lines.append(" & ".join([label, *cells]) + r" \\ \addlinespace")
    return "\n".join([*lines, r"\end{longtable}"])


def _cell(cell: Cell) -> str:
    """A doubtful or blank one is in italics."""
    return (
        rf"\emph{{{for_latex(cell.text)}}}"
        if cell.is_doubtful or cell.is_blank
        else for_latex(cell.text)
    )


def _keys(matrix: Matrix) -> list[str]:
    """The user's own key where there is one, and else the id. BibTeX ignores their case."""
    keys: dict[str, str] = {}
    for paper in matrix.papers:
        plain = unicodedata.normalize("NFKD", paper.key or paper.id).encode("ascii", "ignore")
        stem = re.sub(r"[^\w.:/+-]+", "-", plain.decode()).strip("-") or "paper"
        options = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        key = next(option for option in options if option.lower() not in keys)
        keys[key.lower()] = key
    return list(keys.values())


def _entry(paper: Entry, key: str) -> str:
    def field(text: str) -> str:
        # BibTeX counts every brace, escaped or not.
        return (
            for_latex(text).replace(r"\{", r"\textbraceleft{}").replace(r"\}", r"\textbraceright{}")
        )

    def name(author: str) -> str:
        one_piece = "," in author or " and " in author.lower()
        return f"{{{field(author)}}}" if one_piece else field(author)

    fields = {
        "title": f"{{{field(paper.title)}}}",
        "author": " and ".join(map(name, paper.authors)),
        "key": "" if paper.authors else field(key),
        "booktitle": field(paper.venue),
        "year": str(paper.year or ""),
        "url": re.sub(r"[\s{}\\]", "", paper.url),
    }
    lines = [f"  {name} = {{{value}}}," for name, value in fields.items() if value]
    return "\n".join([f"@{'inproceedings' if paper.venue else 'misc'}{{{key},", *lines, "}"])
