"""Naive Bayes: a class's score is its prior times a likelihood for each feature.

`learn` and `posterior` are the whole method, for categories and in exact fractions. A case is a
dict from feature to value. The estimators work in logarithms, with the array formulas further down.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from lib import bayes_rule
from lib.support.arrays import Floats
from lib.support.checks import Number

Case: TypeAlias = Mapping[Any, Any]


class Model(NamedTuple):
    prior: dict[Any, Number]  # class -> P(class)
    chance: dict[tuple[Any, Any, Any], Number]  # (class, feature, value) -> P(value | class)


def learn(cases: Sequence[Case], labels: Sequence[Any], s: Number = 0) -> Model:
    """A value seen in k of a class's n cases gets (k + s) / (n + V s), if there are V values."""
    size = Counter(labels)
    chance: dict[tuple[Any, Any, Any], Number] = {}
    for j in cases[0]:
        values = {case[j] for case in cases}
        k = Counter((c, case[j]) for case, c in zip(cases, labels, strict=True))
        for c, n in size.items():
            for value in values:
                chance[c, j, value] = (k[c, value] + s) / (Fraction(n) + len(values) * s)
    return Model({c: Fraction(n, len(labels)) for c, n in size.items()}, chance)


def posterior(model: Model, x: Case) -> dict[Any, Number]:
    """Bayes' rule, with the product of the P(x_j | class) as the likelihood."""
    likelihood = {c: prod(model.chance[c, j, x[j]] for j in x) for c in model.prior}
    return bayes_rule.posterior(model.prior, likelihood)


# On arrays. Parameters have a row per class and a column per feature.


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
