"""Learning curves: train on n cases, test on others, and repeat."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

import numpy as np
import pandas as pd
from scipy.special import ndtr
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from lib import checks

TEST_CASES = 2000


class Source(Protocol):
    def split(self, n: int, rng: np.random.Generator) -> tuple[Any, Any, Any, Any]:
        """X and y of n training cases that hold every class, then X and y of test cases."""


class TwoClouds:
    """Simulated classes 0 and 1, equally likely, whose means are `gap` apart on each of d features.

    Every variance is 1. Within a class, the first `linked` features share a `correlation`.
    """

    def __init__(
        self, d: int = 30, gap: float = 0.5, correlation: float = 0.5, linked: int = 5
    ) -> None:
        self.d, self.gap = checks.count(d, "d"), float(checks.number(gap, "gap"))
        self.correlation = float(checks.probability(correlation, "correlation"))
        self.linked = min(checks.count(linked, "linked"), self.d)

    @property
    def bayes_error(self) -> float:
        """The error of the best possible rule."""
        m = self.linked  # that many linked features are worth m / (1 + (m - 1) r) independent ones
        worth = self.d - m + (m and m / (1 + (m - 1) * self.correlation))
        return float(ndtr(-abs(self.gap) * np.sqrt(worth) / 2))

    def sample(self, n: int, rng: np.random.Generator) -> tuple[Any, Any]:
        """n cases, half of each class."""
        y, X = np.arange(n) % 2, rng.standard_normal((n, self.d))
        X[:, : self.linked] *= np.sqrt(1 - self.correlation)
        X[:, : self.linked] += np.sqrt(self.correlation) * rng.standard_normal((n, 1))
        return X + self.gap * (y[:, None] - 0.5), y

    def split(self, n: int, rng: np.random.Generator) -> tuple[Any, Any, Any, Any]:
        return *self.sample(n, rng), *self.sample(TEST_CASES, rng)


class RealCases:
    """Random splits of a table of numbers, standardised by the training cases alone."""

    def __init__(self, X: Any, y: Any) -> None:
        self.X = np.asarray(X, dtype=float)
        self.y, self.classes = pd.factorize(np.asarray(y), sort=True)
        if self.X.ndim != 2 or len(self.X) != len(self.y) or (self.y < 0).any():
            raise ValueError(
                f"Give a row and a label for each case, not {self.X.shape} and {len(self.y)}."
            )

    def split(self, n: int, rng: np.random.Generator) -> tuple[Any, Any, Any, Any]:
        if not len(self.classes) <= n < len(self.y):
            raise ValueError(
                f"A size must be from {len(self.classes)} to {len(self.y) - 1}, not {n}."
            )
        order = rng.permutation(len(self.y))
        firsts = np.unique(self.y[order], return_index=True)[1]  # one of each class goes in front
        order = np.r_[order[firsts], np.delete(order, firsts)]
        train, test = order[:n], order[n : n + TEST_CASES]
        mean, sd = self.X[train].mean(axis=0), self.X[train].std(axis=0)
        sd[np.ptp(self.X[train], axis=0) == 0] = 1
        return (self.X[train] - mean) / sd, self.y[train], (self.X[test] - mean) / sd, self.y[test]


def learning_curves(
    models: Mapping[str, Any],
    source: Source,
    sizes: Sequence[int],
    repeats: int = 20,
    seed: int = 0,
    progress: Callable[[float], None] | None = None,
) -> pd.DataFrame:
    """Test errors, with a column per model and a row per (n, repeat). Models meet the same cases."""
    runs = [(n, repeat) for repeat in range(checks.count(repeats, "repeats")) for n in sizes]
    if not runs:
        raise ValueError("Give at least one size and one repeat.")
    errors = []
    with threadpool_limits(1):  # on a busy machine, threads make these small fits ten times slower
        for n, repeat in runs:
            X, y, test_X, test_y = source.split(n, np.random.default_rng([seed, n, repeat]))
            errors.append(
                [np.mean(clone(m).fit(X, y).predict(test_X) != test_y) for m in models.values()]
            )
            if progress is not None:
                progress(len(errors) / len(runs))
    index = pd.MultiIndex.from_tuples(runs, names=["n", "repeat"])
    return pd.DataFrame(errors, index, list(models)).sort_index()
