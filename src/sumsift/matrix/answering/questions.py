"""An aspect as the question that a model is asked."""

import re

from sumsift.matrix.aspects import Aspect

_OPEN = re.compile(r"(what|which|who|where|when|why|how)\b", re.I)
_CLOSED = re.compile(r"(is|are|was|were|do|does|did|has|have|can)\b", re.I)
_CLAUSE = re.compile(r"(?:whether(?: or not)?|if) (.*)|((?:the|this|they|it) .*)", re.I)
_YES_OR_NO = re.compile(r"\W*\by(es)? ?/ ?no?\b\W*", re.I)


def open_question(aspect: Aspect) -> str:
    text = _wording(aspect)
    if _OPEN.match(text):
        return f"{text[0].upper()}{text[1:]}?"
    used = "" if aspect.description else " in this work"
    return f"What is the {re.sub('^(the|an?) ', '', text)}{used}?"


def closed_question(aspect: Aspect) -> str:
    text = _YES_OR_NO.sub("", _wording(aspect)) or aspect.name
    if _CLOSED.match(text):
        return f"{text[0].upper()}{text[1:]}?"
    if clause := _CLAUSE.fullmatch(text):
        return f"Is it true that {clause[1] or clause[2]}?"
    if re.match(r"(uses|includes|reports|releases|provides) ", text):
        return f"Is it true that this work {text}?"
    if re.search(r" (\w+ed|available|public)$", text):
        return "Is the {} {}?".format(*text.rsplit(" ", 1))
    return f"Is it true that this work uses {text}?"


def _wording(aspect: Aspect) -> str:
    text = aspect.description.rstrip(".?: ") or aspect.name.rstrip(".?: ")
    is_acronym = text[:2].isupper()
    return text if is_acronym else text[0].lower() + text[1:]
