"""One thing is spelt one way down a column: "Bi-LSTMs" and "BiLSTM", "CRF" and its long form."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from sumsift.language.words import FUNCTION_WORDS, stems, words
from sumsift.matrix.answering.terms import shape_of
from sumsift.matrix.table import Cell, joined

_BROKEN_WORD = re.compile(r"(?<=[a-z]{2})- (?=[a-z]{2})(?!and\b|or\b)")
_ACRONYM = re.compile(r"([A-Z]{2,6})s?")


def mended(value: str) -> str:
    """Without the gaps that a line's end left in it."""
    if shape_of(value) == "address":
        return value.replace(" ", "")
    return _BROKEN_WORD.sub("", value).replace("- ", "-")


def identity(value: str) -> str:
    """The same for two spellings of one thing. Numbers and addresses are never merged."""
    if shape_of(value) in ("number", "address"):
        return value.replace(" ", "")
    parts = re.findall(r"\d+(?:\.\d+)*|[^\W\d_]+|[+#]", value.casefold())
    return "".join(re.sub(r"(?<=\w{2}[^siu])s$", "", part) for part in parts)


def is_within(part: str, whole: str) -> bool:
    """Whether one term says no more than another: "Gigaword" beside "the Gigaword corpus"."""
    if shape_of(part) == "number":
        return part.rstrip("% ").rstrip("0") == whole.rstrip("% ").rstrip("0") and "." in part
    return (
        identity(part) == identity(whole)
        or f" {' '.join(stems(part))} " in f" {' '.join(stems(whole))} "
    )


def spelt_alike(cells: Mapping[str, Cell]) -> dict[str, Cell]:
    """Each thing gets the spelling that most rows have."""
    uses = Counter(value for cell in cells.values() for value in cell.values)
    same = _abbreviated(uses, " ".join(it.quote for cell in cells.values() for it in cell.evidence))
    things = {value: same.get(identity(value), identity(value)) for value in uses}
    usual: dict[str, str] = {}
    for value in sorted(
        uses, key=lambda value: (-uses[value], -len(words(value)), len(value), value)
    ):
        usual.setdefault(things[value], value)

    def respelt(cell: Cell) -> Cell:
        values = tuple(dict.fromkeys(usual[things[value]] for value in cell.values))
        return cell.model_copy(update={"values": values, "text": joined(values) or cell.text})

    return {id: respelt(cell) for id, cell in cells.items()}


def _abbreviated(values: Collection[str], quotes: str) -> dict[str, str]:
    """The long form of each acronym that has just one. Two letters are too few to go by, unless a
    quote defines them."""
    found = {}
    for short in filter(None, map(_ACRONYM.fullmatch, values)):
        forms = {identity(value) for value in values if _initials(value) == short[1].lower()}
        if len(forms) == 1 and (len(short[1]) > 2 or f"({short[0]})" in quotes):
            found[identity(short[0])] = forms.pop()
    return found


def _initials(value: str) -> str:
    return "".join(word[0] for word in words(value) if word not in FUNCTION_WORDS)
