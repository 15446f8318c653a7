"""From scores to probabilities and back, on arrays."""

import numpy as np
from numpy.typing import ArrayLike

from lib.support.arrays import Floats


def sigmoid(g: ArrayLike) -> Floats:
    """1 / (1 + e^-g): the probability whose log odds are g."""
    with np.errstate(over="ignore"):  # e^-g may be infinite, and the answer is then rightly 0
        return np.asarray(1 / (1 + np.exp(-np.asarray(g, dtype=float))))


def logit(p: ArrayLike) -> Floats:
    """ln(p / (1 - p)), which undoes the sigmoid. It is infinite at 0 and 1."""
    p = np.asarray(p, dtype=float)
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(p / (1 - p)))


def softmax(g: ArrayLike) -> Floats:
    """e^g, rescaled to sum to 1 along the last axis."""
    powers = np.exp(_less_the_largest(g))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def log_softmax(g: ArrayLike) -> Floats:
    """ln of the softmax, which stays finite where the softmax rounds to 0."""
    g = _less_the_largest(g)
    return np.asarray(g - np.log(np.exp(g).sum(axis=-1, keepdims=True)))


def _less_the_largest(g: ArrayLike) -> Floats:
    """This changes no probability, and leaves no exponential that can overflow."""
    scores = np.asarray(g, dtype=float, order="F")  # column order makes the row sums fast
    return np.asarray(scores - scores.max(axis=-1, keepdims=True))
