"""A slider for a threshold on a score."""

import re
from fractions import Fraction
from typing import Any

from lib.numerals import MINUS
from lib.widgets.controls import Slider

PLAIN_NUMBER = re.compile(r"[-−]?\d+(\.\d+)?(e[-−+]?\d{1,3})?")


class ScoreSlider(Slider):
    """It keeps every digit, since the last may be what separates two cases."""

    def read(self, value: Any) -> Fraction:
        if isinstance(value, float | str) and PLAIN_NUMBER.fullmatch(str(value)):
            exact = Fraction(str(value).replace(MINUS, "-"))
            if self.stops[0] <= exact <= self.stops[-1]:
                return exact
        return super().read(value)

    def shown(self, value: Any) -> Any:
        return {**super().shown(value), "text": in_full(value)}


def in_full(value: Fraction) -> str:
    text = str(float(value))
    return (text.removesuffix(".0") if Fraction(text) == value else str(value)).replace("-", MINUS)
