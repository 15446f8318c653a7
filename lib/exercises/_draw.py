"""Fresh numbers that can be worked by hand."""

from fractions import Fraction
from itertools import pairwise
from random import Random


def tenths(rng: Random, low: int = 1, high: int = 9) -> Fraction:
    return Fraction(rng.randint(low, high), 10)


def hundredths(rng: Random, *choices: int) -> Fraction:
    return Fraction(rng.choice(choices), 100)


def shares(rng: Random, parts: int, of: int = 10) -> tuple[Fraction, ...]:
    """Positive multiples of 1/`of` that sum to 1."""
    cuts = [0, *sorted(rng.sample(range(1, of), parts - 1)), of]
    return tuple(Fraction(b - a, of) for a, b in pairwise(cuts))
