"""A prior and a Gaussian for each class, and the decisions that follow from them."""

import math
from collections.abc import Iterable, Mapping
from itertools import combinations, pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib.decision import TIE, Loss, Region, merged
from lib.gaussians._crossings import Terms
from lib.gaussians.normal import Gaussian, Gaussian2D
from lib.softmax import softmax
from lib.support import checks
from lib.support.arrays import Floats
from lib.support.checks import Number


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
        checks.same_names(loss.classes, self.classes, "The loss table")
        p = self.posteriors(x)[..., [self.classes.index(c) for c in loss.classes]]
        return np.asarray(p @ loss.matrix().T)

    def decide(self, x: ArrayLike, loss: Loss | None = None) -> NDArray[Any]:
        """The action of least risk at each measurement. The default is 0/1 loss."""
        loss = Loss.zero_one(self.classes) if loss is None else loss
        savings, risks = self._savings(loss), self.risks(x, loss)
        best, least = np.array(risks.argmin(axis=-1)), risks.min(axis=-1, keepdims=True)
        # Rounded posteriors cannot settle a close call, or a case that is far from every class.
        close = (risks - least <= 1e-8 * abs(loss.matrix()).max()).sum(axis=-1) != 1
        close |= self.log_joint(x).max(axis=-1) < -1e6
        best[close] = self._best(np.asarray(x, dtype=float)[close], savings)
        return np.asarray(np.fromiter(loss.actions, dtype=object)[best.ravel()].reshape(best.shape))

    def regions(self, loss: Loss) -> list[Region]:
        """The action of least risk along one measurement. It changes only where two risks cross."""
        savings = self._savings(loss)
        pieces = self._pieces(savings[b, a] for a, b in combinations(range(len(savings)), 2))
        inside = [self._inside(*piece) for piece in pieces]
        best = self._best(np.array(inside), savings)
        for k in range(1, len(pieces)):  # rounding leaves slivers where three risks meet
            now, before = best[k], best[k - 1]
            if now < before and self._terms(savings[now, before]).lead(inside[k]) <= TIE:
                best[k] = before
        return merged(Region(loss.actions[k], *x) for k, x in zip(best, pieces, strict=True))

    def regions_of(self, rule: list[Region]) -> list[Region]:
        """Carry a rule on the posterior of the first of two classes over to the measurement."""
        if len(self.classes) != 2:
            raise ValueError(f"A rule on one posterior needs two classes, not {self.classes}.")
        # The posterior is above t where (1 − t) P(C₁ | x) − t P(C₂ | x) is above 0.
        savings = np.array([(1 - t, -t) for _, t, _ in rule[1:]], dtype=float).reshape(-1, 2)
        pieces = self._pieces(savings)
        inside = np.array([[self._inside(*piece)] for piece in pieces])
        passed = (self._terms(savings).lead(inside) >= -TIE).sum(axis=1)
        return merged(Region(rule[k].action, *x) for k, x in zip(passed, pieces, strict=True))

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

    def _savings(self, loss: Loss) -> Floats:
        """At [a, b, c], how much less action a loses than action b, if class c is true."""
        checks.same_names(loss.classes, self.classes, "The loss table")
        exact = np.array([[row[c] for c in self.classes] for row in loss.table.values()])
        return np.asarray(exact - exact[:, None], dtype=float)

    def _best(self, x: Floats, savings: Floats) -> NDArray[np.intp]:
        """Each action in turn takes the cases on which it beats the best so far."""
        best = np.zeros(len(x), dtype=np.intp)
        for rival in range(1, len(savings)):
            best[self._terms(savings[rival, best]).lead(x) > TIE] = rival
        return best

    def _terms(self, savings: Floats) -> Terms:
        return Terms(savings, list(self.prior.values()), [self.bells[c] for c in self.classes])

    def _pieces(self, savings: Iterable[Floats]) -> list[tuple[float, float]]:
        """The intervals within which none of these comparisons of two actions changes."""
        if not all(isinstance(bell, Gaussian) for bell in self.bells.values()):
            raise ValueError(
                "Intervals need a single measurement. With two, call decide on a grid."
            )
        cuts = {x for saving in savings for x in self._terms(saving).crossings()}
        return list(pairwise([-math.inf, *sorted(cuts), math.inf]))

    def _inside(self, low: float, high: float) -> float:
        """A point of the interval, off any place where two risks just touch."""
        bell = max(self.bells.values(), key=lambda bell: bell.sd)
        if math.isinf(low) and math.isinf(high):
            return float(bell.mean + math.e * bell.sd)
        if math.isinf(low) or math.isinf(high):
            end, side = (high, -1) if math.isinf(low) else (low, 1)
            return float(end + side * (bell.sd + abs(end)) / math.e)
        return low + (high - low) / math.e


def error_rate(outcomes: Mapping[Any, Mapping[Any, float]]) -> float:
    """The share of cases given the name of a wrong class. Other actions are not errors."""
    return sum(
        share
        for said, row in outcomes.items()
        for true, share in row.items()
        if said in row and said != true
    )
