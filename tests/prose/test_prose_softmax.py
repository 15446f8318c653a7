"""Numbers and claims in notebook 12 that no cell prints."""

from math import exp, log

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from lib.classifiers import logistic
from lib.explorers.softmax import Leash, Softmax, noisy_cases

TRAINING, HELD_OUT = noisy_cases()


def peer(gamma):
    return LogisticRegression(C=1 / gamma, solver="newton-cholesky", tol=1e-10).fit(*TRAINING)


def loss(model, cases):
    return log_loss(cases[1], model.predict_proba(cases[0]))


def test_doubling_the_weight_on_four_cases():
    assert expit([1, 2]).round(3).tolist() == [0.731, 0.881]
    assert round(2 * log(expit(4) / expit(1)), 2) == 0.59


def test_the_worked_step_with_a_penalty():
    w, X, y = np.array([0.02, 0.07, 0.01]), np.array([[1.0, 3, 0]]), np.array([1.0])
    assert round(1 - expit(0.23), 6) == 0.442752
    stepped = next(logistic.batch_ascent(w, X, y, 0.01, 1, intercept_too=True))
    assert stepped == pytest.approx([0.024228, 0.082583, 0.0099], abs=5e-7)


def test_the_tables():
    assert [round(-log(p), 2) for p in (0.99, 0.9, 0.5, 0.1, 0.01)] == [0.01, 0.11, 0.69, 2.3, 4.61]
    assert round(exp(1) + 1 + exp(-1), 3) == 4.086
    assert softmax([1, 0, -1]).round(3).tolist() == [0.665, 0.245, 0.09]


def test_the_simulation():
    assert TRAINING[0].shape == (40, 20) and TRAINING[1].sum() == 29 and len(HELD_OUT[1]) == 2000
    models = {gamma: peer(gamma) for gamma in (0.001, 0.01, 0.1, 1, 2, 3, 5, 10, 100, 10_000)}
    held_out = {gamma: round(loss(model, HELD_OUT), 2) for gamma, model in models.items()}
    assert (held_out[0.001], held_out[1], held_out[3]) == (1.85, 0.53, 0.51)
    assert min(held_out.values()) == 0.51
    assert (np.diff([loss(model, TRAINING) for model in models.values()]) > 0).all()
    assert models[0.001].score(*TRAINING) == 1
    assert [round(1 - models[gamma].score(*HELD_OUT), 2) for gamma in (0.001, 3)] == [0.22, 0.25]


def test_a_huge_penalty_gives_the_base_rate_only_if_the_intercept_is_free():
    assert "from 0.724 to 0.726" in Leash(gamma=10_000).summary
    assert "from 0.499 to 0.501" in Leash(gamma=10_000, intercept_too=True).summary


def test_only_differences_between_scores_matter():
    assert "8, 6 and 5 give the probabilities 0.844, 0.114 and 0.042" in Softmax(shift=5).summary
    assert "0.980, 0.018 and 0.002" in Softmax(scale=2).summary
    assert "0.333, 0.333 and 0.333. There is a tie" in Softmax(x1=0, x2=0).summary
