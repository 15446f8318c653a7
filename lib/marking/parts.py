"""The two kinds of answer box, a number and a choice, and how each compares what was typed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from lib.checks import Number
from lib.marking.reading import Reading, Unreadable, read_number, tidy
from lib.numerals import both, is_short_decimal, listed

FEWEST_DIGITS = 2
CLOSE = Fraction(3, 200)  # an unknown answer this near, relatively, is asked for more care
NEAR_SLIP = Fraction(1, 20)  # a rounding of a known wrong answer must be this near to be named
DRIFT = Fraction(1, 1000)  # allowed for rounding along the way, when the answer has many digits
FLOAT_NOISE = Fraction(1, 10**9)
SEPARATION = Fraction(1, 200)  # known answers differ by more than this, so DRIFT cannot mix them
PUNCTUATION = '.,:;“”"'


class TooCoarse(Unreadable):
    """The answer may be right, but has too few digits to tell."""


@dataclass(frozen=True)
class Between:
    """In a known wrong answer: any number from low to high that is not another known answer."""

    low: Number
    high: Number


@dataclass(frozen=True)
class Numeric:
    """A box for a number. `decimals` is the least number of places that a rounding must have."""

    label: str
    right: Number
    probability: bool = False
    decimals: int | None = None

    @property
    def answer(self) -> str:
        return both(self.right, 4)

    def accepts(self, value: Any) -> bool:
        return self.same(value, self.right)

    def same(self, a: Any, b: Any) -> bool:
        if a is None or b is None or isinstance(a, Between) or isinstance(b, Between):
            return bool(a == b)
        return bool(abs(a - b) <= SEPARATION * max(abs(a), abs(b)))

    def identify(self, text: str, wrong: Sequence[Number | Between]) -> Number | Between | None:
        """Which known answer was meant: the right one, one of the wrong ones, or None."""
        known = [self.right, *(x for x in wrong if not isinstance(x, Between))]
        typed = _read(text, known)
        for x in known:
            if abs(typed.value - Fraction(x)) <= FLOAT_NOISE * abs(Fraction(x)):
                return x
        near = [x for x in known if _stands_for(typed, x)]
        if near and near[0] == self.right:
            if not all(map(self.accepts, near)) or self._too_coarse(typed):
                raise TooCoarse("That is too rough to mark. Give more digits, or a fraction.")
            return self.right
        precise = [
            x for x in near if abs(typed.value - Fraction(x)) <= NEAR_SLIP * abs(Fraction(x))
        ]
        if precise:
            return min(precise, key=lambda x: abs(typed.value - Fraction(x)))
        if abs(typed.value - Fraction(self.right)) <= CLOSE * abs(Fraction(self.right)):
            raise TooCoarse("Close. Keep more digits in each step, or work in fractions.")
        if self.probability and not 0 <= typed.value <= 1:
            raise Unreadable(
                "A probability lies between 0 and 1. For a percentage, add the % sign."
            )
        ranges = [x for x in wrong if isinstance(x, Between)]
        return next((x for x in ranges if x.low <= typed.value <= x.high), None)

    def _too_coarse(self, typed: Reading) -> bool:
        if self.decimals is not None:
            return typed.unit > Fraction(1, 10**self.decimals)
        return typed.unit > 0 and (
            typed.digits < FEWEST_DIGITS or typed.unit >= 1 and self.right < 100
        )


def _read(text: str, known: Sequence[Number]) -> Reading:
    """2,047 may be a decimal or a count: take the reading that is nearer to a known answer."""
    readings = [read_number(text, thousands=True)]
    with suppress(Unreadable):  # 1,000,000 has only the one reading
        readings.insert(0, read_number(text))
    return min(
        readings,
        key=lambda r: min(abs(r.value - Fraction(x)) / (abs(Fraction(x)) or 1) for x in known),
    )


def _stands_for(typed: Reading, x: Number) -> bool:
    """Whether the typed number is x rounded, x cut short, or x after rounded steps."""
    short_by = abs(Fraction(x)) - abs(typed.value)
    if typed.value * x < 0 or (typed.unit >= 1 and -1 < x < 1):
        return False
    if abs(short_by) <= typed.unit / 2:
        return True
    if is_short_decimal(x) and (x * 1000) % 1 == 0:
        return False
    return (typed.digits > FEWEST_DIGITS and 0 < short_by < typed.unit) or (
        abs(short_by) <= DRIFT * abs(Fraction(x))
    )


@dataclass(frozen=True)
class Choice:
    """One of a few options. At a tie, `right` is a tuple, and any of its options is right."""

    label: str
    options: tuple[str, ...]
    right: str | tuple[str, ...]

    @property
    def right_options(self) -> tuple[str, ...]:
        return (self.right,) if isinstance(self.right, str) else self.right

    @property
    def answer(self) -> str:
        return listed(self.right_options, "or")

    def accepts(self, value: Any) -> bool:
        return value in self.right_options

    def same(self, a: str, b: str) -> bool:
        return a == b

    def identify(self, text: str, wrong: Sequence[str]) -> str:
        """The option typed in full, or the only one that contains the words typed."""
        typed = _words(text)
        if not typed:
            raise Unreadable("Choose one of the options first.")
        for fits in (
            lambda option: option == typed,
            lambda option: option.startswith(typed),
            lambda option: typed in option,
        ):
            found = [option for option in self.options if fits(_words(option))]
            if len(found) == 1:
                return found[0]
        options = listed([f"“{option}”" for option in self.options], "or")
        raise Unreadable(f"“{text.strip()}” does not pick one option. Choose {options}.")


def _words(text: str) -> str:
    """The words, each between spaces, so that "no" is not found in "not"."""
    return "".join(f" {word.strip(PUNCTUATION)} " for word in tidy(text).split())
