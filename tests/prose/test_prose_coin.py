"""Notebook 02."""

from fractions import Fraction as F
from math import comb

import pytest
from scipy import stats

from lib import datasets
from lib.explorers.coin import Binomial, Christenings, Likelihood, Tosses
from lib.probability import estimate
from tests.claims import Prose, pressed, sentence, shows

prose = Prose("02")


def test_the_likelihood():
    fair, best = 0.5**10, 0.7**7 * 0.3**3
    prose.says("0.5^3 ≈ #", fair)
    prose.says("0.3^3 ≈ #", best)
    prose.says("The winner is #", (F(7, 10), estimate(7, 10)))
    prose.says("almost half as well")
    shows(Likelihood(), "# times as likely", fair / best)
    prose.says("The peak stays")
    shows(pressed(Likelihood, "70 of 100"), "peaks at p = #", F(7, 10))


def test_the_wrong_calls():
    wrong = stats.binom.cdf(5, 10, 0.6)
    prose.says("# of all runs", wrong)
    prose.says("check the #", wrong)
    shows(Tosses(), "# of all runs", wrong)
    shows(Tosses(), "of the # people", prose.number("# people each toss"))
    assert sentence(Tosses(n=100)).number("# of all runs") < prose.number("down to about #")
    prose.says("a hundred tosses often get it wrong")
    shows(pressed(Tosses, "A nearly fair coin"), "# of all runs", stats.binom.cdf(50, 100, 0.52))


def test_counting_heads():
    p = prose.number("three tosses with p = #")
    order = p * p * (1 - p)
    for factors in ("0.6 × 0.6 × 0.4", "0.6 × 0.4 × 0.6", "0.4 × 0.6 × 0.6"):
        prose.says(f"{factors} = #", order)
    prose.says("add: # × # = #", comb(3, 2), order, 3 * order)
    prose.says("find the #", 3 * order)
    shows(pressed(Binomial, "Three at 0.6"), "2 heads is #", 3 * order)


@pytest.mark.parametrize(("n", "words"), [(10, "heads with probability #"), (100, "falls to #")])
def test_exactly_half(n, words):
    prose.says(words, comb(n, n // 2) / 2**n)
    shows(Binomial(n=n), f"{n // 2} heads is #", comb(n, n // 2) / 2**n)


def test_real_coins():
    london, saxony = datasets.christenings(), datasets.saxon_families()
    prose.says("records for # years", len(london))
    prose.says("# heads in a row", (london.boys > london.girls).sum())
    shows(Christenings(), "Boys led in #", prose.number("# heads in a row"))
    assert london.boys.sum() + london.girls.sum() > prose.number("after more than #")
    prose.says("# families with # children", saxony.families.sum(), saxony.boys.max())
    boys = saxony.boys.repeat(saxony.families)
    p = boys.mean() / 12
    prose.says("allows: # against #", boys.var(ddof=0), 12 * p * (1 - p))


def test_three_heads():
    prose.says("one time in #", 2**3)
    prose.says("smoothed estimate is #", (F(3 + 1, 3 + 2), estimate(3, 3, smoothing=1)))
