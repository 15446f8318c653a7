"""Judging classifiers on cases that they have not seen: posteriors, mean loss, and calibration."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lib.classifiers._cases import (
    MOST_ROWS,
    Cases,
    NoFeatures,
    guess_label,
    unlabelled_cases,
    usable_cases,
)
from lib.classifiers._mixed import MixedTable
from lib.classifiers._threads import one_thread
from lib.classifiers.folds import stratified_folds
from lib.decision import Loss
from lib.softmax import softmax
from lib.support import checks
from lib.support.arrays import Floats

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "LOGISTIC",
    "NAIVE",
    "Bin",
    "Cases",
    "HeldOut",
    "NoFeatures",
    "blind_loss",
    "calibration",
    "confusion",
    "cut_outcomes",
    "guess_label",
    "held_out",
    "soften",
    "unlabelled",
]

NAIVE, LOGISTIC = "naive Bayes", "logistic regression"
SMALLEST = 1e-300  # stands for a posterior that has underflowed to 0


class HeldOut:
    """For each model, a table with a row per case and a column of posteriors per class."""

    def __init__(self, cases: Cases, posteriors: Mapping[str, Any]) -> None:
        self.cases = cases
        self._posteriors = dict(posteriors)  # arrays, until they are asked for as DataFrames

    @property
    def posteriors(self) -> dict[str, pd.DataFrame]:
        import pandas as pd

        classes = pd.Index(list(self.cases.counts), dtype=object)
        for model, p in self._posteriors.items():
            if isinstance(p, np.ndarray):
                self._posteriors[model] = pd.DataFrame(p, self.cases.row_names, classes)
        return self._posteriors

    @property
    def truth(self) -> pd.Series:
        return self.cases.y

    def against_rest(self, model: str, positive: Any) -> tuple[Floats, Any]:
        """Columns of posteriors for one class and for all the others, and whether it was true."""
        p, positive = self._array(model), self.cases.class_of_interest(positive)
        ours = np.array([c == positive for c in self.cases.counts])
        pair = np.column_stack([p[:, ours].sum(axis=1), p[:, ~ours].sum(axis=1)])
        return pair.clip(0, 1), self.cases.labels == positive

    def outcomes(self, model: str, loss: Loss) -> dict[Any, dict[Any, int]]:
        """The `confusion` table, when each case gets the action of least risk by this model."""
        classes = list(self.cases.counts)
        checks.same_names(loss.classes, classes, "The loss table")
        chosen = loss.choose(self._array(model)[:, [classes.index(c) for c in loss.classes]])
        return confusion([loss.actions[i] for i in chosen], self.cases.labels, loss)

    def _array(self, model: str) -> Floats:
        if model not in self._posteriors:
            raise checks.unknown("a model", model, self._posteriors)
        return np.asarray(self._posteriors[model])

    def __repr__(self) -> str:
        return self.cases.description


class Bin(NamedTuple):
    """The cases whose claimed probability is from `low` up to `high`."""

    low: float
    high: float
    cases: int
    claimed: float  # their mean probability
    observed: float  # the share in which the event happened


def held_out(
    table: Any,
    label: Hashable,
    folds: int = 5,
    seed: int = 0,
    most_rows: int = MOST_ROWS,
    *,
    roles: Mapping[Hashable, str] | None = None,
    every_row: bool | None = None,
) -> HeldOut:
    """Each case's posteriors, from models fitted on the other folds. The folds are stratified.

    `table` is a DataFrame, or a dict of columns. `roles` makes a column "number", "category",
    "words" or "left out". The models learn from at most `most_rows`. With `every_row`, that sample
    favours the rare classes and the other rows are scored too. It is the default if a class is rare.
    """
    folds, seed = checks.count(folds, "folds"), checks.count(seed, "seed")
    if folds < 2:
        raise ValueError(f"Cross-validation needs at least 2 folds, not {folds}.")
    most_rows = checks.count(most_rows, "most_rows")
    cases = usable_cases(table, label, folds, most_rows, seed, roles or {}, every_row)
    y, sample = _numbered(cases), cases.fitted
    mixed, rest = MixedTable(cases, y), np.delete(np.arange(len(y)), sample)
    found = {name: np.empty((len(y), len(cases.counts))) for name in (NAIVE, LOGISTIC)}
    with one_thread():
        for i, (train, test) in enumerate(stratified_folds(y[sample], folds, seed)):
            scored = np.r_[sample[test], rest[i::folds]]
            part = mixed.only(np.r_[sample[train], scored])
            split = np.split(np.arange(len(part.y)), [len(train)])
            found[NAIVE][scored] = part.naive_bayes(*split)
            found[LOGISTIC][scored] = part.logistic_regression(*split)
    return HeldOut(cases, _to_true_priors(found, y, sample))


def unlabelled(table: Any, results: HeldOut) -> HeldOut:
    """Posteriors for the table's rows with no label, from models fitted on the cases of `results`."""
    known = results.cases
    new, y = unlabelled_cases(table, known), _numbered(known)
    train, test = np.split(np.arange(len(known.fitted) + len(new.labels)), [len(known.fitted)])
    if not len(test):
        return HeldOut(
            new, {model: np.empty((0, len(known.counts))) for model in (NAIVE, LOGISTIC)}
        )
    features = {
        name: np.r_[x[known.fitted], new.features[name]] for name, x in known.features.items()
    }
    mixed = MixedTable(replace(known, features=features), np.pad(y[known.fitted], (0, len(test))))
    with one_thread():
        found = {
            NAIVE: mixed.naive_bayes(train, test),
            LOGISTIC: mixed.logistic_regression(train, test),
        }
    return HeldOut(new, _to_true_priors(found, y, known.fitted))


