"""Items are terms of the paper. Each is weighed by itself, and then beside the other rows."""

import re
from collections.abc import Sequence
from typing import get_args

import numpy as np
from scipy.special import expit, softmax

from sumsift.language.words import words
from sumsift.matrix.answering.findings import Finding, Lead
from sumsift.matrix.answering.mentions import mentions
from sumsift.matrix.answering.search import Hit, Searcher, Weights
from sumsift.matrix.answering.spelling import identity, is_within, mended
from sumsift.matrix.answering.terms import Shape, lists_in, shape_of
from sumsift.matrix.aspects import Aspect
from sumsift.matrix.index import Floats
from sumsift.matrix.settings import ChooseSettings
from sumsift.matrix.table import NOT_STATED, Cell

WEIGHTS = Weights(
    meaning=4.0, words=1.0, heading=1.5, neighbours=1.5, centrality=1.2, move=0.6, reranker=0.1
)

_ROWS_TO_TRUST = 4
# How far below the best a term may score, and how far if the paper lists the two together.
_GAP, _GAP_IN_A_LIST = 1.5, 3.5
_MOST_ITEMS = 5
_LEAST_CONFIDENCE = 0.14
# Below this no term stands out, and a longer list would be a list of guesses.
_LOST_CONFIDENCE, _MOST_WHEN_LOST = 0.2, 2


def search(searcher: Searcher, aspect: Aspect) -> list[Hit]:
    return searcher.best(aspect, searcher.scores(aspect, WEIGHTS), WEIGHTS)


def leads(searcher: Searcher, aspect: Aspect, hits: Sequence[Hit]) -> list[Lead]:
    found = mentions(searcher, aspect, hits, searcher.scores(aspect, WEIGHTS))
    lists = [set(map(identity, each)) for hit in hits for each in lists_in(hit.passage.text)]
    centre = np.mean([mention.vector for mention in found], axis=0) if found else 0
    return [
        Lead(
            value=mended(mention.term),
            score=mention.score(),
            evidence=mention.passage.evidence,
            vector=mention.vector - centre,
            in_title=bool(mention.signs["in_title"]),
            lists=[at for at, each in enumerate(lists) if identity(mention.term) in each],
        )
        for mention in found
    ]


def cells(findings: Sequence[Finding], settings: ChooseSettings) -> list[Cell]:
    """A column shows what kind of thing it holds: what its likely terms mean, what shape they have,
    and whether titles name them. That sets most of the wrong guesses aside."""
    alone = [np.array([lead.score for lead in it.leads]) for it in findings]
    vectors = [np.array([lead.vector for lead in it.leads]) for it in findings]
    expected = [softmax(scores) @ each for scores, each in zip(alone, vectors, strict=True)]
    shapes, titled = dict.fromkeys(get_args(Shape), 0.0), 0.0
    for finding, scores in zip(findings, alone, strict=True):
        for lead, share in zip(finding.leads, softmax(scores) / len(findings), strict=True):
            shapes[shape_of(lead.value)] += share
            titled += share * lead.in_title
    total, trust = np.sum(expected, axis=0), min((len(findings) - 1) / _ROWS_TO_TRUST, 1)

    def cell(finding: Finding, own: Floats, each: Floats, mine: Floats) -> Cell:
        others = (total - mine) / max(np.linalg.norm(total - mine), 1e-6)
        beside = (
            0.55 * own
            + 6.5 * each @ others
            + 0.6 * np.log([shapes[shape_of(lead.value)] + 0.02 for lead in finding.leads])
            + (7 * titled - 1.6) * np.array([lead.in_title for lead in finding.leads])
        )
        return _cell(finding.leads, trust * beside + (1 - trust) * (own + 1.5))

    return list(map(cell, findings, alone, vectors, expected))


def _is_a_variant(term: str, other: str) -> bool:
    """As GPT-2 is of GPT, and of GPT-3."""
    family = re.fullmatch(r"([A-Z]\w+)-\w{1,3}", term)
    return bool(family and family[1].casefold() in words(other))


def _cell(terms: Sequence[Lead], scores: Floats) -> Cell:
    confidence = float(expit(0.6 * scores.max() + 1.4 * softmax(scores).max() - 2.4))
    if confidence < _LEAST_CONFIDENCE:
        return Cell(text=NOT_STATED, confidence=0.5)
    best, chosen = terms[int(scores.argmax())], list[Lead]()
    for at in np.argsort(-scores, kind="stable"):
        term = terms[at]
        is_listed = set(term.lists) & set(best.lists) or _is_a_variant(term.value, best.value)
        gap = _GAP_IN_A_LIST if is_listed else _GAP
        is_alike = (shape_of(term.value) == "number") == (shape_of(best.value) == "number")
        is_new = not any(is_within(term.value, other.value) for other in chosen)
        if scores[at] >= scores.max() - gap and is_alike and is_new:
            chosen = [*(it for it in chosen if not is_within(it.value, term.value)), term]
    chosen = chosen[: _MOST_WHEN_LOST if confidence < _LOST_CONFIDENCE else _MOST_ITEMS]
    return Cell.listing(
        [term.value for term in chosen],
        evidence=tuple({term.evidence.quote: term.evidence for term in chosen}.values()),
        confidence=confidence,
    )
