"""The floating-point work behind `lib.beta`: the Beta curve's height, its area, and the inverse.

Everything is in logs, and a place p is given by its log-odds t = ln(p / (1 − p)). So nothing
underflows, and a p next to 1 keeps as many digits as a p next to 0.
"""

import math
from itertools import count
from typing import TypeVar

from lib.support.arrays import Floats

Logs = TypeVar("Logs", float, Floats)

SMALLEST, LARGEST = 1e-6, 1e10  # of a and b. Beyond these, rounding spoils the fifth digit


def log_height(a: float, b: float, log_p: Logs, log_q: Logs) -> Logs:
    """ln(pᵃ qᵇ / B(a, b)), where q = 1 − p. This is the log of the density of t.

    It is measured from its peak, with Stirling's formula, since three lgammas of a million would
    cancel to few digits.
    """
    peak = math.log(a * b / (a + b) / math.tau) / 2 + _rest(a + b) - _rest(a) - _rest(b)
    return peak + a * (log_p + math.log1p(b / a)) + b * (log_q + math.log1p(a / b))


def log_area(a: float, b: float, t: float) -> float:
    """ln of the area to the left of t. The fraction converges quickly only in the nearer tail."""
    log_p, log_q = logs(t)
    height = log_height(a, b, log_p, log_q)
    if t < math.log((a + 1) / (b + 1)):
        return height - math.log(a * _fraction(a, b, math.exp(log_p)))
    return math.log1p(-math.exp(height) / (b * _fraction(b, a, math.exp(log_q))))


def place_of(a: float, b: float, area: float) -> float:
    """The t with this area to its left, by Newton's method on `log_area`.

    That function is concave for all a and b. So the first step lands to the left of the answer, and
    the rest go right, until only rounding is left.
    """
    t = math.log(a / b)
    for turn in count():
        so_far = log_area(a, b, t)
        step = (math.log(area) - so_far) * math.exp(so_far - log_height(a, b, *logs(t)))
        if (step if turn else abs(step)) < 1e-14 * max(1, abs(t)):
            break
        t += step
    return t


def logs(t: float) -> tuple[float, float]:
    """ln p and ln(1 − p)."""
    shared = math.log1p(math.exp(-abs(t)))
    return min(t, 0) - shared, min(-t, 0) - shared


def _rest(x: float) -> float:
    """ln Γ(x), less Stirling's formula for it."""
    if x < 50:
        return math.lgamma(x) - (x - 0.5) * math.log(x) + x - math.log(math.tau) / 2
    return 1 / (12 * x) - 1 / (360 * x**3) + 1 / (1260 * x**5)


def _fraction(a: float, b: float, p: float) -> float:
    """The incomplete beta function's continued fraction, 1 + d₁/(1 + d₂/(1 + ...)), by Lentz."""
    value, upper, lower, m = 1.0, 1.0, math.inf, 0
    while True:
        odd = -(a + m) * (a + b + m) * p / ((a + 2 * m) * (a + 2 * m + 1))
        m += 1
        even = m * (b - m) * p / ((a + 2 * m - 1) * (a + 2 * m))
        before = value
        for d in (odd, even):
            upper, lower = 1 + d / upper or 1e-300, 1 + d / lower or 1e-300
            value *= upper / lower
        if abs(value - before) <= 1e-15 * abs(value):
            return value
