"""Dealing cases into folds for cross-validation."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lib.support.columns import factorize


def stratified_folds(y: Any, folds: int, seed: int = 0) -> Iterator[tuple[Any, Any]]:
    """The training rows and the test rows of each fold. Every fold gets its share of each class.

    The deal is that of scikit-learn's `StratifiedKFold(folds, shuffle=True, random_state=seed)`.
    """
    rng, (classes, names) = np.random.RandomState(seed), factorize(y)
    fold, dealt = np.empty(len(classes), dtype=int), 0
    for k in range(len(names)):  # deal places round the folds, class after class, like cards
        (rows,) = np.nonzero(classes == k)
        places = np.arange(dealt, dealt + len(rows)) % folds
        fold[rows] = rng.permutation(np.sort(places))
        dealt += len(rows)
    for i in range(folds):
        yield np.flatnonzero(fold != i), np.flatnonzero(fold == i)
