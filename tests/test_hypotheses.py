import math
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special

from lib.hypotheses import (
    likelihoods,
    log_likelihoods,
    map_hypotheses,
    ml_hypotheses,
    posterior_after,
    vote,
)
from lib.probability import ImpossibleObservation


def coins(**chances):
    return {name: {"H": p, "T": 1 - p} for name, p in chances.items()}


def floats(table):
    return {k: floats(x) if isinstance(x, dict) else float(x) for k, x in table.items()}


PRIOR = {"fair": F(9, 10), "trick": F(1, 10)}
COINS = coins(fair=F(1, 2), trick=F(9, 10))


def test_three_heads_by_hand():
    assert likelihoods(COINS, "HHH") == {"fair": F(1, 8), "trick": F(729, 1000)}
    assert ml_hypotheses(COINS, "HHH") == ("trick",)
    assert map_hypotheses(PRIOR, COINS, "HHH") == ("fair",)
    assert map_hypotheses(PRIOR, COINS, "HHHH") == ("trick",)
    belief = posterior_after(PRIOR, COINS, "HHH")
    assert belief == {"fair": F(125, 206), "trick": F(81, 206)}
    assert vote(belief, COINS) == {"H": F(677, 1030), "T": F(353, 1030)}


def test_no_data_leaves_the_prior_and_ties_every_likelihood():
    assert posterior_after(PRIOR, COINS, "") == PRIOR
    assert ml_hypotheses(COINS, {}) == ml_hypotheses(floats(COINS), []) == ("fair", "trick")


def test_every_form_of_the_data_agrees():
    expected = posterior_after(PRIOR, COINS, "HTH")
    for data in ({"H": 2, "T": 1}, iter("HHT"), np.array(list("THH")), pd.Series(list("HHT"))):
        assert posterior_after(PRIOR, COINS, data) == expected


def test_integers_give_fractions_and_any_float_gives_floats():
    sure = coins(a=1, b=0)
    assert type(posterior_after({"a": 1, "b": 0}, sure, "H")["a"]) is F
    assert type(vote({"a": 1, "b": 0}, sure)["H"]) is F
    assert type(posterior_after(floats(PRIOR), COINS, "H")["fair"]) is float
    assert type(posterior_after(PRIOR, floats(COINS), "")["fair"]) is float


def test_floats_tie_within_rounding_and_fractions_only_when_equal():
    assert ml_hypotheses(coins(a=0.3, b=0.7), "HT" * 5000) == ("a", "b")
    assert ml_hypotheses(coins(a=0.5, b=0.5 + 1e-14), "H") == ("a", "b")
    assert ml_hypotheses(coins(a=0.5, b=0.5 + 1e-11), "H") == ("b",)
    assert ml_hypotheses(coins(a=F(1, 2), b=F(1, 2) + F(1, 10**30)), "H") == ("b",)


def test_ten_thousand_tosses_with_a_zero_prior_and_a_zero_likelihood():
    model = coins(low=0.59, high=0.61, unbelieved=0.6, two_headed=1.0)
    prior = {"low": 0.3, "high": 0.2, "unbelieved": 0.0, "two_headed": 0.5}
    data = "HHHTT" * 2000
    assert set(likelihoods(model, data).values()) == {0}
    assert log_likelihoods(model, data)["two_headed"] == -math.inf
    assert ml_hypotheses(model, data) == ("unbelieved",)
    assert map_hypotheses(prior, model, data) == ("low",)
    low = special.expit(math.log(1.5) + 6000 * math.log(59 / 61) + 4000 * math.log(41 / 39))
    expected = {"low": low, "high": 1 - low, "unbelieved": 0, "two_headed": 0}
    assert posterior_after(prior, model, data) == pytest.approx(expected, rel=1e-9, abs=0)


def test_an_exact_prior_too_small_for_a_float_can_still_win():
    prior = {"a": F(1, 10**400), "b": 1 - F(1, 10**400)}
    assert map_hypotheses(prior, coins(a=0.9, b=0.5), "H" * 10_000) == ("a",)


@pytest.mark.parametrize("kind", [F, float])
def test_impossible_data(kind):
    model, data = coins(a=kind(1), b=kind(0)), "H" * 10_000
    with pytest.raises(ImpossibleObservation):
        ml_hypotheses(model, data + "T")
    for function in (map_hypotheses, posterior_after):
        with pytest.raises(ImpossibleObservation):
            function({"a": kind(0), "b": kind(1)}, model, data)


def shares(names):
    weights = st.lists(st.integers(0, 4), min_size=len(names), max_size=len(names)).filter(any)
    return weights.map(lambda w: {name: F(x, sum(w)) for name, x in zip(names, w, strict=True)})


def leaders(score):
    return tuple(h for h in score if score[h] == max(score.values()))


@settings(derandomize=True, deadline=None)
@given(
    shares("abc"),
    st.fixed_dictionaries({h: shares("xyz") for h in "abc"}),
    st.text("xyz", max_size=8),
)
def test_against_multiplying_one_outcome_at_a_time(prior, model, data):
    likelihood = {h: math.prod(model[h][x] for x in data) for h in model}
    product = {h: prior[h] * likelihood[h] for h in model}
    total = sum(product.values())
    assert likelihoods(model, data) == likelihood
    for p, m, near in ((prior, model, dict), (floats(prior), floats(model), pytest.approx)):
        if any(likelihood.values()):
            assert set(ml_hypotheses(m, data)) == set(leaders(likelihood))
        if total == 0:
            with pytest.raises(ImpossibleObservation):
                posterior_after(p, m, data)
            continue
        assert set(map_hypotheses(p, m, data)) == set(leaders(product))
        belief = posterior_after(p, m, data)
        assert belief == near({h: product[h] / total for h in model})
        # The vote for x is P(the data and then x) / P(the data).
        longer = {x: sum(product[h] * model[h][x] for h in model) / total for x in "xyz"}
        assert vote(belief, m) == near(longer)


@pytest.mark.parametrize(
    ("prior", "model", "data", "message"),
    [
        ({"fair": 0.5, "trick": 0.6}, COINS, "H", "sums to 1.1"),
        ({"fair": 1}, COINS, "H", "lacks .'trick'."),
        (PRIOR, {}, "H", "The model is empty"),
        (PRIOR, {"fair": 0.5, "trick": 0.9}, "H", "'fair'.* must be a dict"),
        (PRIOR, {**COINS, "trick": {"H": 0.9, "T": 0.2}}, "H", "'trick'.* sums to 1.1"),
        (PRIOR, {**COINS, "trick": {"H": 1}}, "H", "'trick' lacks .'T'."),
        (PRIOR, coins(fair=0.5, trick=math.nan), "H", "finite"),
        (PRIOR, COINS, "HXT", "holds 'X'"),
        (PRIOR, COINS, 3, "sequence of outcomes"),
        (PRIOR, COINS, None, "sequence of outcomes"),
        (PRIOR, COINS, [["H"]], "sequence of outcomes"),
        (PRIOR, COINS, {"H": -1}, "0 or more"),
        (PRIOR, COINS, {"H": 1.5}, "whole number"),
    ],
)
def test_bad_input_is_named(prior, model, data, message):
    for function in (map_hypotheses, posterior_after):
        with pytest.raises(ValueError, match=message):
            function(prior, model, data)


def test_the_vote_checks_its_belief():
    with pytest.raises(ValueError, match="The belief must sum to 1"):
        vote({"fair": 0.1125, "trick": 0.0729}, COINS)
