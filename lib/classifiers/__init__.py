"""Naive Bayes, logistic regression and minimum risk, as scikit-learn estimators.

The formulas that they wrap are plain functions, in `naive` and `logistic`.
"""

from lib.classifiers.counting_nb import BernoulliNB, CategoricalNB, MultinomialNB
from lib.classifiers.gaussian_nb import GaussianNB
from lib.classifiers.logistic_regression import (
    DivergenceWarning,
    LogisticRegression,
    SeparationWarning,
)
from lib.classifiers.minimum_risk import MinimumRisk

__all__ = [
    "BernoulliNB",
    "CategoricalNB",
    "DivergenceWarning",
    "GaussianNB",
    "LogisticRegression",
    "MinimumRisk",
    "MultinomialNB",
    "SeparationWarning",
]
