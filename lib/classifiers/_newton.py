"""The steps of `newton.py`, tuned: on centred features, for any number of classes, and never down."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from lib.softmax import log_softmax
from lib.support.arrays import Floats

BLOCK = 2048  # rows at a time, so that a weighted copy stays in the processor's cache
RIDGE = 1e-12  # keeps the curvature invertible when one feature repeats others


class NewtonStep(NamedTuple):
    weights: Floats
    objective: float
    converged: bool
    running_away: bool  # the objective has levelled off, and yet the scores still move


class _Point(NamedTuple):
    v: Floats
    height: float
    p: Floats


def newton(
    X: Floats, y: Floats, l2: float, intercept_too: bool, tol: float, stretch: bool = False
) -> Iterator[NewtonStep]:
    """Steps from weights of 0, without end. X has no column of ones.

    To `stretch` is to try longer steps too. That reaches the same top sooner, by another path.
    """
    # Work on centred features, with weights v: values near 1,000,000 would drown the curvature.
    Z = np.empty((len(X), X.shape[1] + 1))
    np.subtract(X, X[0], out=Z[:, 1:])  # first, so that a constant feature becomes exactly 0
    Z[:, 0] = 0
    shift = np.ones(len(Z)) @ Z / len(Z)
    Z -= shift
    Z[:, 0] = 1
    to_w = np.eye(Z.shape[1])
    to_w[0, 1:] = -(X[0] + shift[1:])
    held = to_w[0 if intercept_too else 1 :]
    penalty = l2 * held.T @ held

    def at(v: Floats) -> _Point:
        fit, p = _fit(Z @ v.T, y)
        pulled = v @ held.T
        return _Point(v, fit - l2 / 2 * float(np.vdot(pulled, pulled)), p)

    here = at(np.zeros((*y.shape[1:], Z.shape[1])))
    while True:
        v, height, p = here
        slope = (y - p).T @ Z - v @ penalty
        step = _solve(_curvature(Z, p, penalty), slope.ravel()).reshape(v.shape)
        promise = np.vdot(slope, step)  # twice the rise to the top of the bowl
        converged = promise <= len(Z) * tol**2
        for halvings in range(40):  # far from the top, a full step can overshoot
            if (trial := at(v + step / 2**halvings)).height >= height - 1e-12 * abs(height):
                here = trial
                break
        if stretch and not converged and here.height - height > 0.55 * promise:
            while (trial := at(2 * here.v - v)).height > here.height:
                here = trial
        running_away = converged and l2 == 0 and abs(Z @ step.T).max() > 0.1
        yield NewtonStep(here.v @ to_w.T, here.height, bool(converged), bool(running_away))


def _fit(g: Floats, y: Floats) -> tuple[float, Floats]:
    """The log-likelihood and the probabilities, from one exponential of the scores."""
    if g.ndim == 2:
        logs = log_softmax(g)
        return float((y * logs).sum()), np.exp(logs)
    small, positive = np.exp(-abs(g)), g > 0
    fit = (y - positive) @ g - np.log1p(small).sum()
    return float(fit), np.maximum(small, positive) / (1 + small)


def _curvature(Z: Floats, p: Floats, penalty: Floats) -> Floats:
    """Minus the objective's second derivatives."""
    if p.ndim == 1:
        return _weighted_square(Z, p * (1 - p)) + penalty
    K, d = p.shape[1], Z.shape[1]
    H = np.empty((K, d, K, d))
    for a, b in combinations_with_replacement(range(K), 2):
        if a == b:
            H[a, :, a] = _weighted_square(Z, p[:, a] * (1 - p[:, a])) + penalty
        else:
            H[a, :, b] = H[b, :, a] = -_weighted_square(Z, p[:, a] * p[:, b])
    # Adding one vector to every class's weights changes no probability. Curve that direction too.
    H += np.diag(np.einsum("kjkj->j", H) / K**2)[None, :, None, :]
    return H.reshape(K * d, K * d)


def _weighted_square(Z: Floats, weight: Floats) -> Floats:
    total, root = np.zeros((Z.shape[1], Z.shape[1])), np.sqrt(weight)[:, None]
    for start in range(0, len(Z), BLOCK):
        block = Z[start : start + BLOCK] * root[start : start + BLOCK]
        total += block.T @ block
    return total


def _solve(H: Floats, slope: Floats) -> Floats:
    scale = np.sqrt(H.diagonal())  # so that the features' units do not matter
    scale[scale == 0] = 1
    unit = H / scale / scale[:, None]
    unit.flat[:: len(H) + 1] += RIDGE
    return np.asarray(np.linalg.solve(unit, slope / scale) / scale)
