"""The formulas of logistic regression.

X has a row per case, and its first column is x0 = 1. With two classes, w is a vector and y holds
1s and 0s. With K classes, w has a row per class and y a column per class (the deltas).
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from lib.softmax import log_softmax, sigmoid, softmax
from lib.support.arrays import Floats


def with_ones(X: ArrayLike) -> Floats:
    """Put x0 = 1 in front of each case's features."""
    return np.insert(np.asarray(X, dtype=float), 0, 1, axis=-1)


def probabilities(w: Floats, X: Floats) -> Floats:
    """P(y = 1 | x) for two classes, and a column of posteriors per class for K."""
    return sigmoid(X @ w) if w.ndim == 1 else softmax(X @ w.T)


def log_likelihood(w: Floats, X: Floats, y: Floats) -> float:
    """The sum over the cases of ln P(y | x)."""
    g = X @ w.T
    if w.ndim == 1:  # y g - ln(1 + e^g), arranged so that e is never raised to a positive power
        return float(np.sum(y * g - np.maximum(g, 0) - np.log1p(np.exp(-abs(g)))))
    return float(np.sum(y * log_softmax(g)))


def penalised(w: Floats, intercept_too: bool = False) -> Floats:
    """The weights that the penalty acts on, with a free intercept counted as 0."""
    return np.where(np.arange(w.shape[-1]) > 0, w, w * intercept_too)


def objective(w: Floats, X: Floats, y: Floats, l2: float = 0, intercept_too: bool = False) -> float:
    """What training climbs: the log-likelihood, less l2 / 2 times the squared weights."""
    return log_likelihood(w, X, y) - l2 / 2 * float(np.sum(penalised(w, intercept_too) ** 2))


def gradient(w: Floats, X: Floats, y: Floats, l2: float = 0, intercept_too: bool = False) -> Floats:
    """The objective's slope along each weight: the sum of x (y - p), less l2 w."""
    return np.asarray((y - probabilities(w, X)).T @ X - l2 * penalised(w, intercept_too))


def batch_ascent(
    w: Floats, X: Floats, y: Floats, eta: float, l2: float = 0, intercept_too: bool = False
) -> Iterator[Floats]:
    """The weights after each step, without end. A step sums over all the cases."""
    while True:
        w = w + eta * gradient(w, X, y, l2, intercept_too)
        yield w


def online_ascent(
    w: Floats, X: Floats, y: Floats, eta: float, l2: float = 0, intercept_too: bool = False
) -> Iterator[Floats]:
    """The same, with a step for each case in turn. Each step takes 1/n of the penalty."""
    while True:
        for t in range(len(X)):
            w = w + eta * gradient(w, X[t : t + 1], y[t : t + 1], l2 / len(X), intercept_too)
            yield w
