"""LaTeX markup as the text that it prints."""

import logging
import re
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from sumsift.papers.prose import clean

# By their arguments: * is a star, [ an optional one and { a required one.
_SILENT = {
    "*[[{": "cite citep citealp parencite autocite footcite nocite citeyear citeyearpar shortcite",
    "[{": "footnote footnotetext thanks Thanks todo caption color marginpar",
    "[": "footnotemark",
    "*[{": "includegraphics",
    "*{": "label vspace hspace bibliography bibliographystyle index pagestyle thispagestyle "
    "keywords email affiliation address institute inst textsuperscript",
    "{{": "setlength addtolength setcounter",
    "": "maketitle today xspace",
}
_LAST_ARGUMENT = {
    "{": "texttt textsf textup textnormal mbox hbox url",
    "{{": "href textcolor colorbox scalebox",
    "{{{": "multicolumn multirow resizebox",
}
_STAND_INS = {
    "citet newcite citeauthor textcite citealt": ("*[[{", "[citation]"),
    "ref eqref autoref cref Cref pageref": ("*{", "[ref]"),
    "item": ("[", "\n\n"),
}

logging.getLogger("pylatexenc").setLevel(logging.ERROR)


def latex_to_text(markup: str) -> str:
    """Blank lines, which part paragraphs, are kept."""
    grammar, converter = _converter()
    text: str = converter.latex_to_text(markup, latex_context=grammar, tolerant_parsing=True)
    return re.sub(r"(?<![ \xa0])[ \xa0]++(?=[.,;:)](?!\d))| ?\(\)", "", text)


def latex_to_line(markup: str) -> str:
    return clean(latex_to_text(markup) if re.search(r"[\\{}$~]|--|``", markup) else markup)


@cache
def _converter() -> tuple[Any, Any]:
    rules: list[tuple[str, str, Any]] = [
        *((names, arguments, "") for arguments, names in _SILENT.items()),
        *(
            (names, arguments, f"%({len(arguments)})s")
            for arguments, names in _LAST_ARGUMENT.items()
        ),
        *((names, *rule) for names, rule in _STAND_INS.items()),
    ]
    each = [(name, *rule) for names, *rule in rules for name in names.split()]
    grammar = latexwalker.get_default_latex_context_db()
    grammar.add_context_category(
        "papers",
        [macrospec.MacroSpec(name, arguments) for name, arguments, _ in each],
        prepend=True,
    )
    wording = latex2text.get_default_latex_context_db()
    wording.add_context_category(
        "papers",
        [latex2text.MacroTextSpec(name, text or None, discard=True) for name, _, text in each],
        prepend=True,
    )
    return grammar, latex2text.LatexNodes2Text(latex_context=wording)
