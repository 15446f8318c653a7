"""Fit and predict beside scikit-learn, and how they grow with the rows.

python -m benchmarks.classifiers
"""

from functools import partial
from typing import Any

import numpy as np
from sklearn import linear_model, naive_bayes
from sklearn.preprocessing import scale

from benchmarks.timing import peak_megabytes, seconds
from lib import classifiers, datasets
from lib.classifiers.curves import TwoClouds

AGREEMENT = 1e-6


def equally_accurate_logistic(X: Any, y: Any) -> Any:
    """Scikit-learn's faster solver, each at its loosest tolerance that comes within 1e-6 of the top."""
    make = partial(linear_model.LogisticRegression, max_iter=10_000)
    best = make(solver="newton-cholesky", tol=1e-13).fit(X, y).predict_proba(X)
    rivals = []
    for solver in ("lbfgs", "newton-cholesky"):
        tried = (make(solver=solver, tol=10.0**-digits).fit(X, y) for digits in range(4, 12))
        close = (model for model in tried if abs(model.predict_proba(X) - best).max() <= AGREEMENT)
        rivals += [model] if (model := next(close, None)) is not None else []
    times = seconds(*(partial(model.fit, X, y) for model in rivals))
    return rivals[int(np.argmin(times))]


def contests(X: Any, y: Any) -> list[tuple[Any, Any, Any]]:
    levels = np.digitize(X, [-0.7, 0, 0.7])
    return [
        (classifiers.GaussianNB(), naive_bayes.GaussianNB(var_smoothing=0), X),
        (classifiers.CategoricalNB(), naive_bayes.CategoricalNB(), levels),
        (classifiers.BernoulliNB(), naive_bayes.BernoulliNB(), X),
        (classifiers.MultinomialNB(), naive_bayes.MultinomialNB(), levels),
        (classifiers.LogisticRegression(), equally_accurate_logistic(X, y), X),
    ]


def fit_and_predict(model: Any, X: Any, y: Any) -> Any:
    return model.fit(X, y).predict_proba(X)


def main() -> None:
    tumours = datasets.tumours()
    small = (
        scale(tumours.drop(columns="diagnosis")),
        (tumours.diagnosis == "malignant").to_numpy(int),
    )
    large = TwoClouds().sample(100_000, np.random.default_rng(0))
    for X, y in (small, large):
        print(f"{len(X):,} × {X.shape[1]}: our time as a multiple of scikit-learn's")
        for ours, theirs, data in contests(X, y):
            gap = abs(fit_and_predict(ours, data, y) - fit_and_predict(theirs, data, y)).max()
            fit = seconds(partial(ours.fit, data, y), partial(theirs.fit, data, y))
            predict = seconds(
                partial(ours.predict_proba, data), partial(theirs.predict_proba, data)
            )
            line = f"  {type(ours).__name__:19} fit {fit[0] / fit[1]:4.2f}  predict "
            line += f"{predict[0] / predict[1]:4.2f}  largest gap {gap:.0e}"
            if X is large[0]:
                runs = [partial(fit_and_predict, ours, data[:n], y[:n]) for n in (10_000, 100_000)]
                time, memory = seconds(*runs), list(map(peak_megabytes, runs))
                line += f"  10 × rows: {time[1] / time[0]:4.1f} × time, {memory[1] / memory[0]:4.1f} × memory"
            print(line, getattr(theirs, "solver", ""))


if __name__ == "__main__":
    main()
