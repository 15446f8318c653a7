"""Classes whose measurements are Gaussian: posteriors, decision regions and their costs."""

import math
from collections.abc import Iterable, Mapping
from itertools import combinations, pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib.bells import Gaussian, Gaussian2D
from lib.decision import Loss, Region, merged
from lib.softmax import softmax
from lib.support import checks
from lib.support.arrays import Floats
from lib.support.checks import Number

__all__ = ["Gaussian", "Gaussian2D", "GaussianClasses", "error_rate"]


class GaussianClasses:
    """A prior and a Gaussian for each class. Array results have the classes on the last axis."""

    def __init__(
        self, prior: Mapping[Any, Number], bells: Mapping[Any, Gaussian | Gaussian2D]
    ) -> None:
        self.prior = {c: float(p) for c, p in checks.distribution(prior, "The prior").items()}
        self.bells = checks.table(bells, "The table of Gaussians")
        checks.same_names(self.bells, self.prior, "The table of Gaussians")
        self.classes = tuple(self.prior)

    @classmethod
    def fit(cls, x: ArrayLike, labels: ArrayLike) -> Self:
        """Priors by counting and a Gaussian per class, from one or two columns. Classes come sorted."""
        points, truth = np.asarray(x, dtype=float), np.asarray(labels)
        if truth.shape != points.shape[:1]:
            raise ValueError(f"Give one label per case, not {truth.shape} for {points.shape}.")
        if any(label is None or str(label) in ("nan", "<NA>") for label in truth):
            raise ValueError("A label is missing. Leave that case out.")
        points = points[:, 0] if points.shape[1:] == (1,) else points
        kind = Gaussian if points.ndim == 1 else Gaussian2D
        prior, bells = {}, {}
        for c in np.unique(truth).tolist():
            prior[c] = (truth == c).mean()
            try:
                bells[c] = kind.fit(points[truth == c])
            except ValueError as error:
                raise ValueError(f"No Gaussian fits the cases of {c!r}. {error}") from None
        return cls(prior, bells)

    def log_joint(self, x: ArrayLike) -> Floats:
        """ln(prior times density), which is minus infinity for a class whose prior is 0."""
        with np.errstate(divide="ignore"):
            scores = [np.log(p) + self.bells[c].log_density(x) for c, p in self.prior.items()]
        return np.moveaxis(np.array(scores), 0, -1)  # sums over classes are fastest in this layout

    def joint(self, x: ArrayLike) -> Floats:
        return np.exp(self.log_joint(x))

    def posteriors(self, x: ArrayLike) -> Floats:
        return softmax(self.log_joint(x))

    def posterior(self, x: Any) -> dict[Any, float]:
        """Class -> probability, at one measurement."""
        return dict(zip(self.classes, self.posteriors(x).tolist(), strict=True))

    def risks(self, x: ArrayLike, loss: Loss) -> Floats:
        """The risk of each of the loss's actions, on the last axis."""
        return np.asarray(self._posteriors_for(loss, x) @ loss.matrix().T)

    def decide(self, x: ArrayLike, loss: Loss | None = None) -> NDArray[Any]:
        """The action of least risk at each measurement. The default is 0/1 loss."""
        loss = Loss.zero_one(self.classes) if loss is None else loss
        p = self._posteriors_for(loss, x)
        actions = np.fromiter(loss.actions, dtype=object)
        return actions[loss.choose(p.reshape(-1, p.shape[-1]))].reshape(p.shape[:-1])

    def regions(self, loss: Loss) -> list[Region]:
        """The action of least risk along one measurement.

        Two classes are solved for. More are searched, out to 30 standard deviations from each mean.
        """
        checks.same_names(loss.classes, self.classes, "The loss table")
        if len(self.classes) == 2:
            return self.regions_of(loss.regions(self.classes[0]))
        spans = [bell.mean + bell.sd * np.linspace(-30, 30, 6001) for bell in self._on_a_line()]
        grid, cuts = np.unique(spans), set()
        risks = self.risks(grid, loss)
        for a, b in combinations(range(len(loss.actions)), 2):
            a_wins = risks[:, a] < risks[:, b]
            (at,) = np.nonzero(np.diff(a_wins))
            low, high = grid[at], grid[at + 1]
            for _ in range(50):  # bisect every crossing of these two risks at once
                middle = (low + high) / 2
                risk = self.risks(middle, loss)
                as_low = (risk[:, a] < risk[:, b]) == a_wins[at]
                low, high = np.where(as_low, middle, low), np.where(as_low, high, middle)
            cuts.update(high.tolist())
        pieces = list(pairwise([-math.inf, *sorted(cuts), math.inf]))
        actions = self.decide([self._inside(*piece) for piece in pieces], loss)
        return merged(Region(action, *piece) for action, piece in zip(actions, pieces, strict=True))

    def regions_of(self, rule: list[Region]) -> list[Region]:
        """Carry a rule on the posterior of the first of two classes over to the measurement."""
        if len(self._on_a_line()) != 2:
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

    def _posteriors_for(self, loss: Loss, x: ArrayLike) -> Floats:
        checks.same_names(loss.classes, self.classes, "The loss table")
        return self.posteriors(x)[..., [self.classes.index(c) for c in loss.classes]]

    def _on_a_line(self) -> list[Gaussian]:
        bells = [self.bells[c] for c in self.classes]
        if not all(isinstance(bell, Gaussian) for bell in bells):
            raise ValueError(
                "Intervals need a single measurement. With two, call decide on a grid."
            )
        return bells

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
