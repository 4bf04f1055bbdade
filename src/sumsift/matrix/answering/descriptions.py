"""A description is the sentence that best says what the paper did, and like its neighbours do."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from sumsift.language.words import content_stems
from sumsift.matrix.answering.findings import Finding, Lead
from sumsift.matrix.answering.passages import Passage
from sumsift.matrix.answering.search import Hit, Searcher, Weights
from sumsift.matrix.aspects import Aspect
from sumsift.matrix.index import Floats
from sumsift.matrix.ranked import is_whole
from sumsift.matrix.settings import ChooseSettings
from sumsift.matrix.table import Cell, shortened

WEIGHTS = Weights(
    meaning=1.0, words=0.8, heading=3.0, neighbours=4.0, centrality=1.5, move=1.3, reranker=0.03
)

_POINTS_ELSEWHERE = re.compile(
    r"\b(Table|Figure|Fig|Section|the following|as follows)\b|^[a-z]+\b|:$"
    r"|\b(this|next|previous|last|first|second|third|fourth|fifth) section\b"
)
_LEANS_ON_ANOTHER = re.compile(
    r"(It|This|These|They|Then|Next|Finally|Also|Thus|Therefore|Hence|Here|Such)\b"
    r"(?! (paper|work|study|article))"
)
_USUAL_WORDS = 24
_LIKENESS_WEIGHT = 8.0
_SHARPNESS = 1.5
_EMPTINESS_WEIGHT = 3.0
_TELLING_WORDS = 2


def search(searcher: Searcher, aspect: Aspect) -> list[Hit]:
    fitness = np.array([_stands_alone(passage) for passage in searcher.passages])
    return searcher.best(aspect, searcher.scores(aspect, WEIGHTS) + fitness, WEIGHTS)


def leads(searcher: Searcher, aspect: Aspect, hits: Sequence[Hit]) -> list[Lead]:
    def angle(hit: Hit) -> Floats:
        """What is left of a sentence without the paper's subject, which other rows do not share."""
        rest = searcher.vectors[hit.at] - searcher.centre
        return np.asarray(rest / max(np.linalg.norm(rest), 1e-9))

    return [
        Lead(value=it.passage.text, score=it.score, evidence=it.passage.evidence, vector=angle(it))
        for it in hits
    ]


def cells(findings: Sequence[Finding], settings: ChooseSettings) -> list[Cell]:
    """Each sentence gains by its likeness to what the other rows are likely to hold."""
    scores = [np.array([lead.score for lead in it.leads]) for it in findings]
    angles = [np.array([lead.vector for lead in it.leads]) for it in findings]
    expected = [softmax(_SHARPNESS * own) @ each for own, each in zip(scores, angles, strict=True)]
    total, stock, made = np.sum(expected, axis=0), _stock_words(findings), []
    for finding, own, each, mine in zip(findings, scores, angles, expected, strict=True):
        others = (total - mine) / max(np.linalg.norm(total - mine), 1e-6)
        final = own + _LIKENESS_WEIGHT * settings.comparability * each @ others
        final -= _EMPTINESS_WEIGHT * np.array([_emptiness(it.value, stock) for it in finding.leads])
        shares = softmax(_SHARPNESS * final)
        best = finding.leads[int(final.argmax())]
        made.append(
            Cell(
                text=shortened(best.value, settings.description_words),
                evidence=(best.evidence,),
                confidence=finding.relevance * float(np.sqrt(shares.max())),
            )
        )
    return made


def _stock_words(findings: Sequence[Finding]) -> set[str]:
    """Those in many rows' sentences, such as "paper", "system" and the name of a shared task."""
    rows = Counter(
        word for it in findings for word in content_stems(" ".join(lead.value for lead in it.leads))
    )
    return {word for word, count in rows.items() if count >= max(4, len(findings) / 3)}


def _emptiness(sentence: str, stock: set[str]) -> float:
    """1 if any row could say it, as "This paper presents our system for the shared task"."""
    return max(0, 1 - len(content_stems(sentence) - stock) / _TELLING_WORDS)


def _stands_alone(passage: Passage) -> float:
    """How well it would read in a cell, with nothing around it."""
    words = max(len(passage.text.split()), 1)
    return (
        1.0 * is_whole(passage.text)
        - 2.0 * (passage.part in ("title", "table"))
        - 0.9 * bool(_POINTS_ELSEWHERE.search(passage.text))
        - 0.2 * bool(_LEANS_ON_ANOTHER.match(passage.text))
        - 0.4 * passage.opens_a_section
        - 0.25 * abs(float(np.log(words / _USUAL_WORDS)))
    )
