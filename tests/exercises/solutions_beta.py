"""Second solutions for notebook 17, by integration and search. See `solutions.py`."""

from fractions import Fraction as F
from math import comb

from scipy import optimize

from tests.exercises.solutions import solves


def integral(heads, tails):
    """Of pʰ (1 − p)ᵗ from 0 to 1, multiplied out term by term."""
    return sum(F((-1) ** j * comb(tails, j), heads + j + 1) for j in range(tails + 1))


def mean(heads, tails):
    return integral(heads + 1, tails) / integral(heads, tails)


@solves("beta.area")
def _(q, width, height):
    q.says("height # all across a range of width #", height, width)
    return height * width


@solves("beta.update")
def _(q, a, b, heads, tails):
    q.says("prior is Beta(#, #)", a, b)
    q.says("coin # times, and see # heads", heads + tails, heads)
    q.found.add(tails)  # the student works it out
    factors = "H" * (a - 1) + "T" * (b - 1) + "H" * heads + "T" * tails
    return factors.count("H") + 1, factors.count("T") + 1


@solves("beta.next_toss")
def _(q, heads, tails):
    q.says("uniform prior, and see # heads and # tails", heads, tails)
    return mean(heads, tails)


@solves("beta.strong_prior")
def _(q, a, b, heads, tails):
    q.says("Beta(#, #), and you see # heads and # tails", a, b, heads, tails)
    return mean(a - 1 + heads, b - 1 + tails)


@solves("beta.m_estimate")
def _(q, usual, m, k, n):
    q.says("p₀ = #", usual)
    q.says("sold # times, and returned # times. With m = #", n, k, m)
    return F(n, n + m) * F(k, n) + F(m, n + m) * usual


@solves("beta.above")
def _(q, threshold):
    q.says("p is above #", threshold)
    return (1 - threshold) * (2 * threshold + 2) / 2  # a trapezium


@solves("beta.quantile")
def _(q, too_low, too_high):
    q.says("too low costs #", too_low)
    q.says("too high costs #", too_high)

    def loss(x):  # under the uniform posterior, where the area to the left of x is x
        return too_low * (1 - x) ** 2 / 2 + too_high * x**2 / 2

    return optimize.minimize_scalar(loss).x
