"""Choosing a column's cells so that they are comparable: they speak of like actions."""

from collections.abc import Iterator, Sequence

import numpy as np

from sumsift.matrix.candidates import Choice, Objective
from sumsift.matrix.index import Floats
from sumsift.matrix.solvers import by_ilp, exactly

_ANCHORS = 6
_MOST_SWEEPS = 30
_A_GAIN = 1e-9


def in_turn(cells: Sequence[Objective]) -> list[Choice]:
    """ilp+: each cell is drawn towards the mean of those before it."""
    choices, made = [], 0
    total = np.zeros(cells[0].actions.shape[1])
    for cell in cells:
        choices.append(by_ilp(cell, cell.gains_beside(total / max(made, 1))))
        total += cell.action(choices[-1])
        made += bool(choices[-1].picked)
    return choices


def column_value(cells: Sequence[Objective], choices: Sequence[Choice]) -> float:
    """The sum of each cell's ilp+ objective, with all the other cells for those before it."""
    actions = [cell.action(choice) for cell, choice in zip(cells, choices, strict=True)]
    total, others = np.sum(actions, axis=0), _others(cells)
    return sum(
        cell.value(choice, cell.gains_beside((total - action) / others))
        for cell, choice, action in zip(cells, choices, actions, strict=True)
    )


def all_at_once(cells: Sequence[Objective]) -> list[Choice]:
    """global: climbs `column_value` from several starts, one of which is ilp+ in this order."""
    climbed = [_climb(cells, start) for start in _starts(cells)]
    best = max(climbed, key=lambda choices: round(column_value(cells, choices), 9))
    # A search that was cut short anywhere may have missed a better column.
    cut_short = [any(each.timed_out for each in same) for same in zip(*climbed, strict=True)]
    return [Choice(choice.picked, cut) for choice, cut in zip(best, cut_short, strict=True)]


def _others(cells: Sequence[Objective]) -> int:
    return max(sum(len(cell.gains) > 0 for cell in cells) - 1, 1)


def _starts(cells: Sequence[Objective]) -> Iterator[list[Choice]]:
    yield in_turn(cells)
    yield [exactly(cell, cell.gains) for cell in cells]
    for anchor in _anchors(cells):
        yield [exactly(cell, cell.gains_beside(2 * anchor)) for cell in cells]


def _anchors(cells: Sequence[Objective]) -> list[Floats]:
    """The heads that most papers could agree on, by their best sentence with that head."""
    support: dict[bytes, float] = {}
    heads: dict[bytes, Floats] = {}
    for cell in cells:
        best: dict[bytes, float] = {}
        for head, gain in zip(cell.heads, cell.gains, strict=True):
            name = head.tobytes()
            heads[name], best[name] = head, max(gain, best.get(name, 0))
        for name, gain in best.items():
            support[name] = support.get(name, 0) + gain
    return [heads[name] for name in sorted(support, key=lambda name: -support[name])[:_ANCHORS]]


def _climb(cells: Sequence[Objective], choices: list[Choice]) -> list[Choice]:
    """Gives each cell in turn its best choice beside the rest, until none changes."""
    total = np.sum([cell.action(each) for cell, each in zip(cells, choices, strict=True)], axis=0)
    others = _others(cells)
    for _ in range(_MOST_SWEEPS):
        changed = False
        for at, cell in enumerate(cells):
            now = choices[at]
            rest = total - cell.action(now)
            # Twice, as a cell's likeness to another counts in the objective of both.
            gains = cell.gains_beside(2 * rest / others)
            best = exactly(cell, gains)
            if cell.value(best, gains) <= cell.value(now, gains) + _A_GAIN:
                best = Choice(now.picked, best.timed_out)
            changed |= best.picked != now.picked
            choices[at] = Choice(best.picked, best.timed_out or now.timed_out)
            total = rest + cell.action(best)
        if not changed:
            break
    return choices
