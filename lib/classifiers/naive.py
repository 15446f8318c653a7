"""Naive Bayes: a class's score is its prior times a likelihood for each feature.

`learn` and `posterior` are the whole method, for categories and in exact fractions. A case is a
dict from feature to value. The estimators do the same on arrays, in logarithms.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np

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


def linear_weights(prior: Floats, mean: Floats, variance: Floats) -> Floats:
    """For Gaussians whose variance the classes share, each class's score is linear: w0, w1, ..., wd.

    `mean` and the result have a row per class. One row less another gives the logistic weights.
    """
    intercept = np.log(prior) - (mean**2 / (2 * variance)).sum(axis=1)
    return np.column_stack([intercept, mean / variance])
