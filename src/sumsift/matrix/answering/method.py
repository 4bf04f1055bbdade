"""Answering in two steps: each paper by itself, which can be kept, and then the whole column."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from sumsift.matrix.answering import choices, descriptions, items, yes_or_no
from sumsift.matrix.answering.findings import Finding, Lead
from sumsift.matrix.answering.guessing import guessed_type
from sumsift.matrix.answering.relevance import LEAST_RELEVANCE, relevance_of
from sumsift.matrix.answering.search import Hit, Searcher
from sumsift.matrix.answering.spelling import spelt_alike
from sumsift.matrix.answering.wording import Wording
from sumsift.matrix.aspects import Aspect, AspectType
from sumsift.matrix.settings import ChooseSettings
from sumsift.matrix.table import NOT_STATED, Cell, Column

REVISION = 4

_PASSAGES_KEPT = 8
# A paper may name a thing without the aspect's words, and the other rows then vouch for it.
_LEAST_FOR_A_SURE_ITEM = 0.1


class _Kind(Protocol):
    def search(self, searcher: Searcher, aspect: Aspect) -> list[Hit]: ...
    def leads(self, searcher: Searcher, aspect: Aspect, hits: Sequence[Hit]) -> list[Lead]: ...
    def cells(self, findings: Sequence[Finding], settings: ChooseSettings) -> list[Cell]: ...


_KINDS: dict[AspectType, _Kind] = {
    "description": descriptions,
    "item": items,
    "choice": choices,
    "binary": yes_or_no,
}


def roles_needed(aspect: Aspect) -> tuple[str, ...]:
    """The models that may be asked, of those in `Models`."""
    return "embedder", "reranker", *["judge"] * (aspect.type != "description")


def find(searcher: Searcher, aspect: Aspect) -> Finding:
    kind = aspect.type or guessed_type(aspect, searcher.toolkit.embed_query)
    hits = _KINDS[kind].search(searcher, aspect)
    relevance = relevance_of(searcher, aspect)
    least = _LEAST_FOR_A_SURE_ITEM if kind == "item" else LEAST_RELEVANCE
    return Finding(
        type=kind,
        relevance=relevance,
        passages=[hit.passage.evidence for hit in hits[:_PASSAGES_KEPT]],
        leads=_KINDS[kind].leads(searcher, aspect, hits) if relevance >= least else [],
    )


def column_of(
    aspect: Aspect,
    findings: Mapping[str, Finding],
    settings: ChooseSettings,
    wordings: Mapping[str, Wording] | None = None,
) -> Column:
    """Both mappings are by paper id. The papers' order plays no part."""
    kind = next(iter(findings.values())).type
    relevant = {id for id, it in findings.items() if it.relevance >= LEAST_RELEVANCE}
    heard = findings if len(relevant) > len(findings) / 2 else relevant
    answered = {id: findings[id] for id in sorted(heard) if findings[id].leads}
    made = _KINDS[kind].cells(list(answered.values()), settings) if answered else []
    cells = {id: _blank(finding) for id, finding in findings.items()}
    for id, cell in zip(answered, made, strict=True):
        if id in relevant or not cell.is_doubtful:
            cells[id] = cell
    if kind == "binary":
        cells |= yes_or_no.by_silence(findings)
    for id, wording in (wordings or {}).items():
        note = f"Answered without the server: {wording.problem}"
        cells[id] = wording.cell or cells[id].model_copy(update={"note": note})
    for cell in cells.values():
        cell.confidence = round(cell.confidence or 0, 2)
    return Column(
        cells=spelt_alike(cells) if kind == "item" else cells,
        guess=None if aspect.type else kind,
        unworded=sum(not wording.cell for wording in (wordings or {}).values()),
    )


def _blank(finding: Finding) -> Cell:
    return Cell(text=NOT_STATED, confidence=max(1 - finding.relevance, 0.5))
