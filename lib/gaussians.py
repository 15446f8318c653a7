"""Classes whose measurements follow bell curves: posteriors, decision regions and their costs."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib import checks
from lib.checks import Number
from lib.decision import Loss, Region, merged

Floats: TypeAlias = NDArray[np.float64]


class Gaussian:
    """A bell curve on one measurement, with a mean and a standard deviation."""

    def __init__(self, mean: Number, sd: Number) -> None:
        self.mean = float(checks.number(mean, "The mean"))
        self.sd = float(checks.number(sd, "The standard deviation"))
        if self.sd <= 0:
            raise ValueError(f"The standard deviation must be above 0, not {sd}.")

    def log_density(self, x: ArrayLike) -> Floats:
        z = (_finite(x) - self.mean) / self.sd
        return -(z**2) / 2 - math.log(self.sd * math.sqrt(2 * math.pi))

    def density(self, x: ArrayLike) -> Floats:
        return np.exp(self.log_density(x))

    def mass(self, low: Number, high: Number) -> float:
        """The probability of a measurement between low and high: the area under the curve."""
        if not low <= high:
            raise ValueError(f"low must be at most high, and they are {low} and {high}.")
        a, b = ((float(end) - self.mean) / (self.sd * math.sqrt(2)) for end in (low, high))
        if a < 0:  # mirror into the right tail, where erfc keeps its precision
            a, b = -b, -a
        return (math.erfc(a) - math.erfc(b)) / 2

    def sample(self, n: int, rng: np.random.Generator) -> Floats:
        return rng.normal(self.mean, self.sd, n)

    def __repr__(self) -> str:
        return f"Gaussian(mean={self.mean:g}, sd={self.sd:g})"


class GaussianClasses:
    """A prior and a bell curve for each class. Array results have the classes on the last axis."""

    def __init__(self, prior: Mapping[Any, Number], bells: Mapping[Any, Gaussian]) -> None:
        self.prior = {c: float(p) for c, p in checks.distribution(prior, "The prior").items()}
        self.bells = checks.table(bells, "The table of bell curves")
        checks.same_names(self.bells, self.prior, "The table of bell curves")
        self.classes = tuple(self.prior)

    def log_joint(self, x: ArrayLike) -> Floats:
        """ln(prior times density), which is minus infinity for a class whose prior is 0."""
        with np.errstate(divide="ignore"):
            scores = [np.log(p) + self.bells[c].log_density(x) for c, p in self.prior.items()]
        return np.stack(scores, axis=-1)

    def joint(self, x: ArrayLike) -> Floats:
        return np.exp(self.log_joint(x))

    def posteriors(self, x: ArrayLike) -> Floats:
        score = self.log_joint(x)
        weight = np.exp(score - score.max(axis=-1, keepdims=True))
        return np.asarray(weight / weight.sum(axis=-1, keepdims=True))

    def posterior(self, x: Any) -> dict[Any, float]:
        """Class -> probability, at one measurement."""
        return dict(zip(self.classes, self.posteriors(x).tolist(), strict=True))

    def regions(self, loss: Loss) -> list[Region]:
        """With two classes: the action of least risk along the measurement."""
        checks.same_names(loss.classes, self.classes, "The loss table")
        return self.regions_of(loss.regions(self.classes[0]))

    def regions_of(self, rule: list[Region]) -> list[Region]:
        """Carry a rule on the posterior of the first of two classes over to the measurement."""
        if len(self.classes) != 2:
            raise ValueError(f"A rule on one posterior needs two classes, not {self.classes}.")
        cuts = sorted({x for region in rule[1:] for x in self._where(region.low)})
        pieces = []
        for low, high in pairwise([-math.inf, *cuts, math.inf]):
            p = self.posteriors(self._inside(low, high))[0]
            action = next((r.action for r in rule if p < r.high), rule[-1].action)
            pieces.append(Region(action, low, high))
        return merged(pieces)

    def outcomes(self, regions: Iterable[Region]) -> dict[Any, dict[Any, float]]:
        """Action -> true class -> the share of all cases that end there."""
        shares: dict[Any, dict[Any, float]] = {}
        for action, low, high in regions:
            row = shares.setdefault(action, dict.fromkeys(self.classes, 0.0))
            for c in self.classes:
                row[c] += self.prior[c] * self.bells[c].mass(low, high)
        return shares

    def sample(self, n: int, seed: int = 0) -> tuple[Floats, NDArray[np.int64]]:
        """n measurements, and the position in `classes` of each one's true class."""
        rng = np.random.default_rng(seed)
        prior = np.array(list(self.prior.values()))
        truth = rng.choice(len(prior), checks.count(n, "n"), p=prior / prior.sum())
        draws = np.stack([self.bells[c].sample(len(truth), rng) for c in self.classes])
        return draws[truth, np.arange(len(truth))], truth

    def _where(self, p: Number) -> list[float]:
        """Where the first class has posterior p. The log odds are a quadratic in x."""
        if 0 in self.prior.values():
            return []
        one, two = (self.bells[c] for c in self.classes)
        centre = (one.mean + two.mean) / 2
        a = (1 / two.sd**2 - 1 / one.sd**2) / 2
        b = (one.mean - centre) / one.sd**2 - (two.mean - centre) / two.sd**2
        c = float(-np.diff(self.log_joint(centre))[0]) - math.log(p / (1 - p))
        if b * b - 4 * a * c <= 0:
            return []
        q = -(b + math.copysign(math.sqrt(b * b - 4 * a * c), b)) / 2  # no cancellation
        return [centre + c / q] + ([centre + q / a] if a else [])

    def _inside(self, low: float, high: float) -> float:
        """A point of the interval, off any place where the posterior just touches a threshold."""
        bell = self.bells[self.classes[0]]
        if math.isinf(low) and math.isinf(high):
            return float(bell.mean + math.e * bell.sd)
        if math.isinf(low) or math.isinf(high):
            end, side = (high, -1) if math.isinf(low) else (low, 1)
            return float(end + side * (bell.sd + abs(end - bell.mean)) / math.e)
        return low + (high - low) / math.e


def error_rate(outcomes: Mapping[Any, Mapping[Any, float]]) -> float:
    """The share of cases given the name of a wrong class. Other actions are not errors."""
    return sum(
        share
        for said, row in outcomes.items()
        for true, share in row.items()
        if said in row and said != true
    )


def _finite(x: ArrayLike) -> Floats:
    values = np.asarray(x, dtype=float)
    if not np.isfinite(values).all():
        raise ValueError("A measurement is missing or infinite: every one must be a finite number.")
    return values
