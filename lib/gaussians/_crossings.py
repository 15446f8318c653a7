"""Which of two actions is better among Gaussian classes, and where that changes.

One action saves some loss over the other in each class, or a negative amount. It is better at x if
the sum of saving × prior × density is above 0. The terms may differ by any factor, so they are
worked in logs, and no posterior is ever rounded to 0 or 1.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib.decision import TIE
from lib.gaussians.normal import Gaussian
from lib.softmax import softmax
from lib.support.arrays import Floats

# Log ratios of two terms, closest where they are equal. Beyond ±33, the smaller cannot break a tie.
LEVELS = np.sinh(np.linspace(-4.2, 4.2, 43))
HUGE = 1e300


class Terms:
    """Saving × prior × density for each class, on the last axis. Each x may have its own savings."""

    def __init__(self, savings: ArrayLike, prior: Sequence[float], bells: Sequence[Any]) -> None:
        with np.errstate(divide="ignore"):
            self.log_weights = np.log(np.abs(savings)) + np.log(prior)
        self.signs = np.sign(savings) * np.isfinite(self.log_weights)
        self.bells = bells

    def lead(self, x: ArrayLike) -> Floats:
        """Their sum, over the sum of their sizes: from −1 to 1, and above 0 if the action is better."""
        return np.asarray((self.signs * self._shares(x)).sum(axis=-1))

    @np.errstate(over="ignore", invalid="ignore")
    def crossings(self) -> list[float]:
        """Every x at which the lead changes sign. Two terms are solved for.

        With more, the lead depends only on the ratios of the terms. So it is searched on a grid from
        which no ratio that matters can hide, at any scale, and at its own turning points.
        """
        present: list[int] = np.flatnonzero(self.signs).tolist()
        if len(set(self.signs[present])) < 2:
            return []
        if len(present) == 2:
            return [float(x) for x in self._where(present[0], present[1], np.zeros(1))]
        grid = np.concatenate([self._where(i, j, LEVELS) for i, j in combinations(present, 2)])
        mean, sd = self._means_and_sds()
        far = 2 * max(*abs(mean), abs(grid).max(initial=0)) + sd.max()
        grid = np.unique(np.concatenate([grid, mean, [-far, far]]))
        grid = np.union1d(grid, (grid[1:] + grid[:-1]) / 2)  # a ratio turns midway between equals
        grid = np.union1d(grid, self._changes(self._rises_near_0, grid))
        return [float(x) for x in self._changes(lambda x: self.lead(x) > TIE, grid)]

    @np.errstate(over="ignore", invalid="ignore")
    def _shares(self, x: ArrayLike) -> Floats:
        """The size of each term, as a share of all."""
        logs = np.moveaxis(np.array([bell.log_density(x) for bell in self.bells]), 0, -1)
        if isinstance(self.bells[0], Gaussian) and logs.min(initial=0) < -1000:
            largest = (self.log_weights + logs.clip(-HUGE)).argmax(axis=-1)
            logs = self._log_ratios(np.asarray(x, dtype=float)[..., None], largest[..., None])
        return softmax((self.log_weights + logs.clip(-HUGE, HUGE)).clip(-2 * HUGE))

    def _log_ratios(self, x: Floats, to: Any) -> Floats:
        """ln of each density over one of them. Far out, a difference of their logs would be noise."""
        mean, sd = self._means_and_sds()
        each = np.arange(len(sd))
        narrow = np.where(sd <= sd[to], each, to)
        wide = each + to - narrow
        z, gap = (x - mean[narrow]) / sd[narrow], (mean[narrow] - mean[wide]) / sd[wide]
        less, more = (sd[wide] - sd[narrow]) / sd[wide], 1 + sd[narrow] / sd[wide]
        ratio = np.log(sd[wide] / sd[narrow]) + (gap - less * z) * (gap + more * z) / 2
        return np.asarray(np.where(narrow == each, ratio, -ratio))

    def _rises_near_0(self, x: Floats) -> Any:
        """Where this changes, the lead may turn, just after crossing 0 unseen."""
        (mean, sd), shares = self._means_and_sds(), self._shares(x)
        lead = shares @ self.signs
        slope = ((self.signs - lead[:, None]) * shares * (mean - x[:, None]) / sd / sd).sum(axis=1)
        return (slope > 0) & (abs(lead) < 0.9)

    def _where(self, i: int, j: int, levels: Floats) -> Floats:
        """Where the log ratio of two terms is at any of these levels: a quadratic, as above."""
        i, j = sorted((i, j), key=lambda k: self.bells[k].sd)
        narrow, wide = self.bells[i], self.bells[j]
        ratio, gap = narrow.sd / wide.sd, (narrow.mean - wide.mean) / wide.sd
        bend = (wide.sd - narrow.sd) / wide.sd * (1 + ratio)
        height = 2 * (self.log_weights[i] - self.log_weights[j] - np.log(ratio) - levels)
        with np.errstate(divide="ignore"):  # in this form nothing cancels
            q = ratio * gap + np.copysign(np.sqrt(gap * gap + bend * height), gap)
            steps = narrow.sd * np.concatenate([q / bend, -(gap * gap + height) / q])
        steps = steps[np.isfinite(steps)]
        x = narrow.mean + steps
        x[abs(x) < 1e-14 * abs(narrow.mean)] = 0  # all that is left is rounding
        # A class that is narrower than the gap between floats still gets a region around its mean.
        stuck = (x == narrow.mean) & (steps != 0)
        return np.asarray(np.where(stuck, np.nextafter(x, steps * np.inf), x))

    def _changes(self, holds: Callable[[Floats], Any], grid: Floats) -> Floats:
        """Bisect every step of the grid over which something starts or stops holding."""
        (mean, sd), held = self._means_and_sds(), holds(grid)
        (at,) = np.nonzero(np.diff(held))
        low, high = grid[at], grid[at + 1]
        while (high - low > np.maximum(abs(np.spacing(high)), 1e-15 * sd.min())).any():
            middle = (low + high) / 2
            as_low = holds(middle) == held[at]
            low, high = np.where(as_low, middle, low), np.where(as_low, high, middle)
        return np.where(np.isin(high, mean), low, high)

    def _means_and_sds(self) -> tuple[Floats, Floats]:
        return np.array([x.mean for x in self.bells]), np.array([x.sd for x in self.bells])
