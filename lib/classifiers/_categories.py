"""Naive Bayes for one feature whose categories are numbered from 0, with -1 for a gap."""

from typing import Any

import numpy as np

from lib.probability import smoothed
from lib.support.arrays import Floats


def chances(codes: Any, y: Any, classes: int, categories: int, alpha: float) -> Floats:
    """P(category | class), with a row per class."""
    width = categories + 1  # the first place counts the gaps
    counts = np.bincount(y * width + codes + 1, minlength=classes * width)
    return smoothed(counts.reshape(-1, width)[:, 1:], alpha)


def log_chances(chances: Floats, codes: Any) -> Floats:
    """ln P(x | class), with a row per class and a column per case. A gap adds nothing."""
    table = np.zeros((len(chances), chances.shape[1] + 1))  # -1 reads the last 0
    with np.errstate(divide="ignore"):
        table[:, :-1] = np.log(chances)
    return np.asarray(table.take(codes, axis=1))
