"""Naive Bayes for measurements."""

from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted, validate_data

from lib.bells import Floats
from lib.classifiers import naive
from lib.classifiers.logistic_regression import LogisticRegression
from lib.classifiers.naive_bayes import NaiveBayes

# No class's variance is taken as less than this share of that feature's variance over all cases.
# Being per feature, the floor does not depend on units.
VARIANCE_FLOOR = 1e-9


class GaussianNB(NaiveBayes):
    """A bell per class and feature: means in `theta_`, and in `var_` variances that divide by n.

    With `shared_variance`, each feature has one variance, pooled over the classes. A feature that
    never varies in training says nothing about the class, and is skipped.
    """

    def __init__(self, shared_variance: bool = False) -> None:
        self.shared_variance = shared_variance

    def to_logistic(self) -> LogisticRegression:
        """The fitted logistic regression that gives the same posteriors."""
        check_is_fitted(self)
        if len(self.classes_) < 2 or not np.allclose(self.var_, self.var_[0], rtol=1e-12, atol=0):
            raise ValueError(
                "Logistic weights need two classes or more with the same variances: otherwise the "
                "boundary is quadratic. Fit with shared_variance=True."
            )
        # Measured from the centre of the means, so that large values do not cancel.
        centre = self.theta_.mean(axis=0)
        w = naive.linear_weights(self.class_prior_, (self.theta_ - centre) * self._used, self.var_)
        w[:, 0] -= w[:, 1:] @ centre
        model = LogisticRegression()
        model._set_weights(w[1] - w[0] if len(w) == 2 else w)
        for name in ("classes_", "n_features_in_", "feature_names_in_"):
            if hasattr(self, name):
                setattr(model, name, getattr(self, name))
        return model

    def _read(self, X: Any, reset: bool) -> Any:
        return validate_data(self, X, reset=reset, dtype=np.float64, ensure_all_finite="allow-nan")

    def _learn(self, X: Floats, positions: Any) -> None:
        moments = [_moments(X[positions == k]) for k in range(len(self.classes_))]
        count, mean, variance = np.array(moments).transpose(1, 0, 2)
        share = count / np.maximum(count.sum(axis=0), 1)
        typical = mean[count.argmax(axis=0), np.arange(X.shape[1])]
        overall_mean = typical + (share * (mean - typical)).sum(axis=0)
        pooled = (share * variance).sum(axis=0)
        overall = pooled + (share * (mean - overall_mean) ** 2).sum(axis=0)
        # A class that never showed a feature gets the bell of all the cases.
        self.theta_ = np.where(count > 0, mean, overall_mean)
        variance = np.where(count > 0, variance, overall)
        if self.shared_variance:
            variance[:] = pooled
        self._used = overall > 0
        self.var_ = np.where(self._used, np.maximum(variance, VARIANCE_FLOOR * overall), 1)

    def _terms(self, X: Floats, k: int) -> Floats:
        terms = naive.gaussian_log_density(X, self.theta_[k], self.var_[k])
        return np.where(self._used & ~np.isnan(X), terms, 0)

    def _log_likelihood(self, X: Floats) -> Floats:
        classes = range(len(self.classes_))
        if np.isnan(X.sum()):
            return np.array([self._terms(X, k).sum(axis=1) for k in classes]).T
        # The same sum as a matrix product, with one scratch array.
        gap, sums = np.empty_like(X), []
        for k in classes:
            np.square(np.subtract(X, self.theta_[k], out=gap), out=gap)
            sums.append(
                gap @ (self._used / self.var_[k]) + np.log(2 * np.pi * self.var_[k]) @ self._used
            )
        return np.asarray(-np.array(sums).T / 2)


def _moments(rows: Floats) -> tuple[Floats, Floats, Floats]:
    """Each column's count, mean and variance, leaving out gaps. Uses `rows` as scratch space."""
    gaps = np.isnan(rows)
    whole = not gaps.any()
    count = np.full(rows.shape[1], len(rows)) if whole else len(rows) - gaps.sum(axis=0)
    # Measured from a value of its own, a constant column has a variance of exactly 0.
    first = rows[0].copy() if whole else np.nan_to_num(np.fmax.reduce(rows))
    rows -= first
    if not whole:
        rows[gaps] = 0
    offset = rows.sum(axis=0) / np.maximum(count, 1)
    rows -= offset
    if not whole:
        rows[gaps] = 0
    return count, first + offset, np.einsum("tj,tj->j", rows, rows) / np.maximum(count, 1)
