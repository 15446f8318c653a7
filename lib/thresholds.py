"""What every threshold on a score would do: the ROC curve, and the area under it.

A case is called positive when its score is at or above the threshold. Scores that are all integers
or `Fraction`s give `Fraction`s, and any float gives floats.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.support.checks import Number
from lib.support.scores import scored_cases


@dataclass(frozen=True, eq=False)
class Roc:
    """An entry for each threshold, from infinity down to the lowest score."""

    threshold: NDArray[Any]
    true_positives: NDArray[np.int64]
    false_positives: NDArray[np.int64]

    @cached_property
    def true_positive_rate(self) -> NDArray[Any]:
        return self._shares(self.true_positives)

    @cached_property
    def false_positive_rate(self) -> NDArray[Any]:
        return self._shares(self.false_positives)

    @cached_property
    def area(self) -> Number:
        """Each step to the right adds its width times the mean of the heights at its two ends."""
        across, up = self.false_positives, self.true_positives
        twice = int(np.diff(across) @ (up[:-1] + up[1:]))
        area = Fraction(twice, 2 * int(across[-1]) * int(up[-1]))
        return area if self._exact else float(area)

    @property
    def _exact(self) -> bool:
        return bool(self.threshold.dtype == object)

    def _shares(self, counts: NDArray[np.int64]) -> NDArray[Any]:
        total = int(counts[-1])
        return (
            np.array([Fraction(n, total) for n in counts.tolist()])
            if self._exact
            else counts / total
        )


def roc(scores: Any, positive: Any) -> Roc:
    """The curve from (0, 0) to (1, 1). `positive` holds one bool a case. Equal scores make one step."""
    scores, positive = scored_cases(scores, positive)
    rising = np.sort(scores)
    distinct = rising[np.append(True, rising[1:] != rising[:-1])]

    def at_or_above(group: NDArray[Any]) -> NDArray[np.int64]:
        below = np.searchsorted(np.sort(group), distinct)
        return np.append(0, len(group) - below[::-1]).astype(np.int64)

    threshold = distinct[::-1].astype(float if scores.dtype.kind == "f" else object)
    return Roc(
        np.append(math.inf, threshold),
        at_or_above(scores[positive]),
        at_or_above(scores[~positive]),
    )


def auc(scores: Any, positive: Any) -> Number:
    """The chance that a positive case has a higher score than a negative one. A tie counts half."""
    return roc(scores, positive).area
