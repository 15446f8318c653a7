"""Whether an action is ever the best one, exactly, for any number of classes."""

from fractions import Fraction
from typing import Any

from lib.decision import Loss
from lib.support.checks import intended


def greatest_lead(loss: Loss, action: Any) -> Fraction:
    """The most by which an action's risk can fall below that of all its rivals, at any posterior.

    Below 0, the action is never best. At 0, it can tie and no more.
    """
    table = loss.table
    if action not in table or len(table) < 2:
        raise ValueError(f"{action!r} must be one of two or more actions, not of {list(table)}.")
    ours = table.pop(action)
    leads = [[intended(row[c]) - intended(ours[c]) for row in table.values()] for c in loss.classes]
    return game_value(leads)


def game_value(payoffs: list[list[Fraction]]) -> Fraction:
    """The most that a mixture of the rows can be sure of, whichever column is then chosen.

    With every payoff made positive, that is 1 / (the largest sum of y ≥ 0 with payoffs · y ≤ 1),
    which the simplex method finds. Taking the first of equals (Bland's rule) makes sure that it ends.
    """
    m, n, lift = len(payoffs), len(payoffs[0]), 1 - min(map(min, payoffs))
    rows = [
        [*(x + lift for x in row), *(Fraction(i == k) for k in range(m)), Fraction(1)]
        for i, row in enumerate(payoffs)
    ]
    basis, gains = list(range(n, n + m)), [Fraction(j < n) for j in range(n + m + 1)]
    while (j := next((j for j in range(n + m) if gains[j] > 0), None)) is not None:
        *_, i = min((row[-1] / row[j], basis[i], i) for i, row in enumerate(rows) if row[j] > 0)
        pivot = [x / rows[i][j] for x in rows[i]]
        gains, *rows = (
            [x - row[j] * p for x, p in zip(row, pivot, strict=True)] for row in [gains, *rows]
        )
        rows[i], basis[i] = pivot, j
    return -1 / gains[-1] - lift
