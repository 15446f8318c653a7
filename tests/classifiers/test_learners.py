"""The learners on plain arrays against scikit-learn, and a race against its estimators."""

from functools import partial

import numpy as np
import pytest
from sklearn import linear_model, naive_bayes

from lib.classifiers import GaussianNB, LogisticRegression
from lib.classifiers.curves import TwoClouds, learning_curves, race
from lib.classifiers.learners import gaussian_naive_bayes, logistic_regression
from lib.softmax import softmax


def cases(classes):
    y = np.arange(45) % classes
    return np.random.default_rng(0).normal(y[:, None], [1, 2, 1, 3], (45, 4)), y


@pytest.mark.parametrize("l2", [0.001, 1, 100])
@pytest.mark.parametrize("classes", [2, 3])
def test_logistic_regression(classes, l2):
    X, y = cases(classes)
    peer = linear_model.LogisticRegression(C=1 / l2, solver="newton-cg", tol=1e-10).fit(X, y)
    ours = softmax(logistic_regression(X, y, l2)(X))
    assert ours == pytest.approx(peer.predict_proba(X), abs=1e-6)


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("classes", [2, 3])
def test_naive_bayes(classes, shared):
    X, y = cases(classes)
    peer = naive_bayes.GaussianNB(var_smoothing=0).fit(X, y)
    if shared:
        peer.var_[:] = peer.class_prior_ @ peer.var_
    assert softmax(gaussian_naive_bayes(X, y, shared)(X)) == pytest.approx(peer.predict_proba(X))


def test_a_race_has_the_errors_of_the_estimators():
    world, sizes = TwoClouds(d=8), [10, 60]
    plain = [
        partial(gaussian_naive_bayes, shared_variance=True),
        partial(logistic_regression, l2=0.01),
    ]
    models = {"naive": GaussianNB(shared_variance=True), "logistic": LogisticRegression(0.01)}
    errors, table = race(plain, world, sizes, 3, 1), learning_curves(models, world, sizes, 3, 1)
    assert errors.shape == (2, 2, 3)
    assert errors[1, 0, 2] == table.loc[(10, 2), "logistic"]
    assert errors.reshape(2, 6).T.tolist() == table.to_numpy().tolist()
