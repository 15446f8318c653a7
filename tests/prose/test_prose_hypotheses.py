"""Numbers and claims in notebook 04 that no cell prints. Expected values are by hand or by SciPy."""

import math
from fractions import Fraction as F

import numpy as np
import pytest
from scipy import stats

from lib.explorers.hypotheses import Hypotheses, Vote

BOYS, GIRLS = 484_382, 453_841


@pytest.mark.parametrize(
    ("kind", "values", "words"),
    [
        (Hypotheses, {"heads": 2}, "9/34"),
        (
            Hypotheses,
            {},
            "ML says trick and MAP says fair. The posterior of the trick coin is 81/206",
        ),
        (Hypotheses, {"heads": 4}, "MAP says trick"),
        (Hypotheses, {"heads": 4, "tails": 1}, "MAP says fair"),
        (Hypotheses, {"prior": 0.5}, "ML says trick and MAP says trick"),
        (Hypotheses, {"bias": 1, "heads": 90, "tails": 1}, "trick coin is 0."),
        (Hypotheses, {"bias": 1, "prior": 1, "tails": 1}, "rule out the trick coin"),
        (Hypotheses, {"heads": 101}, "stops at 100 tosses"),
        (Vote, {}, "class 1, with probability 1. The vote says class 2, with probability 0.6."),
        (Vote, Vote.presets["Hesitant rivals"], "The vote says class 1, with probability 0.64."),
        (Vote, {"belief_1": 0.5}, "The vote is evenly split"),
        (Vote, {"belief_1": 0.51}, "The vote says class 1"),
    ],
)
def test_what_the_explorers_say(kind, values, words):
    assert words in kind(**values).summary


def test_the_coin_arithmetic():
    assert F("0.9") * F("0.25") + F("0.1") * F("0.81") == F("0.306")
    assert F("0.225") / F("0.306") == F(25, 34)
    assert 5.8 < 0.729 / 0.125 < 6
    assert (round(81 / 206, 2), round(677 / 1030, 2)) == (0.39, 0.66)
    assert round(2**2**6 / 1e18) == 18


def test_london():
    grid = np.arange(1001) / 1000
    score = stats.binom.logpmf(BOYS, BOYS + GIRLS, grid)
    gap = score.max() - score[500]
    assert 200 * math.log(10) < 490 < gap < 500
    weight = np.exp(score - score.max())
    assert weight[516:518].sum() / weight.sum() > 0.95
    assert round(math.log(0.999 / (0.001 / 1000))) == 14


def test_least_squares_is_ml_under_bell_curve_errors():
    x, y, slopes = np.array([1, 2, 3]), np.array([1.2, 1.7, 3.4]), np.linspace(0, 2, 201)
    errors = y - np.outer(slopes, x)
    assert (errors**2).sum(axis=1).argmin() == stats.norm.logpdf(errors, 0, 3).sum(axis=1).argmax()


def test_add_one_smoothing_is_the_vote_under_a_flat_prior():
    assert stats.beta(1 + 3, 1 + 0).mean() == pytest.approx(4 / 5)
