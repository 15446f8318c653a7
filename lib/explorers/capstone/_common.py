"""What the two explorers share: their posteriors, and a stretched axis."""

from collections.abc import Hashable
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from lib import datasets
from lib.classifiers.evaluation import LOGISTIC, NAIVE, HeldOut, guess_label, held_out
from lib.pictures.style import LOGISTIC_LOOK, NAIVE_LOOK
from lib.softmax import logit

MODELS = {LOGISTIC: LOGISTIC_LOOK, NAIVE: NAIVE_LOOK}
Table: TypeAlias = Any  # a DataFrame, a dict of columns, a HeldOut, or None for the tumours


def results_for(table: Table, label: Hashable) -> HeldOut:
    if isinstance(table, HeldOut):
        return table
    if table is None:
        return _tumours() if label is None else held_out(datasets.columns("tumours"), label)
    return held_out(table, guess_label(table) if label is None else label, every_row=True)


@cache
def _tumours() -> HeldOut:
    return held_out(datasets.columns("tumours"), "diagnosis")


def stretched(p: Any, end: float) -> Any:
    """Log odds, kept within `end` of 0."""
    return np.clip(logit(p), -end, end)
