"""An earlier matrix in JSON, which a person or a script may have changed."""

import json
import re
from typing import Any

from pydantic import ValidationError

from sumsift.documents import refuse_newer
from sumsift.matrix.checksums import Checksums
from sumsift.matrix.edits.earlier import Earlier, EarlierRow, not_a_matrix
from sumsift.matrix.table import FORMAT, Cell, Entry, joined
from sumsift.text_files import decoded


def earlier_json(name: str, data: bytes) -> Earlier:
    try:
        fields = json.loads(decoded(data), strict=False)
    except json.JSONDecodeError as error:
        raise not_a_matrix(name, f"its JSON breaks off at line {error.lineno}") from error
    try:
        refuse_newer("matrix", fields.get("format"), FORMAT, name)
        papers = {str(paper["id"]): paper for paper in fields.get("papers") or ()}
        checksums = fields.get("checksums") or {}
        rows = [
            _row(paper, papers.get(paper, {}), cells, Checksums(checksums.get(paper) or ""))
            for paper, cells in ({paper: {} for paper in papers} | fields["cells"]).items()
        ]
        listed = [it if isinstance(it, str) else it["name"] for it in fields.get("aspects") or ()]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise not_a_matrix(name, "it has no `cells` by paper id and aspect name") from error
    names = [*map(str, listed), *(column for row in rows for column in row.cells)]
    return Earlier(name, list(dict.fromkeys(names)), rows)


def _row(id: str, paper: dict[str, Any], cells: dict[str, Any], checksums: Checksums) -> EarlierRow:
    about = {it: _text(paper[it], "; ") for it in Entry(id=id).about if it in paper}
    read = {name: _cell(name, cell, checksums) for name, cell in cells.items()}
    return EarlierRow(id, about, read, checksums)


def _cell(name: str, fields: Any, checksums: Checksums) -> Cell:
    """Of its text and its values, the one that was changed decides the other."""
    if not isinstance(fields, dict):
        return Cell(text=_text(fields))
    text, given = _text(fields.get("text")), fields.get("values") or []
    values = list(map(_text, given if isinstance(given, list) else [given]))
    if not checksums.match(name, text) and (text or checksums.writer(name)):
        values = values if text == joined(values) else []
    elif values and _letters(text) != _letters(joined(values)):
        text = joined(values)
    try:
        return Cell.model_validate({**fields, "text": text, "values": values})
    except ValidationError:  # a slip in its page or confidence is no reason to lose the answer
        return Cell(text=text, values=tuple(values))


def _text(value: Any, between: str = ", ") -> str:
    if isinstance(value, list):
        return between.join(map(_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _letters(text: str) -> str:
    return re.sub(r"[\s,;]", "", text.casefold())
