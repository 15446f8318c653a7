"""Bayesian learning as it is read: notebook 04's numbers, and the code in logs held to it."""

from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib import hypotheses, map_and_ml


def coins(*chances):
    return {h: {"H": p, "T": 1 - p} for h, p in enumerate(chances)}


def test_the_trick_coin_by_hand():
    prior, model, data = {0: F("0.9"), 1: F("0.1")}, coins(F("0.5"), F("0.9")), {"H": 2}
    assert map_and_ml.likelihoods(model, data) == {0: F("0.25"), 1: F("0.81")}
    assert map_and_ml.ml_hypotheses(model, data) == (1,)
    assert map_and_ml.map_hypotheses(prior, model, data) == (0,)
    belief = map_and_ml.posterior(prior, model, data)
    assert belief == {0: F(25, 34), 1: F(9, 34)}
    assert map_and_ml.vote(belief, model) == {"H": F(103, 170), "T": F(67, 170)}


@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 8)), max_size=4),
    st.fixed_dictionaries({"H": st.integers(0, 30), "T": st.integers(0, 30)}),
)
def test_floats_in_logs_give_the_same_answers_and_ties(others, data):
    weights, eighths = zip((1, 3), *others, strict=True)
    prior = {h: F(n, sum(weights)) for h, n in enumerate(weights)}
    exact, floats = coins(*(F(n, 8) for n in eighths)), coins(*(n / 8 for n in eighths))
    assert hypotheses.ml_hypotheses(floats, data) == map_and_ml.ml_hypotheses(exact, data)
    best = map_and_ml.map_hypotheses(prior, exact, data)
    assert hypotheses.map_hypotheses(prior, floats, data) == best
    belief = map_and_ml.posterior(prior, exact, data)
    assert hypotheses.posterior_after(prior, floats, data) == pytest.approx(belief)
