"""The terms of a paper that might be an aspect's items, each with the signs for and against it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import log_softmax

from sumsift.language.words import content_stems, stems
from sumsift.matrix.answering.guessing import shapes_asked
from sumsift.matrix.answering.passages import Passage
from sumsift.matrix.answering.questions import open_question
from sumsift.matrix.answering.search import Hit, Searcher
from sumsift.matrix.answering.spelling import mended
from sumsift.matrix.answering.terms import column_of, is_vague, shape_of
from sumsift.matrix.aspects import Aspect
from sumsift.matrix.index import Floats

# The weight of each sign: for a place among those that the judge sees, and then for the cell.
_WEIGHTS = {
    "all_places": (0.9, 0.2),
    "mean_place": (0.4, 0.1),
    "often": (0.3, 0.1),
    "in_title": (2.0, 1.3),
    "in_summary": (0.0, 0.2),
    "own": (0.0, 0.3),
    "others": (0.0, -0.5),
    "beside_name": (0.6, 0.35),
    "column": (1.5, 1.5),
    "echo": (-3.0, -3.5),
    "words": (0.0, -0.4),
    "is_name": (1.2, 0.7),
    "lone_word": (-0.3, -0.6),
    "ragged": (-1.5, -0.5),
    "shape": (1.2, 1.5),
    "like_name": (4.0, 1.2),
    "like_topic": (2.0, 1.5),
    "like_paper": (0.0, -1.0),
    "judged": (0.0, 0.37),
}

# Of the likeliest shape's probability, so that a column of figures gets no names.
_UNLIKELY_SHAPE = 0.8
_EMBEDDED, _JUDGED = 120, 36
_CONTEXT_WORDS = 150
_LEAST_LIKELIHOOD = -12.0
_RAGGED = re.compile(
    r"(ed|ly)$|^\w+ly |^\w+ed (?-i:[A-Z])|^\d$|^(new|novel|various|several|different|two|three)\b",
    re.I,
)


@dataclass
class Mention:
    term: str
    passage: Passage
    """The best of those that hold it."""
    signs: dict[str, float]
    vector: Floats = field(default_factory=lambda: np.zeros(0))

    def promise(self) -> float:
        return sum(_WEIGHTS[name][0] * sign for name, sign in self.signs.items())

    def score(self) -> float:
        return sum(_WEIGHTS[name][1] * sign for name, sign in self.signs.items())


def mentions(
    searcher: Searcher, aspect: Aspect, hits: Sequence[Hit], scores: Floats
) -> list[Mention]:
    """Three sieves, each finer and dearer: where a term occurs, what it means, and the judge."""
    # A term that only repeats the question, such as "the data set", answers nothing.
    found = [it for it in _placed(searcher, aspect, scores) if it.signs["echo"] < 1]
    if not found:
        return []
    found = sorted(found, key=Mention.promise, reverse=True)[:_EMBEDDED]
    _embed(found, searcher, aspect)
    found = sorted(found, key=Mention.promise, reverse=True)[:_JUDGED]
    _judge(found, searcher, aspect, hits)
    return found


def _placed(searcher: Searcher, aspect: Aspect, scores: Floats) -> Iterator[Mention]:
    asked, named = content_stems(aspect.topic), content_stems(aspect.name)
    shapes, scores = shapes_asked(aspect, searcher.toolkit.embed_query), scores - scores.max()
    for spellings in searcher.terms:
        at = max(spellings, key=scores.__getitem__)
        term, passage, shape = spellings[at], searcher.passages[at], shape_of(spellings[at])
        # An address says nothing of itself, so its sentence has to.
        is_mute = shape == "address" and not asked & content_stems(passage.text)
        if shapes[shape] < _UNLIKELY_SHAPE * max(shapes.values()) or is_mute or is_vague(term):
            continue
        holders, there = [searcher.passages[it] for it in spellings], scores[list(spellings)]
        own, around = content_stems(term), map(_around, spellings.values(), holders)
        only_opens = term.istitle() and all(it.text.startswith(term) for it in holders)
        signs = {
            "all_places": np.log(np.exp(2 * there).sum()) / 2,
            "mean_place": there.mean(),
            "often": np.log(len(holders)),
            "in_title": holders[0].part == "title",
            "in_summary": any(it.part == "summary" for it in holders),
            "own": passage.is_own,
            "others": all(it.is_others for it in holders),
            "beside_name": np.log1p(sum(bool(words & named) for words in around)),
            "column": _in_column(term, passage, asked),
            "echo": len(own & asked) / max(len(own), 1),
            "words": np.log(len(term.split())),
            "is_name": shape == "name" and not only_opens,
            "lone_word": shape == "phrase" and " " not in term,
            "ragged": bool(_RAGGED.search(term)),
            "shape": np.log(shapes[shape]),
        }
        yield Mention(term, passage, {name: float(sign) for name, sign in signs.items()})


def _in_column(term: str, row: Passage, asked: set[str]) -> float:
    """In a table with a column of what is asked for: 1 for a figure in it, and -1 for another."""
    if not asked & content_stems(row.header) or shape_of(term) != "number":
        return 0
    return 1 if asked & content_stems(column_of(term, row.text, row.header)) else -1


def _around(term: str, passage: Passage) -> set[str]:
    before, _, after = passage.text.partition(term)
    return {*stems(before[-60:])[-3:], *stems(after[:40])[:2]}


def _embed(found: Sequence[Mention], searcher: Searcher, aspect: Aspect) -> None:
    topic, name = searcher.toolkit.embed_query([aspect.topic, aspect.name])
    subject = searcher.centre / np.linalg.norm(searcher.centre)
    vectors = searcher.toolkit.embed([mention.term for mention in found])
    for mention, vector in zip(found, vectors, strict=True):
        mention.vector = vector
        for sign, other in {"like_name": name, "like_topic": topic, "like_paper": subject}.items():
            mention.signs[sign] = float(vector @ other)


def _judge(
    found: Sequence[Mention], searcher: Searcher, aspect: Aspect, hits: Sequence[Hit]
) -> None:
    terms, question = [mended(mention.term) for mention in found], open_question(aspect)
    prompt = (
        f"{searcher.context(hits, _CONTEXT_WORDS)}\n\nPlease answer a question about this article. "
        f'If the question is unanswerable, say "unanswerable". {question}'
    )
    likelihoods = log_softmax(searcher.toolkit.judge(prompt, terms))
    for mention, likelihood in zip(found, likelihoods, strict=True):
        mention.signs["judged"] = max(float(likelihood), _LEAST_LIKELIHOOD)
