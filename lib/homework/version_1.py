"""How a number was marked when version 1 of the record was set, so that its marks never move."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from lib.marking import Numeric
from lib.marking.reading import Reading
from lib.numerals import is_short_decimal
from lib.support.checks import Number


@dataclass(frozen=True)
class Version1Numeric(Numeric):
    """A box that allows for rounded steps, by its tolerance's `drift`."""

    def accepts(self, value: Any) -> bool:
        return self.same(value, self.right)

    def _is_written(self, typed: Reading, x: Number) -> bool:
        within, gap = self.tolerance, abs(typed.value - Fraction(x))
        if typed.rounds(x) or gap <= min(typed.fine, within.close * abs(Fraction(x))):
            return True
        if (typed.unit >= 1 and -1 < x < 1) or (is_short_decimal(x) and (x * 1000) % 1 == 0):
            return False
        cut_short = typed.digits > within.fewest_digits and typed.cuts(x)
        return cut_short or gap <= within.drift * abs(Fraction(x))

    def _agrees(self, typed: Reading, x: Number) -> bool:
        return False

    def _too_coarse(self, typed: Reading) -> bool:
        if self.decimals is not None:
            return typed.unit > Fraction(1, 10**self.decimals)
        few = typed.digits < self.tolerance.fewest_digits
        return typed.unit > 0 and (few or typed.unit >= 1 and self.right < 100)
