"""Fresh versions of the exercises. To draw one costs more than to test it, so each is drawn once."""

from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache

from lib.exercises import catalogue


@cache
def fresh(id, seed):
    return catalogue[id].another(seed)


def versions(id, count):
    """The original, and then so many fresh ones, if it has any."""
    return [catalogue[id], *(fresh(id, seed) for seed in range(count) if catalogue[id].draw)]


def roundings(x):
    """To 1 to 5 significant digits and decimal places, with halves going either way."""
    exact = Decimal(Fraction(x).numerator) / Fraction(x).denominator
    last = {*range(-5, 0), *range(exact.adjusted() - 4, exact.adjusted() + 1)}
    if x % 1 == 0 and abs(x) < 100:  # nobody rounds a count of 21 to 20
        last.discard(1)
    rules = (ROUND_HALF_UP, ROUND_HALF_EVEN)
    return {f"{exact.quantize(Decimal(f'1e{k}'), rule):f}" for k in last for rule in rules}
