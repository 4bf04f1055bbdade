from itertools import combinations, product

import numpy as np
import pytest

import sumsift
from sumsift.matrix.actions import actions_in
from sumsift.matrix.candidates import Candidates, Objective
from sumsift.matrix.extraction import choose
from sumsift.matrix.settings import MethodSettings
from sumsift.matrix.solvers import by_ilp, exactly
from tests.support.papers import write_json


def drawn(random, sentences, longest=25):
    def unit(rows):
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    terms = unit(random.random((sentences, 5)) ** 4)
    return Candidates(
        scores=np.sort(random.random(sentences))[::-1],
        lengths=random.integers(4, longest, sentences),
        cosines=terms @ terms.T,
        actions=unit(random.normal(size=(sentences, 3))),
    )


def given(scores, lengths, cosines=None):
    cosines = np.eye(len(scores)) if cosines is None else np.array(cosines)
    return Candidates(np.array(scores), np.array(lengths), cosines, np.zeros((len(scores), 0)))


def fitting(paper):
    places = range(len(paper.scores))
    subsets = (it for size in places for it in combinations(places, size + 1))
    return [it for it in subsets if paper.lengths[list(it)].sum() <= 30]


def worth(paper, picked, settings, others=()):
    """The documented objective of one cell, written out apart from the code."""

    def share(paper, at):
        return paper.lengths[at] / 30 if settings.weigh_by_length else 1

    importance = sum(share(paper, at) * paper.scores[at] for at in picked)
    redundancy = sum(
        min(share(paper, a), share(paper, b)) * paper.cosines[a, b]
        for a, b in combinations(picked, 2)
    )
    likeness = sum(
        share(paper, a) * share(other, b) * (paper.actions[a] @ other.actions[b]) / len(others)
        for other, theirs in others
        for a, b in product(picked, theirs)
    )
    b, c = settings.comparability * (settings.method != "ilp"), settings.redundancy
    return (1 - b - c) * importance + b * likeness - c * redundancy


def column_worth(papers, picks, settings):
    cells = list(zip(papers, picks, strict=True))
    return sum(
        worth(*cell, settings, cells[:at] + cells[at + 1 :]) for at, cell in enumerate(cells)
    )


def picks(papers, **fields):
    return [choice.picked for choice in choose(papers, MethodSettings(**fields))[0]]


def test_best_skips_what_does_not_fit_and_greedy_also_what_repeats():
    cosines = np.eye(4)
    cosines[2, 0] = cosines[0, 2] = 0.61
    paper = given([1, 0.9, 0.8, 0.7], [18, 20, 10, 10], cosines)
    assert picks([paper], method="best") == [(0, 2)]
    assert picks([paper], method="greedy") == [(0, 3)]


def test_fragments_beat_one_good_sentence_only_in_the_plain_knapsack():
    paper = given([1, 0.4, 0.4, 0.4], [28, 5, 5, 5])
    assert picks([paper], method="ilp") == [(0,)]
    assert picks([paper], method="ilp", weigh_by_length=False) == [(1, 2, 3)]


@pytest.mark.parametrize("method", ["ilp", "ilp+"])
@pytest.mark.parametrize("redundancy", [0, 0.5])
@pytest.mark.parametrize("weigh_by_length", [True, False])
def test_the_ilp_equals_brute_force(method, redundancy, weigh_by_length):
    fields = {"method": method, "redundancy": redundancy, "weigh_by_length": weigh_by_length}
    random, settings = np.random.default_rng(2), MethodSettings(**fields)
    papers = [drawn(random, 7) for _ in range(6)]
    cells = list(zip(papers, picks(papers, **fields), strict=True))
    for at, (paper, picked) in enumerate(cells):
        best = max(worth(paper, each, settings, cells[:at]) for each in fitting(paper))
        assert picked in fitting(paper)
        assert worth(paper, picked, settings, cells[:at]) == pytest.approx(best)


def test_the_knapsack_table_equals_the_ilp():
    random = np.random.default_rng(3)
    for shift in (0, 0.1, 5):
        for _ in range(5):
            cell = Objective(drawn(random, 12), MethodSettings(method="ilp"))
            assert exactly(cell, cell.gains - shift) == by_ilp(cell, cell.gains - shift)


@pytest.mark.parametrize("redundancy", [0, 0.1])
def test_global_reaches_the_optimum_of_small_columns_and_never_trails_ilp_plus(redundancy):
    fields, gains = {"comparability": 0.5, "redundancy": redundancy}, []
    settings = MethodSettings(method="global", **fields)
    for seed in range(2 if redundancy else 8):
        random = np.random.default_rng(seed)
        papers = [drawn(random, 4, longest=30) for _ in range(3)]
        choices, solution = choose(papers, settings)
        reached = column_worth(papers, [each.picked for each in choices], settings)
        assert solution.objective == pytest.approx(reached)
        best = max(column_worth(papers, it, settings) for it in product(*map(fitting, papers)))
        assert reached == pytest.approx(best)
        gains.append(
            reached - column_worth(papers, picks(papers, method="ilp+", **fields), settings)
        )
    assert min(gains) > -1e-9
    assert max(gains) > 0.01


@pytest.mark.parametrize("method", ["ilp", "ilp+", "global"])
def test_a_time_limit_is_never_called_optimal(method):
    paper = drawn(np.random.default_rng(4), 25, longest=9)
    settings = MethodSettings(method=method, redundancy=0.3, solver_seconds=1e-6)
    [choice], solution = choose([paper], settings)
    assert (solution.status, choice.timed_out) == ("time limit", True)
    assert 0 < paper.lengths[list(choice.picked)].sum() <= 30


@pytest.mark.slow
def test_global_is_the_same_in_any_order_where_ilp_plus_is_not(tmp_path, spacy_model):
    use, show = "We use a {} model for this.", "We show a {} model for this."
    files = [
        write_json(tmp_path / "a.json", [use.format("big model"), show.format("very small")]),
        write_json(tmp_path / "b.json", [show.format("new model"), use.format("very old")]),
    ]
    (tmp_path / "vectors.txt").write_text("use 1 0\nshow 0 1\n")
    assert list(actions_in(sumsift.read_papers(files)[0].paper, 30).values()) == ["use", "show"]

    def built(method, order):
        settings = MethodSettings(method=method, words=8, comparability=0.5, expansion="none")
        return sumsift.build_matrix(
            order, ["Model"], settings, word_vectors=tmp_path / "vectors.txt"
        )

    def verbs(matrix):
        return {row["Model"].text.split()[1] for row in matrix.cells.values()}

    assert verbs(built("ilp+", files)) == {"use"}
    assert verbs(built("ilp+", files[::-1])) == {"show"}
    assert built("global", files).cells == built("global", files[::-1]).cells
    assert len(verbs(built("global", files))) == 1
