"""Judging classifiers on cases that they have not seen: posteriors, the bill, and calibration."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.model_selection import StratifiedKFold
from threadpoolctl import threadpool_limits

from lib import checks
from lib.bells import Floats
from lib.classifiers._cases import MOST_CATEGORIES, MOST_ROWS, Cases, guess_label, usable_cases
from lib.classifiers.counting_nb import CategoricalNB
from lib.classifiers.gaussian_nb import GaussianNB
from lib.classifiers.logistic import softmax
from lib.classifiers.logistic_regression import LogisticRegression
from lib.decision import Loss

__all__ = [
    "LOGISTIC",
    "NAIVE",
    "Bin",
    "Cases",
    "HeldOut",
    "blind_loss",
    "calibration",
    "confusion",
    "cut_outcomes",
    "guess_label",
    "held_out",
    "soften",
]

NAIVE, LOGISTIC = "naive Bayes", "logistic regression"
FURTHEST = 1e6  # spreads from the mean: a wilder value counts as this, so that nothing overflows
SMALLEST = 1e-300  # stands for a posterior that has underflowed to 0


@dataclass(frozen=True, eq=False, repr=False)
class HeldOut:
    """For each model, a table with a row per case and a column of posteriors per class."""

    cases: Cases
    posteriors: dict[str, pd.DataFrame]

    @property
    def truth(self) -> pd.Series:
        return self.cases.y

    def against_rest(self, model: str, positive: Any) -> tuple[Floats, Any]:
        """Columns of posteriors for one class and for all the others, and whether it was true."""
        if model not in self.posteriors:
            raise checks.unknown("a model", model, self.posteriors)
        positive = self.cases.class_of_interest(positive)
        p = self.posteriors[model].to_numpy()
        ours = np.array([c == positive for c in self.cases.counts])
        pair = np.column_stack([p[:, ours].sum(axis=1), p[:, ~ours].sum(axis=1)])
        return pair.clip(0, 1), (self.truth == positive).to_numpy()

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
    table: pd.DataFrame,
    label: Hashable,
    folds: int = 5,
    seed: int = 0,
    most_rows: int = MOST_ROWS,
) -> HeldOut:
    """Each case's posteriors, from models fitted on the other folds. The folds are stratified."""
    folds, seed = checks.count(folds, "folds"), checks.count(seed, "seed")
    if folds < 2:
        raise ValueError(f"Cross-validation needs at least 2 folds, not {folds}.")
    cases = usable_cases(table, label, folds, checks.count(most_rows, "most_rows"), seed)
    classes = list(cases.counts)
    y = np.array([classes.index(c) for c in cases.y])
    numeric = (cases.X.dtypes == np.float64).to_numpy()
    numbers = cases.X.loc[:, numeric].to_numpy(dtype=float)
    text = cases.X.loc[:, ~numeric].to_numpy(dtype=object, na_value=np.nan)

    found = {name: np.empty((len(y), len(classes))) for name in (NAIVE, LOGISTIC)}
    with threadpool_limits(1):  # on a busy machine, threads make these fits several times slower
        for train, test in StratifiedKFold(folds, shuffle=True, random_state=seed).split(y, y):
            standard = _standardised(numbers, train)
            found[NAIVE][test] = _naive_bayes(standard, text, y, train, test)
            X = _all_numbers(standard, text, train)
            found[LOGISTIC][test] = (
                LogisticRegression().fit(X[train], y[train]).predict_proba(X[test])
            )
    columns = pd.Index(classes, dtype=object)
    return HeldOut(cases, {m: pd.DataFrame(p, cases.y.index, columns) for m, p in found.items()})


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
    if isinstance(posteriors, pd.DataFrame):
        return pd.DataFrame(p, posteriors.index, posteriors.columns)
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


def _standardised(numbers: Floats, train: Any) -> Floats:
    """Every row, by the mean and spread of the training rows alone. Gaps stay."""
    seen = ~np.isnan(numbers[train])
    count = np.maximum(seen.sum(axis=0), 1)
    size = np.nan_to_num(abs(numbers[train])).max(axis=0)
    with np.errstate(over="ignore"):
        x = numbers / np.where(size > 0, size, 1)  # so that no square overflows
        x -= np.nansum(x[train], axis=0) / count
        spread = np.sqrt(np.nansum(x[train] ** 2, axis=0) / count)
        return np.asarray((x / np.where(spread > 0, spread, 1)).clip(-FURTHEST, FURTHEST))


def _naive_bayes(numbers: Floats, text: Any, y: Any, train: Any, test: Any) -> Floats:
    """Bells for the numbers and counts for the text, with the prior counted once."""
    log_prior = np.log(np.bincount(y[train]) / len(train))
    scores = log_prior
    for model, X in ((GaussianNB(), numbers), (CategoricalNB(), text)):
        if X.shape[1]:
            scores = scores + model.fit(X[train], y[train]).predict_log_proba(X[test]) - log_prior
    return softmax(scores)


def _all_numbers(standard: Floats, text: Any, train: Any) -> Floats:
    """A gap becomes the training mean, and a 0 or 1 marks each gap and each common category."""
    gaps = np.hstack([np.isnan(standard), pd.isna(text)])
    columns = [np.nan_to_num(standard), gaps[:, gaps[train].any(axis=0)]]
    for column in text.T:
        common = Counter(x for x in column[train] if isinstance(x, str)).most_common(
            MOST_CATEGORIES
        )
        columns += [column == category for category, _ in common]
    return np.column_stack(columns)
