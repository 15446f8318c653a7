"""lib.beta against hand arithmetic, SciPy and brute force."""

import math
import subprocess
import sys
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from scipy import integrate, special, stats

from lib.beta import Beta

SIZES = [0.01, 0.5, 1, 2.5, 49.5, 50, 1000, 10**6]
PAIRS = [
    *product(SIZES, SIZES),
    *(10 ** np.random.default_rng(0).uniform(-2, 6, (100, 2))).tolist(),
]
AREAS = [1e-12, 0.001, 0.025, 0.3, 0.5, 0.975, 1 - 1e-9]


def close(expected, rel=1e-8):
    """With no absolute slack but underflow, so that far tails count too."""
    return pytest.approx(expected, rel=rel, abs=1e-300)


def test_seven_heads_in_ten_by_hand():
    belief = Beta(1, 1).after(heads=7, tails=3)
    half = F(1, 2)
    found = (belief.a, belief.b, belief.mean, belief.mode, belief.variance)
    found += (belief.above(half), belief.below(half), belief.density(half))
    assert found == (8, 4, F(2, 3), F(7, 10), F(2, 117), F(227, 256), F(29, 256), F(1320, 1024))
    assert {type(x) for x in found} == {F}
    assert Beta(10, 10).after(7, 3).mean == F(17, 30)
    assert repr(belief) == "Beta(8, 4)" and belief == Beta(8.0, 4) != Beta(4, 8)


def test_the_order_of_the_tosses_does_not_matter():
    assert Beta(F(1, 2), 2).after(tails=3).after(heads=5).after(2) == Beta(F(15, 2), 5)


def test_a_float_gives_floats():
    assert {type(x) for x in (Beta(8.0, 4).mean, Beta(8, 4).below(0.5), Beta(0.5, 4).mode)} == {
        float
    }


def test_against_scipy_from_a_hundredth_to_a_million():
    for a, b in PAIRS:
        belief, quantiles = Beta(a, b), special.betaincinv(a, b, AREAS)
        assert (belief.mean, belief.variance) == close(stats.beta.stats(a, b)), belief
        # SciPy gives the smallest normal float for any quantile below it.
        assert [belief.quantile(area) for area in AREAS] == close(quantiles), belief
        assert belief.interval(0.9) == close(stats.beta.interval(0.9, a, b)), belief
        assert belief.median == close(special.betaincinv(a, b, 0.5)), belief
        places = [p for p in (*quantiles, 1e-9, 0.1, 0.5, 0.999) if 1e-300 < p < 1]
        assert [belief.below(p) for p in places] == close(special.betainc(a, b, places)), belief
        assert [belief.above(p) for p in places] == close(special.betaincc(a, b, places)), belief
        assert belief.density(places) == close(stats.beta.pdf(places, a, b)), belief


@pytest.mark.parametrize(("a", "b"), [(1, 1), (1, 7), (3, 2), (40, 1), (300, 700), (10**6, 10**6)])
def test_fractions_against_scipy(a, b):
    belief = Beta(a, b)
    for p in (0, F(3, 10), F(1, 2), 1):
        found = (belief.below(p), belief.above(p), belief.density(p))
        theirs = stats.beta(a, b)
        assert found == close([f(float(p)) for f in (theirs.cdf, theirs.sf, theirs.pdf)])
        assert {type(x) for x in found} == {F if a + b <= 1000 else float}


def test_the_ends():
    assert Beta(0.5, 3).density([0, 1]).tolist() == [math.inf, 0]
    assert (Beta(1, 2.5).density(0), Beta(2.5, 1).density(1)) == (2.5, 2.5)
    belief = Beta(0.01, 0.01)
    assert [belief.below(0), belief.below(1), belief.above(0), belief.above(1)] == [0, 1, 1, 0]
    assert (belief.interval(1), belief.interval(0)) == ((0, 1), (0.5, 0.5))


