"""Naive Bayes for measurements."""

from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted, validate_data

from lib.classifiers._gaussians import ClassGaussians
from lib.classifiers.logistic_regression import LogisticRegression
from lib.classifiers.naive_bayes import NaiveBayes
from lib.support.arrays import Floats


class GaussianNB(NaiveBayes):
    """A Gaussian per class and feature: means in `theta_`, and in `var_` variances that divide by n.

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
        model = LogisticRegression()
        model._set_weights(self._gaussians().linear_weights(self.class_prior_))
        for name in ("classes_", "n_features_in_", "feature_names_in_"):
            if hasattr(self, name):
                setattr(model, name, getattr(self, name))
        return model

    def _read(self, X: Any, reset: bool) -> Any:
        return validate_data(self, X, reset=reset, dtype=np.float64, ensure_all_finite="allow-nan")

    def _learn(self, X: Floats, positions: Any) -> None:
        self.theta_, self.var_, self._used = ClassGaussians.fit(X, positions, self.shared_variance)

    def _gaussians(self) -> ClassGaussians:
        return ClassGaussians(self.theta_, self.var_, self._used)

    def _terms(self, X: Floats, k: int) -> Floats:
        return self._gaussians().terms(X, k)

    def _log_likelihood(self, X: Floats) -> Floats:
        return self._gaussians().log_likelihood(X)
