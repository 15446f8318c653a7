"""The one smoothing that the estimators and the networks share."""

from fractions import Fraction as F

import numpy as np
import pytest

from lib.probability import smoothed

COUNTS = np.array([[4, 1, 0], [0, 0, 0]])
BY_HAND = {0: [F(4, 5), F(1, 5), 0], 1: [F(5, 8), F(2, 8), F(1, 8)]}


@pytest.mark.parametrize("alpha", BY_HAND)
def test_fractions_stay_exact_and_floats_stay_floats(alpha):
    right = [BY_HAND[alpha], [F(1, 3)] * 3]
    assert smoothed(COUNTS, F(alpha)).tolist() == right
    assert smoothed(COUNTS, float(alpha)).tolist() == np.array(right, dtype=float).tolist()
