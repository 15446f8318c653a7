"""The Bayes decision rule: choose the action of least risk.

A loss matrix is a dict from action to true class to loss. A posterior is a dict from class to
probability. `lib.decision.Loss` checks its input, reports ties, and finds any table's thresholds.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from lib.support.checks import Number

Matrix: TypeAlias = Mapping[Any, Mapping[Any, Number]]


def risks(loss: Matrix, posterior: Mapping[Any, Number]) -> dict[Any, Number]:
    """R(action | x): multiply each loss in its row by the posterior of the class, and add."""
    return {action: sum(loss[action][c] * posterior[c] for c in posterior) for action in loss}


def best_action(loss: Matrix, posterior: Mapping[Any, Number]) -> Any:
    """The action of least risk. At a tie, the first."""
    risk = risks(loss, posterior)
    return min(risk, key=lambda action: risk[action])


def zero_one(classes: Sequence[Any]) -> Matrix:
    """0/1 loss: a right answer costs 0, and every wrong answer costs 1."""
    return {said: {true: 0 if said == true else 1 for true in classes} for said in classes}


def with_reject(loss: Matrix, cost: Number) -> Matrix:
    """Reject is one more row, with the same loss in every column."""
    return {**loss, "reject": {c: cost for row in loss.values() for c in row}}


# Two classes, and right answers cost nothing. p is P(class 1 | x).
# Saying class 1 has the risk false_alarm * (1 - p). Saying class 2 has the risk miss * p.


def threshold(false_alarm: Number, miss: Number) -> Number:
    """Say class 1 when p is above this, and class 2 when it is below."""
    return false_alarm / (false_alarm + miss)


def reject_band(false_alarm: Number, miss: Number, reject: Number) -> tuple[Number, Number] | None:
    """Reject when p is between these two numbers. None if the band is closed."""
    low = reject / miss  # above this, rejecting is better than saying class 2
    high = 1 - reject / false_alarm  # below this, rejecting is better than saying class 1
    return (low, high) if low < high else None
