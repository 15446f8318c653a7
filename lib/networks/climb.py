"""Internal: climbing the likelihood of cases with gaps, by gradient ascent or by a tuned `em.py`."""

import warnings
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from lib.networks import cases
from lib.support.arrays import Floats


class LearningWarning(UserWarning):
    """Something about the result that the cases did not settle."""


class Point(NamedTuple):
    p: Floats
    counts: Floats
    log_likelihood: float
    height: float  # the log-likelihood, with alpha imagined cases in every cell


class Climb:
    """Climbing the likelihood, with all the tables' cells laid end to end in one vector."""

    def __init__(self, completions: cases.Completions, alpha: float) -> None:
        self.completions, self.alpha = completions, alpha
        widths = [
            shape[-1] for shape in completions.shapes for _ in range(int(np.prod(shape[:-1])))
        ]
        self._row = np.repeat(np.arange(len(widths)), widths)

    def em(self, p: Floats) -> Iterator[Point]:
        """Share each case out among its completions, then count as if those were seen."""
        while True:
            yield (here := self._at(p))
            p = self._rescaled(here.counts + self.alpha)

    def gradient_ascent(self, p: Floats) -> Iterator[Point]:
        """Step along the slope in ln p, and rescale each row. A step that overshoots is halved."""
        here, eta = self._at(p), 1.0
        while True:
            yield here
            counts = here.counts + self.alpha
            totals = self.row_sums(counts)
            slope = (counts - here.p * totals) / np.maximum(
                totals, 1
            )  # per case, so rare rows move too
            eta = min(2 * eta, 1 / max(abs(slope).max(), 1e-9))
            while (trial := self._at(self._rescaled(here.p * np.exp(eta * slope)))).height < (
                here.height + eta / 4 * (slope**2 @ np.maximum(totals, 1))
            ):
                if (eta := eta / 2) < 1e-9:
                    trial = here
                    break
            here = trial

    def start(self, rng: np.random.Generator | None) -> Floats:
        """Even rows; or uneven ones, since a hidden variable's states must differ to be told apart."""
        return self._rescaled(
            np.ones(len(self._row)) if rng is None else rng.uniform(1, 3, len(self._row))
        )

    def split(self, cells: Floats) -> list[Floats]:
        parts = np.split(cells, self.completions.starts[1:-1])
        return [
            part.reshape(shape) for part, shape in zip(parts, self.completions.shapes, strict=True)
        ]

    def row_sums(self, cells: Floats) -> Floats:
        return np.asarray(np.bincount(self._row, cells)[self._row], dtype=float)

    def _rescaled(self, cells: Floats) -> Floats:
        cells = np.where(self.row_sums(cells) == 0, 1, cells)
        return cells / self.row_sums(cells)

    def _at(self, p: Floats) -> Point:
        fit, counts = self.completions.expect(p)
        return Point(p, counts, fit, fit + (self.alpha and self.alpha * float(np.log(p).sum())))


def until_level(rounds: Iterator[Point], most: int, least_gain: float) -> list[Point]:
    points = [next(rounds)]
    for point in islice(rounds, most):
        points.append(point)
        if point.height - points[-2].height <= least_gain:
            return points
    message = f"The likelihood was still rising after {most:,} rounds. Try a larger max_iter."
    warnings.warn(message, LearningWarning, stacklevel=3)
    return points
