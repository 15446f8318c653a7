"""The numbers and claims in notebook 11 that no cell prints."""

import math
import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from lib import datasets
from lib.classifiers import logistic
from lib.explorers.logistic import Climb, OneStep, WeightsByHand


def after(words, explorer):
    return float(re.search(words + r" (−?\d+\.?\d*\d)", explorer.summary)[1].replace("−", "-"))


def height(**values):
    return after("ℓ is", Climb(**values))


@pytest.fixture(scope="module")
def tumours():
    table = datasets.tumours()
    raw = table[["mean radius", "mean texture"]].to_numpy()
    return raw, (raw - raw.mean(axis=0)) / raw.std(axis=0), table.diagnosis == "malignant"


def test_the_scorecard_and_its_step():
    w, X = np.array([-4, 1, 2]), np.array([[1, 3, 1]])
    assert logistic.probabilities(w, X).round(3) == 0.731
    new = next(logistic.online_ascent(w, X, np.array([0]), 0.1))
    assert new.round(3).tolist() == [-4.073, 0.781, 1.927]
    assert (X @ new).round(3) == 0.196 and logistic.probabilities(new, X).round(3) == 0.549


def test_scaling_keeps_the_errors_and_helps_only_so_far(tumours):
    _, standard, y = tumours
    g, heights = 0.02 + standard @ [0.07, 0.01], []
    assert ((g > 0) != y).sum() == 106
    for scale in (1, 2, 50, 100):
        explorer = WeightsByHand(scale=scale)
        heights.append(-log_loss(y, 1 / (1 + np.exp(-scale * g)), normalize=False))
        assert "106 of 569" in explorer.summary
        assert after("likelihood is", explorer) == round(heights[-1], 1)
    assert heights[0] < heights[1] < heights[2] > heights[3]


def test_the_best_fit(tumours):
    _, standard, y = tumours
    peer = LogisticRegression(C=np.inf, tol=1e-10).fit(standard, y)
    best = WeightsByHand(**WeightsByHand.presets["Best fit"])
    weights = np.r_[peer.intercept_, peer.coef_[0]].round(2).tolist()
    assert [best.values[name] for name in ("w0", "w1", "w2")] == weights
    assert after("likelihood is", best) == -145.6
    assert (peer.predict(standard) == y).sum() == 507
    assert round(math.exp(peer.coef_[0, 0])) == 41 and round(math.exp(peer.coef_[0, 1]), 1) == 2.6


def test_repeating_the_worked_step():
    g = 0.23
    for _ in range(100):
        g += 0.01 * (1 + 3**2) / (1 + math.exp(g))
    assert round(after("to", OneStep(taken=100)), 3) == round(1 / (1 + math.exp(-g)), 3) == 0.903
    assert "(0.02443, 0.08328, 0.01000)" in OneStep().summary
    assert "(0.02453, 0.08358, −0.00811)" in OneStep(x2=-4).summary


def test_step_and_undo_stay_within_the_slider():
    explorer = OneStep()
    for button, taken in [("step", 2), ("undo", 1), ("undo", 0), ("undo", 0), ("step", 1)]:
        explorer.set(**{button: explorer.values[button] + 1})
        assert explorer.taken == taken
    assert OneStep(taken=100, step=1).taken == 100


def test_the_climbs(tumours):
    raw, _, y = tumours
    radius, y = raw[::14, :1], y[::14]
    assert len(y) == 41 and round(radius.mean()) == 14
    peer = LogisticRegression(C=np.inf, tol=1e-10).fit(radius, y)
    top = -log_loss(y, peer.predict_proba(radius), normalize=False)
    assert after("top is at", Climb()) == round(top, 2)
    assert height(eta=1) < height() < top - 1 < top - 0.02 < height(eta=0.1)
    assert height(eta=0.3, update="per instance") < height(eta=0.1, update="per instance") < top
    assert "downhill" in Climb(eta=1).summary and "downhill" in Climb(radius="raw").summary
    assert "downhill" not in Climb(radius="raw", eta=0.0005).summary
    assert height(radius="raw", eta=0.0005) < top - 10
