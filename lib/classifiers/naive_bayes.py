"""What the four naive Bayes estimators share. The method itself is in `naive.py`."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from lib.classifiers.base import ScoringClassifier
from lib.probability import ImpossibleObservation
from lib.support.arrays import Floats


class NaiveBayes(ScoringClassifier):
    """The log prior plus a log likelihood for each feature. A missing value adds nothing."""

    def _read(self, X: Any, reset: bool) -> Any:
        raise NotImplementedError

    def _learn(self, X: Any, positions: Any) -> None:
        raise NotImplementedError

    def _terms(self, X: Any, k: int) -> Floats:
        """ln P(x_j | class k), for each case and feature."""
        raise NotImplementedError

    def _log_likelihood(self, X: Any) -> Floats:
        """The sum of the terms, for each case and class."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        values = self._read(X, reset=True)
        positions = self._learn_classes(X, y)
        self.class_count_ = np.bincount(positions)
        self.class_prior_ = self.class_count_ / len(positions)
        self._learn(values, positions)
        return self

    def log_odds_shares(self, X: Any, of: Any = None, against: Any = None) -> pd.DataFrame:
        """What the prior and each feature add to the log odds of one class against another.

        With two classes, `of` is by default `classes_[1]`, and `against` the other one.
        """
        check_is_fitted(self)
        classes = self.classes_.tolist()
        if len(classes) == 2:
            of = next(c for c in reversed(classes) if c != against) if of is None else of
            against = next(c for c in classes if c != of) if against is None else against
        if of not in classes or against not in classes:
            raise ValueError(
                f"`of` and `against` must be among {classes}, not {of!r} and {against!r}."
            )
        a, b, values = classes.index(of), classes.index(against), self._read(X, reset=False)
        ours, theirs = self._terms(values, a), self._terms(values, b)
        shares = np.subtract(ours, theirs, out=np.zeros(ours.shape), where=ours != theirs)
        prior = np.log(self.class_prior_[a] / self.class_prior_[b])
        names = getattr(self, "feature_names_in_", range(self.n_features_in_))
        index = X.index if isinstance(X, pd.DataFrame) else None
        return pd.DataFrame(np.insert(shares, 0, prior, axis=1), index, ["prior", *names])

    def _scores(self, X: Any) -> Floats:
        scores = self._log_likelihood(self._read(X, reset=False)) + np.log(self.class_prior_)
        if scores.min() == -np.inf and (impossible := np.isneginf(scores).all(axis=1)).any():
            cure = " Smoothing, such as alpha=1, prevents that." * hasattr(self, "alpha")
            raise ImpossibleObservation(
                f"Row {impossible.argmax()} is impossible: its likelihood is 0 in every class.{cure}"
            )
        return np.asarray(scores)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
