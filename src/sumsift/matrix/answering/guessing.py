"""Guessing what kind of answer a bare header asks for."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np

from sumsift.matrix.answering.terms import Shape
from sumsift.matrix.aspects import Aspect, AspectType
from sumsift.matrix.index import Floats

_BY_WORDING: dict[AspectType, re.Pattern[str]] = {
    "item": re.compile(
        r"^(which|who|where|when|how (many|much|long)|(number|names?|list) of)\b|^#", re.I
    ),
    "description": re.compile(r"^(how|why|descri|explain|summar(y|i[sz]e)\b)", re.I),
    "binary": re.compile(
        r"^(whether|if|is|are|was|were|do|does|did|has|have|can|uses)\b|\by(es)? ?/ ?no?\b"
        r"|\b(available|released)$|^(?!what\b).*\?$",
        re.I,
    ),
}

_Sort = Literal["description", "name", "number", "address"]
_SHAPE_BY_WORDING: dict[_Sort, re.Pattern[str]] = {
    "number": re.compile(r"^(how (many|much|long|large|big)|(the )?(number|size) of)\b|^#", re.I),
    "address": re.compile(r"\b(urls?|websites?)\b|\b(address|link) (of|to|for)\b", re.I),
}
# Headers that reviews in several fields have. A new one is of the sort that it is most like.
_EXAMPLES: dict[_Sort, str] = {
    "description": """aim, objective, purpose, motivation, research question, hypothesis,
        contribution, main idea, methodology, method, procedure, strategy, study design,
        intervention, training procedure, preprocessing, implementation details, data collection,
        inclusion criteria, findings, outcome, conclusion, discussion, error analysis, limitations,
        strengths, assumptions, implications, recommendations, future work, novelty, overview,
        definition, theoretical framework, challenges, comparison with earlier work""",
    "name": """corpus, data source, benchmark, training data, lexicon, knowledge base, resources,
        tools, software, library, hardware, algorithm, classifier, architecture, model name,
        pretrained model, embeddings, features, optimizer, loss function, outcome measure,
        evaluation measure, statistical test, questionnaire, country, languages covered, domain,
        genre, topic, task, species, drug, disease, population, material, funder""",
    "number": """accuracy, error rate, highest value reached, points, percentage, effect size,
        sample size, number of participants, parameter count, learning rate, batch size, epochs,
        dimension, rank, duration, running time, cost, dose, age, year, temperature""",
    "address": """link, URL, website, source repository, open-source release, GitHub""",
}
_SHARPNESS = 15

Embed = Callable[[Sequence[str]], Floats]


def guessed_type(aspect: Aspect, embed: Embed) -> AspectType:
    if aspect.options:
        return "binary" if {it.lower() for it in aspect.options} == {"yes", "no"} else "choice"
    for text in (aspect.description, aspect.name):
        for kind, wording in _BY_WORDING.items():
            if wording.search(text):
                return kind
    likeness = _likeness([aspect.name], embed)
    return "description" if likeness["description"] == max(likeness.values()) else "item"


def shapes_asked(aspect: Aspect, embed: Embed) -> dict[Shape, float]:
    """How likely an item is to be of each shape."""
    like = _likeness([aspect.name, aspect.description or aspect.name], embed)
    del like["description"]
    for sort, wording in _SHAPE_BY_WORDING.items():
        if wording.search(aspect.name) or wording.search(aspect.description):
            like = {each: float(each == sort) for each in like}
    number, address, name = (like[it] / sum(like.values()) for it in ("number", "address", "name"))
    return {"number": number, "address": address, "name": name, "phrase": name}


def _likeness(texts: Sequence[str], embed: Embed) -> dict[_Sort, float]:
    asked = embed([text.lower() for text in texts])
    cosines = {sort: embed(re.split(r",\s+", it)) @ asked.T for sort, it in _EXAMPLES.items()}
    return {sort: float(np.exp(_SHARPNESS * it).sum()) for sort, it in cosines.items()}
