"""Newton's step as it is read, held to the estimator's tuned steps."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.classifiers import LogisticRegression
from lib.classifiers.logistic import gradient, objective, with_ones
from lib.classifiers.newton import curvature, newton_step


def test_a_step_by_hand():
    """From 0, three yeses and a no have slope 3 - 4/2 = 1 and curvature 4/4 = 1."""
    X, y = np.ones((4, 1)), np.array([1, 1, 1, 0])
    assert newton_step(np.zeros(1), X, y) == pytest.approx([1])
    assert newton_step(np.zeros(1), X, y, l2=3, intercept_too=True) == pytest.approx([1 / 4])


def test_the_curvature_is_how_fast_the_slope_falls():
    rng = np.random.default_rng(0)
    w, X, y = rng.normal(size=3), with_ones(rng.normal(size=(10, 2))), np.arange(10) % 2
    falls = [gradient(w - v, X, y, 2) - gradient(w + v, X, y, 2) for v in 1e-5 * np.eye(3)]
    assert curvature(w, X, 2) == pytest.approx(np.array(falls) / 2e-5)


@given(st.integers(0, 999), st.integers(1, 4), st.sampled_from([0.01, 1, 10]), st.booleans())
def test_each_tuned_step_is_the_same_or_halved(seed, d, l2, intercept_too):
    y, penalty = np.arange(30) % 2, (l2, intercept_too)
    x = np.random.default_rng(seed).normal(3 + y[:, None], 1, (30, d))
    X, model = with_ones(x), LogisticRegression(l2, penalise_intercept=intercept_too).fit(x, y)
    for (w, height), (tuned, _) in pairwise(model.trace_):
        step = newton_step(w, X, y, *penalty) - w
        while objective(w + step, X, y, *penalty) < height - 1e-9:
            step /= 2
        assert tuned == pytest.approx(w + step, abs=1e-6)
