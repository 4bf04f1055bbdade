"""A choice weighs each option by the judge, and by its meaning and words in the best passages."""

import re
from collections.abc import Sequence

import numpy as np
from scipy.special import log_softmax, softmax

from sumsift.matrix.answering.findings import Finding, Lead
from sumsift.matrix.answering.questions import open_question
from sumsift.matrix.answering.search import FOR_FACTS, Hit, Searcher
from sumsift.matrix.aspects import Aspect
from sumsift.matrix.index import Floats
from sumsift.matrix.settings import ChooseSettings
from sumsift.matrix.table import Cell

WEIGHTS = {
    "judged": 0.8,
    "judged_blind": -0.6,
    "meaning": 3.0,
    "words": 0.65,
    "title": 1.5,
    "echo": -2.5,
    "typical": 3.5,
    "place": -0.15,
    "catch_all": -0.8,
}

_CONTEXT_WORDS = 130
_PASSAGES_COMPARED = 5
_LIKE_AN_OPTION = 3.0
_CATCH_ALL = re.compile(r"\b(other|none|no|unknown|unclear|n/a)\b", re.I)
# Another option is chosen too if it is at least this likely, beside the best.
_CLOSE = 0.45
_MOST_CHOSEN = 2


def search(searcher: Searcher, aspect: Aspect) -> list[Hit]:
    like_an_option = (searcher.vectors @ searcher.toolkit.embed_query(aspect.options).T).max(axis=1)
    scores = searcher.scores(aspect, FOR_FACTS) + _LIKE_AN_OPTION * like_an_option
    return searcher.best(aspect, scores, FOR_FACTS)


def leads(searcher: Searcher, aspect: Aspect, hits: Sequence[Hit]) -> list[Lead]:
    found = signs(searcher, aspect, hits)
    scores = log_softmax(sum(weight * found[name] for name, weight in WEIGHTS.items()))
    places = [hit.at for hit in hits]

    def lead(option: str, vector: Floats, score: float) -> Lead:
        shows = (
            _LIKE_AN_OPTION * searcher.vectors[places] @ vector
            + 0.15 * searcher.bm25(option)[places]
        )
        best = hits[int((shows + [hit.score / 2 for hit in hits]).argmax())]
        return Lead(value=option, score=score, evidence=best.passage.evidence)

    return list(map(lead, aspect.options, searcher.toolkit.embed_query(aspect.options), scores))


def signs(searcher: Searcher, aspect: Aspect, hits: Sequence[Hit]) -> dict[str, Floats]:
    """Each has a figure for every option."""
    toolkit, options = searcher.toolkit, aspect.options
    vectors = toolkit.embed_query(options)
    question = "\n- ".join([f"{open_question(aspect)}\nOPTIONS:", *options])
    attention = softmax(1.5 * searcher.scores(aspect, FOR_FACTS))
    best = searcher.vectors[[hit.at for hit in hits[:_PASSAGES_COMPARED]]]
    # The longer the list, the more the judge goes by the options' own wording.
    trust = 1 / np.log2(max(len(options), 2))
    prompt = f"{searcher.context(hits, _CONTEXT_WORDS)}\n\n{question}"
    others = np.sort(vectors @ vectors.T, axis=1)[:, -4:-1]
    return {
        "judged": trust * log_softmax(toolkit.judge(prompt, options)),
        "judged_blind": trust * log_softmax(toolkit.judge_query(question, options)),
        "meaning": (best @ vectors.T).max(axis=0),
        "words": np.array([attention @ searcher.bm25(option) for option in options]),
        "title": vectors @ searcher.vectors[0],
        "echo": vectors @ toolkit.embed_query([aspect.description or aspect.name])[0],
        "typical": others.sum(axis=1) / 3,
        "place": np.arange(len(options), dtype=float),
        "catch_all": np.array([bool(_CATCH_ALL.search(option)) for option in options], float),
    }


def cells(findings: Sequence[Finding], settings: ChooseSettings) -> list[Cell]:
    return [_cell(finding.leads) for finding in findings]


def _cell(options: Sequence[Lead]) -> Cell:
    ranked = sorted(options, key=lambda option: -option.score)
    # To choose all of them would say nothing.
    ranked = ranked[: max(min(_MOST_CHOSEN, len(ranked) - 1), 1)]
    chosen = [option for option in ranked if option.score - ranked[0].score >= np.log(_CLOSE)]
    return Cell.listing(
        [option.value for option in chosen],
        evidence=tuple({option.evidence.quote: option.evidence for option in chosen}.values()),
        confidence=float(np.exp([option.score for option in chosen]).mean()),
    )
