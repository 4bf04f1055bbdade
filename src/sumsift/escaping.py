"""Keeping users' text as text in a spreadsheet, Markdown or LaTeX."""

import re
import unicodedata

from pylatexenc.latexencode import get_builtin_uni2latex_dict

_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # After a row's end, a bracket or a star would be read as its argument.
        "[": "{[}",
        "*": "{*}",
        "−": "$-$",
    }
)
# What pdfLaTeX prints by itself with T1 fonts, and the symbols that amssymb gives it.
_NATIVE = re.compile(
    "[ -~\xa1-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e–—‘’“”„†‡•…€]"
)
_SYMBOLS = "αβγδεζηθικλμνξπρστυφχψωϵϕΓΔΘΛΞΠΣΦΨΩ←→↑↓↔⇒⇔∀∃∅∈∉∑∏∗∘√∝∞∧∨∩∪∼≈≠≡≤≥⊂⊆⊕⊗⊙⋅′⟨⟩ℓ∂∇"
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


def for_csv(text: str) -> str:
    """A spreadsheet takes a cell that starts with one of = + - @ for a formula."""
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text


def for_markdown(text: str) -> str:
    """On one line, as a table's cell must be."""
    return re.sub(r"[\\`*_\[\]<>|~&$#!]", r"\\\g<0>", " ".join(text.split()))


def for_latex(text: str) -> str:
    """For a document that loads fontenc (T1) and amssymb."""
    return "".join(map(_latex_character, filter(str.isprintable, " ".join(text.split()))))


def _latex_character(character: str) -> str:
    """One that the fonts lack is shown by its code, since it would stop the run."""
    if ord(character) in _LATEX or _NATIVE.match(character):
        return character.translate(_LATEX)
    if character in _SYMBOLS:
        return f"{{{get_builtin_uni2latex_dict()[ord(character)]}}}"
    bare = "".join(
        it for it in unicodedata.normalize("NFKD", character) if not unicodedata.combining(it)
    )
    if bare != character and all(_NATIVE.match(it) or it in _SYMBOLS for it in bare):
        return for_latex(bare)
    return f"{{[U+{ord(character):04X}]}}"
