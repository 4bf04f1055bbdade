"""Whether a paper speaks of an aspect at all. If it does not, its cell says so."""

from scipy.special import expit

from sumsift.language.words import content_stems
from sumsift.matrix.answering.moves import moves_asked
from sumsift.matrix.answering.search import Searcher
from sumsift.matrix.aspects import Aspect

LEAST_RELEVANCE = 0.5


def relevance_of(searcher: Searcher, aspect: Aspect) -> float:
    """A probability, from the closest passage, the aspect's words, and the move it asks for."""

    def share_in_paper(text: str) -> float:
        wanted = content_stems(text)
        return len(wanted & searcher.index.columns.keys()) / max(len(wanted), 1)

    embed = searcher.toolkit.embed_query
    options = [it for it in aspect.options if content_stems(it) - {"yes", "none"}]
    closest = (searcher.vectors @ embed([aspect.topic, *options]).T).max()
    # Squared, since half of "Soil type" is in any paper.
    named = max(map(share_in_paper, [aspect.name, *options])) ** 2
    moves = moves_asked(aspect, embed).items()
    moved = sum(share * min(searcher.moves[move].max(), 1) for move, share in moves)
    return float(
        expit(18 * closest + share_in_paper(aspect.topic) + 3.2 * named + 4.8 * moved**2 - 6.5)
    )