@pytest.mark.parametrize(
    ("a", "b"), [(8, 4), (1, 3), (3, 1), (0.5, 1), (1, 0.5), (0.2, 9), (1.5, 9)]
)
def test_the_mode_is_the_highest_point(a, b):
    grid = np.linspace(1e-6, 1 - 1e-6, 10_001)
    assert Beta(a, b).mode == pytest.approx(grid[stats.beta.pdf(grid, a, b).argmax()], abs=1e-4)


def test_losses_by_hand():
    assert Beta(1, 1).best_estimate(0.2, 0.1) == close(2 / 3)
    assert Beta(1, 1).squared_loss(0) == F(1, 3)
    assert Beta(1, 1).absolute_loss(F(3, 4), too_low=3) == 3 * F(1, 32) + F(9, 32)
    assert (Beta(8, 4).best_estimate(0, 1), Beta(8, 4).best_estimate(1, 0)) == (0, 1)


@pytest.mark.parametrize(("a", "b", "low", "high"), [(8, 4, 3, 1), (1, 5, 1, 1), (2.5, 30, 1, 9)])
def test_losses_against_integration_and_search(a, b, low, high):
    belief, at = Beta(a, b), 0.3

    def expected(loss):
        return integrate.quad(lambda p: loss(p) * stats.beta.pdf(p, a, b), 0, 1, points=[at])[0]

    assert belief.squared_loss(at) == close(expected(lambda p: (at - p) ** 2), 1e-6)
    absolute = expected(lambda p: max(low * (p - at), high * (at - p)))
    assert belief.absolute_loss(at, low, high) == close(absolute, 1e-6)
    best = min(np.linspace(0, 1, 1001), key=lambda x: belief.absolute_loss(x, low, high))
    assert belief.best_estimate(low, high) == pytest.approx(best, abs=1e-3)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Beta(0, 1), "a must be above 0, not 0"),
        (lambda: Beta(1, -2.5), "b must be above 0, not -2.5"),
        (lambda: Beta(math.nan, 1), "a must be a finite number, not nan"),
        (lambda: Beta(1, "2"), "b must be a finite number, not '2'"),
        (lambda: Beta(1, 1).after(heads=-1), "heads must be 0 or more, not -1"),
        (lambda: Beta(1, 1).after(tails=0.7), "tails must be a whole number, not 0.7"),
        (lambda: Beta(1, 1).mode, "no single mode: it is flat"),
        (lambda: Beta(0.5, 0.2).mode, "no single mode: it rises without limit at both"),
        (lambda: Beta(2, 2).density(1.5), "p must lie between 0 and 1, not 1.5"),
        (lambda: Beta(2, 2).density([0.5, math.nan]), "Each p must be a finite number, not nan"),
        (lambda: Beta(2, 2).density(["0.5"]), "Each p must be a finite number, not '0.5'"),
        (lambda: Beta(2, 2).density([0.5, 1.5]), "Each p must lie between 0 and 1, not 1.5"),
        (lambda: Beta(2, 2).below(-1), "p must lie between 0 and 1, not -1"),
        (lambda: Beta(2, 2).interval(95), "probability must lie between 0 and 1, not 95"),
        (lambda: Beta(2, 2).quantile(2), "area must lie between 0 and 1, not 2"),
        (lambda: Beta(2, 2).squared_loss(7), "estimate must lie between 0 and 1, not 7"),
        (lambda: Beta(2, 2).absolute_loss(0.5, -1), "too_low must be 0 or more, not -1"),
        (lambda: Beta(2, 2).best_estimate(0, 0), "With both costs 0"),
        (lambda: Beta(1e30, 2).median, r"from 1e-06 to 1e\+10, not 1e\+30 and 2"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_it_works_where_scipy_cannot_be_imported():
    script = """
import sys
sys.modules["scipy"] = None
from lib.beta import Beta
print("%.4f %.4f" % Beta(8, 4).interval())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0.3903 0.8907\n"
