"""The formulas of naive Bayes. Parameters have a row per class and a column per feature."""

import numpy as np
from numpy.typing import ArrayLike

from lib.bells import Floats


def smoothed(counts: ArrayLike, alpha: float) -> Floats:
    """Counts to probabilities along the last axis, after adding alpha to each. No counts: even."""
    padded = np.asarray(counts, dtype=float) + alpha
    padded[padded.sum(axis=-1) == 0] = 1
    return np.asarray(padded / padded.sum(axis=-1, keepdims=True))


def log(p: ArrayLike) -> Floats:
    """ln p, which is minus infinity at 0."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(np.asarray(p, dtype=float)))


def log_product(counts: Floats, p: Floats) -> Floats:
    """ln of the product over the features of p to the power of its count, for each case and class."""
    total = np.asarray(counts @ np.log(np.where(p > 0, p, 1)).T)
    if not p.all():  # a probability of 0 matters only where its count is not 0
        total[np.asarray(counts @ (p == 0).T) > 0] = -np.inf
    return total


def gaussian_log_density(x: Floats, mean: Floats, variance: Floats) -> Floats:
    return np.asarray(-((x - mean) ** 2 / variance + np.log(2 * np.pi * variance)) / 2)


def linear_weights(prior: Floats, mean: Floats, variance: Floats) -> Floats:
    """With a variance that the classes share, each class's score is linear: its w0, w1, ..., wd.

    One class's row less another's gives the logistic weights of the first against the second.
    """
    intercept = np.log(prior) - (mean**2 / (2 * variance)).sum(axis=1)
    return np.column_stack([intercept, mean / variance])
