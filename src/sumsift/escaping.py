"""Keeping users' text as text in a spreadsheet, Markdown or LaTeX."""

import re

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
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


def for_csv(text: str) -> str:
    """A spreadsheet takes a cell that starts with one of = + - @ for a formula."""
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text


def for_markdown(text: str) -> str:
    """On one line, as a table's cell must be."""
    return re.sub(r"[\\`*_\[\]<>|~&$#!]", r"\\\g<0>", " ".join(text.split()))


def for_latex(text: str) -> str:
    printable = "".join(
        character for character in " ".join(text.split()) if character.isprintable()
    )
    return printable.translate(_LATEX)
