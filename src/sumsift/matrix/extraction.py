"""Filling a column with sentences: rank each paper's, and then choose among the best."""

from collections.abc import Mapping, Sequence

from sumsift.matrix.aspects import Aspect
from sumsift.matrix.candidates import Candidates, Choice, Objective
from sumsift.matrix.comparing import all_at_once, column_value, in_turn
from sumsift.matrix.expansion import expanded
from sumsift.matrix.index import content_words
from sumsift.matrix.ranked import RankedPaper, Ranking
from sumsift.matrix.settings import MethodSettings
from sumsift.matrix.solvers import GREEDY_MOST_COSINE, by_ilp, from_the_top
from sumsift.matrix.table import Cell, Column, Proof, Solution, shortened
from sumsift.matrix.vectors import WordVectors
from sumsift.papers.rows import Row

_UNMATCHED = "None of the aspect's words is in this paper, so this may be beside the point."
_CUT = "No fitting sentence was short enough, so this one is cut."
_TIMED_OUT = "The solver reached its time limit, so a better choice may exist."


class Extractor:
    def __init__(
        self,
        rows: Sequence[Row],
        settings: MethodSettings,
        vectors: WordVectors | None = None,
        heads: Mapping[str, str] | None = None,
    ) -> None:
        """`vectors` and `heads`, from `actions_in`, are needed if the settings say so."""
        if settings.needs_vectors and vectors is None:
            raise ValueError("These settings need word vectors.")
        if settings.method == "global":
            rows = sorted(rows, key=lambda row: row.id)
        self._settings, self._heads = settings, heads or {}
        self._papers = {
            row.id: RankedPaper(row.paper, settings, vectors) for row in rows if not row.problem
        }

    def column(self, aspect: Aspect) -> Column:
        papers, own_words = list(self._papers.values()), content_words(aspect.query)
        queries = expanded(own_words, [each.index for each in papers], self._settings.expands_by)
        rankings = [paper.rank(query) for paper, query in zip(papers, queries, strict=True)]
        shortlists = [paper.shortlist(each) for paper, each in zip(papers, rankings, strict=True)]
        candidates = [
            paper.candidates(shortlist, ranking.scores, self._heads)
            for paper, shortlist, ranking in zip(papers, shortlists, rankings, strict=True)
        ]
        choices, solution = choose(candidates, self._settings)
        cells = {}
        for at, (name, paper) in enumerate(self._papers.items()):
            picked = sorted(shortlists[at][each] for each in choices[at].picked)
            cell = cells[name] = self._cell(paper, picked, rankings[at])
            by_words = self._settings.relevance == "tfidf"
            unmatched = not (paper.index.has_any(own_words) if by_words else rankings[at].matched)
            notes = [_UNMATCHED * unmatched, cell.note, _TIMED_OUT * choices[at].timed_out]
            cell.note = " ".join(filter(None, notes))
        return Column(cells=cells, solution=solution)

    def _cell(self, paper: RankedPaper, picked: list[int], ranking: Ranking) -> Cell:
        evidence = tuple(map(paper.evidence, picked or [int(ranking.scores.argmax())]))
        text, most = " ".join(each.quote for each in evidence), self._settings.words
        is_cut = len(text.split()) > most
        return Cell(text=shortened(text, most), evidence=evidence, note=_CUT * is_cut)


def choose(
    candidates: Sequence[Candidates], settings: MethodSettings
) -> tuple[list[Choice], Solution | None]:
    """A choice for each paper and, from a method that optimises, what it reached."""
    if settings.method == "best":
        return [from_the_top(each, settings.words) for each in candidates], None
    if settings.method == "greedy":
        return [from_the_top(each, settings.words, GREEDY_MOST_COSINE) for each in candidates], None
    cells = [Objective(each, settings) for each in candidates]
    if settings.method == "ilp":
        choices = [by_ilp(cell, cell.gains) for cell in cells]
    else:
        choices = in_turn(cells) if settings.method == "ilp+" else all_at_once(cells)
    proven: dict[str, Proof] = {
        "ilp": "optimal",
        "ilp+": "optimal in turn",
        "global": "local optimum",
    }
    status = "time limit" if any(each.timed_out for each in choices) else proven[settings.method]
    return choices, Solution(objective=round(column_value(cells, choices), 9), status=status)
