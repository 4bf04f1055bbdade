"""The action of a sentence: the word at the head of its dependency tree."""

from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from sumsift.errors import InputError
from sumsift.papers.paper import Paper

PARSER = "en_core_web_sm"
REVISION = 1
"""Raised whenever the heads change, so that cached and stored ones are not reused."""


def parser_version() -> str:
    """Found without importing spaCy, which is slow."""
    try:
        return version(PARSER)
    except PackageNotFoundError:
        raise InputError(
            f"The methods ilp+ and global need spaCy's English model. Install it with "
            f"`python -m spacy download {PARSER}`, or choose the method best, greedy or ilp."
        ) from None


def actions_in(paper: Paper, most_words: int) -> dict[str, str]:
    """The head of each sentence that can fit in a cell, in lower case, by the sentence's text."""
    texts = list(
        {each.text: None for each in paper.sentences if len(each.text.split()) <= most_words}
    )
    parses = _parser().pipe(texts, batch_size=64)
    # Where the parser sees several sentences, the longest one speaks for them.
    heads = (max(parse.sents, key=len).root.lower_ for parse in parses)
    return dict(zip(texts, heads, strict=True))


@cache
def _parser() -> Any:
    parser_version()
    import spacy

    return spacy.load(PARSER, exclude=["tagger", "attribute_ruler", "lemmatizer", "ner", "senter"])
