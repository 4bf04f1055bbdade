"""Choosing the sentences of one cell."""

import numpy as np

from sumsift.matrix.candidates import Candidates, Choice, Objective
from sumsift.matrix.index import Floats

GREEDY_MOST_COSINE = 0.6


def from_the_top(candidates: Candidates, words: int, most_cosine: float = np.inf) -> Choice:
    """Down the ranking, past any sentence that does not fit or is too like one already taken."""
    picked: list[int] = []
    for at, length in enumerate(candidates.lengths):
        if length <= words and not (candidates.cosines[at, picked] > most_cosine).any():
            picked.append(at)
            words -= length
    return Choice(tuple(picked))


def by_ilp(objective: Objective, gains: Floats) -> Choice:
    """McDonald's (2007) integer programme, with at least one sentence."""
    import pulp

    if not len(gains):
        return Choice(())
    problem = pulp.LpProblem("cell", pulp.LpMaximize)
    taken = [problem.add_variable(f"x{at:03}", cat="Binary") for at in range(len(gains))]
    worth = list(zip(taken, gains.tolist(), strict=True))
    for first, second in np.argwhere(objective.penalties > 0):
        # A pair only costs, so the solver holds it at its lower bound, and it needs no upper ones.
        both = problem.add_variable(f"y{first:03}_{second:03}", 0, 1)
        problem += taken[first] + taken[second] - both <= 1
        worth.append((both, -float(objective.penalties[first, second])))
    problem += pulp.LpAffineExpression(worth)
    problem += pulp.lpDot(taken, objective.lengths.tolist()) <= objective.settings.words
    problem += pulp.lpSum(taken) >= 1
    seconds = objective.settings.solver_seconds
    problem.solve(pulp.HiGHS(msg=False, timeLimit=seconds, gapRel=0, gapAbs=0, threads=1))

    # At a time limit, PuLP's `status` still says "Optimal".
    proven = problem.sol_status == pulp.LpSolutionOptimal
    if not proven and problem.sol_status != pulp.LpSolutionIntegerFeasible:
        return Choice((int(np.argmax(gains)),), timed_out=True)
    picked = tuple(at for at, variable in enumerate(taken) if variable.value() > 0.5)
    return Choice(picked, timed_out=not proven)


def exactly(objective: Objective, gains: Floats) -> Choice:
    """As `by_ilp`. With no pair to penalise it is a knapsack, which a table solves far faster."""
    if objective.penalties.any() or not len(gains):
        return by_ilp(objective, gains)
    room = objective.settings.words
    best, improved = np.zeros(room + 1), np.zeros((len(gains), room + 1), dtype=bool)
    lengths = objective.lengths.tolist()
    for at, (length, gain) in enumerate(zip(lengths, gains.tolist(), strict=True)):
        with_it = best[:-length] + gain
        improved[at, length:] = with_it > best[length:]
        np.maximum(best[length:], with_it, out=best[length:])
    picked = []
    for at in reversed(range(len(gains))):
        if improved[at, room]:
            picked.append(at)
            room -= lengths[at]
    return Choice(tuple(picked[::-1]) or (int(np.argmax(gains)),))
