"""What the estimators share: labels, and the step from scores to posteriors and predictions."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from lib.softmax import log_softmax
from lib.support.arrays import Floats


class ScoringClassifier(ClassifierMixin, BaseEstimator):
    """A subclass gives each class a score: its log posterior, but for a constant in each row."""

    classes_: NDArray[Any]

    def _scores(self, X: Any) -> Floats:
        raise NotImplementedError

    def predict(self, X: Any) -> NDArray[Any]:
        check_is_fitted(self)
        return np.asarray(self.classes_[self._scores(X).argmax(axis=1)])

    def predict_log_proba(self, X: Any) -> Floats:
        check_is_fitted(self)
        return log_softmax(self._scores(X))

    def predict_proba(self, X: Any) -> Floats:
        """A row of posteriors per case, in the order of `classes_`."""
        return np.exp(self.predict_log_proba(X))

    def posteriors(self, X: Any) -> pd.DataFrame:
        """`predict_proba` with the classes as column names, ready for `Loss.decide`."""
        index = X.index if isinstance(X, pd.DataFrame) else None
        return pd.DataFrame(self.predict_proba(X), index=index, columns=self.classes_)

    def _learn_classes(self, X: Any, y: Any) -> NDArray[np.intp]:
        """Set `classes_`, and return each case's position in it."""
        if y is None:
            raise ValueError("fit requires y to be passed, but the target y is None.")
        labels = column_or_1d(np.asarray(y, dtype=object) if _has_gap(y) else y, warn=True)
        check_consistent_length(X, labels)
        positions, classes = pd.factorize(labels, sort=True)
        if (positions < 0).any():
            raise ValueError(
                f"The label of row {positions.argmin()} is missing (NaN). Leave that row out."
            )
        check_classification_targets(classes.repeat(2))
        self.classes_ = classes.astype(labels.dtype)
        return np.asarray(positions)


def _has_gap(y: Any) -> bool:
    """Whether a list holds NaN, which NumPy would turn into the text "nan" beside other text."""
    return isinstance(y, list | tuple) and any(isinstance(x, float) and x != x for x in y)
