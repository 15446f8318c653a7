from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from lib.decision import Loss, two_class_loss
from lib.dominance import greatest_lead


def test_the_homeworks_reject_leads_by_what_it_costs_below_8():
    leads = [greatest_lead(two_class_loss(9, 72, cost), "reject") for cost in (3, 8, 8.1)]
    assert leads == [5, 0, Fraction(-1, 10)]
    with pytest.raises(ValueError, match="'wait' must be one of"):
        greatest_lead(two_class_loss(9, 72), "wait")


@given(st.integers(2, 6), st.integers(1, 6), st.integers(0, 10**6), st.sampled_from([2, 50]))
def test_agrees_with_linear_programming(actions, classes, seed, size):
    losses = np.random.default_rng(seed).integers(-size, size, (actions, classes))
    loss = Loss({a: dict(enumerate(row)) for a, row in enumerate(losses.tolist())})
    behind = np.column_stack([losses[0] - losses[1:], np.ones(actions - 1)])
    found = linprog(
        [0] * classes + [-1], behind, [0] * (actions - 1), [[1] * classes + [0]], [1],
        bounds=[(0, 1)] * classes + [(None, None)],
    )  # fmt: skip
    assert float(greatest_lead(loss, 0)) == pytest.approx(-found.fun, abs=1e-7)
