"""A question's thread as a row: the accepted answer is the summary, the others the documents."""

import html
import re
from typing import Any

from sumsift.corpus.columns import Columns, plain_name
from sumsift.corpus.texts import BrokenRowError, clean, items, text_of

_FLAGS = ("accepted", "isaccepted", "best", "isbest")
_IDS = ("id", "answerid")
_HTML_BREAK = re.compile(r"\n?<br\s*/?>\n?", flags=re.IGNORECASE)


def split_thread(values: dict[str, Any], columns: Columns) -> tuple[list[str], list[str]]:
    """The documents, and the one reference."""
    answers = items(values.get(columns.source[0]))
    accepted = _plain(_accepted(answers, values, columns), columns)
    if not accepted:
        raise BrokenRowError("no answer is marked as accepted")
    # The accepted answer is usually listed again among the others, where it would be a leak.
    words = accepted.split()
    others = (_plain(answer, columns) for answer in answers)
    documents = [answer for answer in others if answer and answer.split() != words]
    if not documents:
        raise BrokenRowError("there is no answer but the accepted one")
    return documents, [accepted]


def _accepted(answers: list[Any], values: dict[str, Any], columns: Columns) -> Any:
    if not columns.summary:
        flagged = [each for each in answers if _field(each, _FLAGS) in (True, "true", "True")]
        if len(flagged) > 1:
            raise BrokenRowError("several answers are marked as accepted")
        return flagged[0] if flagged else None
    column = columns.summary[0]
    value = values.get(column)
    by_id = {str(key): each for each in answers if (key := _field(each, _IDS)) is not None}
    if str(value) in by_id:
        return by_id[str(value)]
    # A position could count from 0 or from 1, and the wrong guess would go unnoticed.
    if type(value) is int or (value and plain_name(column).endswith("id")):
        raise BrokenRowError(f"{column!r} is neither an answer's text nor an answer's id")
    return value


def _field(answer: Any, names: tuple[str, ...]) -> Any:
    fields = answer.items() if isinstance(answer, dict) else ()
    return next((value for name, value in fields if plain_name(str(name)) in names), None)


def _plain(answer: Any, columns: Columns) -> str:
    return clean(html.unescape(_HTML_BREAK.sub("\n", clean(text_of(answer, columns.source[0])))))
