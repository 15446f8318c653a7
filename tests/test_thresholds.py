"""The ROC curve and its area, against scikit-learn and a count of pairs."""

import math
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score, roc_curve

from lib.thresholds import auc, roc


def cases(seed):
    """Few distinct scores for some seeds, so that ties abound."""
    rng = np.random.default_rng(seed)
    positive = np.append([True, False], rng.random(rng.integers(60)) < rng.random())
    return rng.integers(-1, rng.choice([0, 3, 1000]), len(positive)) + seed % 2 * positive, positive


def test_a_curve_with_a_tie_by_hand():
    curve = roc([3, 2, 2, 1, 0], [True, True, False, False, False])
    assert list(curve.threshold) == [math.inf, 3, 2, 1, 0]
    assert list(curve.true_positive_rate) == [0, F(1, 2), 1, 1, 1]
    assert list(curve.false_positive_rate) == [0, 0, F(1, 3), F(2, 3), 1]
    assert curve.area == F(11, 12)


def test_floats_agree_with_scikit_learn():
    for scores, positive in map(cases, range(60)):
        curve = roc(scores / 7, positive)
        ours = curve.false_positive_rate, curve.true_positive_rate, curve.threshold
        np.testing.assert_allclose(ours, roc_curve(positive, scores / 7, drop_intermediate=False))
        assert isinstance(curve.area, float)
        assert auc(scores / 7, positive) == pytest.approx(roc_auc_score(positive, scores))


def test_integers_and_fractions_give_the_exact_share_of_pairs():
    for scores, positive in map(cases, range(60)):
        wins = [
            F(2 * int(a > b) + int(a == b), 2) for a in scores[positive] for b in scores[~positive]
        ]
        for given in (scores, [F(int(x), 7) for x in scores]):
            assert isinstance(auc(given, positive), F)
            assert auc(given, positive) == sum(wins) / len(wins)


@pytest.mark.parametrize("low", [2**60, 10**30, F(1, 3)])
def test_scores_that_floats_cannot_tell_apart(low):
    high = low + (1 if low > 1 else F(1, 10**30))
    assert auc([high, low], [True, False]) == 1
    assert list(roc([high, low], [True, False]).threshold) == [math.inf, high, low]


def test_more_pairs_than_32_bits_hold():
    n = 100_000  # of each class, in turn: the kth positive beats k negatives
    assert auc(np.arange(2 * n), np.arange(2 * n) % 2) == F(n + 1, 2 * n)


@pytest.mark.parametrize(
    "form",
    [tuple, iter, np.array, np.float32, np.uint8, pd.Series, pd.Categorical]
    + [lambda x, kind=kind: pd.Series(x, [9, 7, 8, 0], kind) for kind in (object, "Int64")],
)
def test_any_kind_of_column(form):
    assert auc(form([4, 3, 2, 1]), form([1, 0, 1, 0])) == 0.75


@pytest.mark.parametrize(
    ("scores", "positive", "message"),
    [
        ([1, 2], [True, True], "Every case is positive"),
        ([1, 2], [0, 0], "Every case is negative"),
        ([], [], "no scores"),
        ([1, 2, 3], [0, 1], "scores number 3, and the labels 2"),
        ([1, math.nan], [0, 1], "score at position 1 is missing"),
        ([None, 1], [0, 1], "score at position 0 is missing"),
        (np.ma.array([1, 2], mask=[0, 1]), [0, 1], "score at position 1 is missing"),
        (pd.Series([1, None], dtype="Int64"), [0, 1], "score at position 1 is missing"),
        ([1, math.inf], [0, 1], "position 1 must be a finite number, not inf"),
        ([1, "2"], [0, 1], "position 1 must be a finite number, not '2'"),
        ([1j, 2], [0, 1], "must be numbers"),
        ([[0.1, 0.9], [0.8, 0.2]], [0, 1], r"shape \(2, 2\). Pick one column"),
        ([[1], [2, 3]], [0, 1], "not lists"),
        ({1, 2}, [0, 1], "must be a list"),
        (3, [0, 1], "must be a list"),
        ([1, 2], ["ill", "well"], "labels == 'ill'"),
        ([1, 2], [1, -1], "has -1 at position 1"),
        ([1, 2], [1, math.nan], "label at position 1 is missing"),
        ([1, 2], pd.Series([True, None], dtype="boolean"), "label at position 1 is missing"),
    ],
)
def test_bad_input_names_its_fault(scores, positive, message):
    for function in (roc, auc):
        with pytest.raises(ValueError, match=message):
            function(scores, positive)
