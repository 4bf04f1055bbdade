"""A table as CSV, Markdown and LaTeX."""

import csv
import io
from collections.abc import Callable

from sumsift.escaping import for_csv, for_latex, for_markdown
from sumsift.report.tables import Table


def as_csv(table: Table) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(for_csv, row) for row in [table.header, *table.rows])
    return f"\ufeff{text.getvalue()}"  # without the mark, Excel does not read UTF-8


def as_markdown(table: Table) -> str:
    rule = ["---" if at < table.text_columns else "--:" for at in range(len(table.header))]
    header, *rows = ([for_markdown(cell) for cell in row] for row in [table.header, *table.rows])
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, rule, *rows])


def as_latex(table: Table) -> str:
    """Needs the packages booktabs, amssymb and fontenc (T1)."""
    figures = len(table.header) - table.text_columns
    # A table of words alone ends in a column of prose, which has to wrap.
    last_text = "l" if figures else r"p{0.55\linewidth}"
    header, *rows = (
        " & ".join(map(for_latex, row)) + r" \\" for row in [table.header, *table.rows]
    )
    lines = [
        rf"\begin{{tabular}}{{{'l' * (table.text_columns - 1)}{last_text}{'r' * figures}}}",
        *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
        r"\end{tabular}",
    ]
    return "".join(f"{line}\n" for line in lines)


FORMATS: dict[str, Callable[[Table], str]] = {"csv": as_csv, "md": as_markdown, "tex": as_latex}