def _numbered(cases: Cases) -> Any:
    place = {c: k for k, c in enumerate(cases.counts)}
    return np.array([place[c] for c in cases.labels])


def _to_true_priors(found: dict[str, Any], y: Any, sample: Any) -> dict[str, Any]:
    if len(sample) < len(y):  # by Bayes' rule, a posterior is in proportion to its prior
        for p in found.values():
            p *= np.bincount(y) / np.bincount(y[sample])
            p /= p.sum(axis=1, keepdims=True)
    return found


def confusion(
    actions: Iterable[Any], truth: Iterable[Any], loss: Loss
) -> dict[Any, dict[Any, int]]:
    """Action -> true class -> count, laid out as the loss is, with its reject row if it has one."""
    taken, true = list(actions), list(truth)
    if len(taken) != len(true):
        raise ValueError(f"There are {len(taken):,} actions for {len(true):,} true classes.")
    pairs = Counter(zip(taken, true, strict=True))
    for action, c in pairs:
        if action not in loss.actions:
            raise checks.unknown("an action of the loss", action, loss.actions)
        if c not in loss.classes:
            raise checks.unknown("a class of the loss", c, loss.classes)
    return {action: {c: pairs[action, c] for c in loss.classes} for action in loss.actions}


def cut_outcomes(p: ArrayLike, happened: ArrayLike, cuts: ArrayLike) -> Any:
    """For each cut, the 2 by 2 counts from saying yes where p ≥ cut: said yes, no by was yes, no."""
    p, happened = _claims(p, happened)
    groups = [np.sort(p[happened]), np.sort(p[~happened])]
    below = np.column_stack([group.searchsorted(np.asarray(cuts, dtype=float)) for group in groups])
    return np.stack([[len(group) for group in groups] - below, below], axis=1)


def blind_loss(loss: Loss, counts: dict[Any, int]) -> float:
    """The mean loss of the best single action for every case: what a model has to beat."""
    total = sum(counts.values())
    return float(min(loss.risks({c: n / total for c, n in counts.items()}).values()))


def calibration(p: ArrayLike, happened: ArrayLike, bins: int | ArrayLike = 10) -> list[Bin]:
    """Claimed against observed, in that many equal bins or between given edges. None is empty."""
    p, happened = _claims(p, happened)
    if np.ndim(bins) == 0:
        number = checks.count(bins, "bins")
        edges = np.arange(number + 1) / max(number, 1)
    else:
        edges = np.asarray(bins, dtype=float)
    if len(edges) < 2 or edges[0] != 0 or edges[-1] != 1 or not (np.diff(edges) > 0).all():
        raise ValueError(f"bins must be 1 or more, or edges that rise from 0 to 1, not {bins!r}.")
    place = edges[1:-1].searchsorted(p, side="right")
    found = []
    for i in np.unique(place):
        inside = place == i
        claimed, observed = float(p[inside].mean()), float(happened[inside].mean())
        found.append(
            Bin(float(edges[i]), float(edges[i + 1]), int(inside.sum()), claimed, observed)
        )
    return found


def soften(posteriors: Any, by: float) -> Any:
    """Divide all log odds by a number. The likeliest class stays, and is less sure if it is over 1."""
    if checks.number(by, "The divisor") <= 0:
        raise ValueError(f"The divisor must be above 0, not {by}.")
    p = softmax(np.log(np.maximum(np.asarray(posteriors, dtype=float), SMALLEST)) / float(by))
    if hasattr(posteriors, "columns"):  # a DataFrame
        return type(posteriors)(p, posteriors.index, posteriors.columns)
    return p


def _claims(p: ArrayLike, happened: ArrayLike) -> tuple[Floats, Any]:
    claims, events = np.asarray(p, dtype=float), np.asarray(happened)
    if claims.ndim != 1 or claims.shape != events.shape:
        raise ValueError(
            f"Give one probability and one outcome per case, not {claims.shape} and {events.shape}."
        )
    if (bad := ~((claims >= 0) & (claims <= 1))).any():
        raise ValueError(f"A probability must lie between 0 and 1, not {claims[bad][0]}.")
    if events.dtype != bool and not set(events.tolist()) <= {0, 1}:
        raise ValueError('Each outcome must be True or False, as from labels == "malignant".')
    return claims, events.astype(bool)
