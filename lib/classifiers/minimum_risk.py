"""Any classifier's posteriors, turned into the actions of least risk."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.utils import Tags, get_tags
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from lib.decision import Loss


class MinimumRisk(MetaEstimatorMixin, ClassifierMixin, BaseEstimator):
    """Wraps an estimator that has `predict_proba`. `loss=None` is 0/1 loss."""

    def __init__(self, estimator: Any, loss: Loss | None = None) -> None:
        self.estimator = estimator
        self.loss = loss

    def fit(self, X: Any, y: Any) -> Self:
        if not hasattr(self.estimator, "predict_proba"):
            raise ValueError(f"{self.estimator!r} has no predict_proba, so it gives no posteriors.")
        if not isinstance(self.loss, Loss | None):
            raise ValueError(f"loss must be a Loss or None, not {self.loss!r}. Try Loss(table).")
        fitted = clone(self.estimator).fit(X, y)
        self.loss_ = Loss.zero_one(fitted.classes_.tolist()) if self.loss is None else self.loss
        self._columns = self._positions(fitted.classes_)
        self.estimator_, self.classes_ = fitted, fitted.classes_
        for name in ("n_features_in_", "feature_names_in_"):
            if hasattr(fitted, name):
                setattr(self, name, getattr(fitted, name))
        return self

    def predict_proba(self, X: Any) -> Any:
        check_is_fitted(self)
        return self.estimator_.predict_proba(X)

    def predict(self, X: Any) -> NDArray[Any]:
        """The action of least risk for each case. Actions keep their types."""
        chosen = self._choose(X)
        if self.loss is None:
            return np.asarray(self.classes_[chosen])
        actions = self.loss_.actions
        plain = len({type(a) for a in actions}) == 1 and np.isscalar(actions[0])
        return (np.array(actions) if plain else np.fromiter(actions, dtype=object))[chosen]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Minus the mean loss, so that higher is better."""
        chosen, truth = self._choose(X), column_or_1d(y)
        check_consistent_length(chosen, truth)
        if self.loss is None:
            losses = self.classes_[chosen] != truth
        else:
            losses = self.loss_.matrix()[chosen, self._positions(truth)]
        return -float(np.average(losses, weights=sample_weight))

    def _choose(self, X: Any) -> NDArray[np.intp]:
        known = self.predict_proba(X)
        p = np.zeros((len(known), len(self.loss_.classes)))  # 0 for a class that training lacked
        p[:, self._columns] = known
        return self.loss_.choose(p)

    def _positions(self, labels: Any) -> NDArray[np.intp]:
        codes, names = pd.factorize(np.asarray(labels), use_na_sentinel=False)
        classes = list(self.loss_.classes)
        if unknown := [name for name in names.tolist() if name not in classes]:
            raise ValueError(f"The labels {unknown} are not among the loss's classes, {classes}.")
        return np.array([classes.index(name) for name in names.tolist()])[codes]

    def __sklearn_tags__(self) -> Tags:
        tags, inner = super().__sklearn_tags__(), get_tags(self.estimator)
        tags.input_tags = inner.input_tags
        tags.classifier_tags.poor_score = getattr(inner.classifier_tags, "poor_score", False)
        return tags
