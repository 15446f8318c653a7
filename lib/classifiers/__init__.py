"""Naive Bayes, logistic regression and minimum risk, as scikit-learn estimators.

The formulas that they wrap are plain functions, in `naive`, `logistic` and `newton`. Those need
only NumPy, so an estimator, and scikit-learn with it, is loaded when it is first asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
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


def __getattr__(name: str) -> Any:
    if name in __all__:
        for module in ("counting_nb", "gaussian_nb", "logistic_regression", "minimum_risk"):
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
