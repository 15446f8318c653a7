"""The two kinds of answer box, a number and a choice, and how each compares what was typed."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from lib.marking.reading import (
    DRIFT,
    FEWEST_DIGITS,
    Answer,
    Reading,
    Unreadable,
    read_answers,
    tidy,
    without_label,
)
from lib.numerals import both, fixed, is_short_decimal, listed
from lib.support.checks import Number, number

FLOAT_NOISE = Fraction(1, 10**9)
MOST_DECIMALS = 12
PUNCTUATION = '.,:;“”"'


class TooCoarse(Unreadable):
    """The answer may be right, but has too few digits to tell."""


TOO_ROUGH = "That is too rough to mark. Give more digits, or a fraction."
NEARLY = "Close. Keep more digits in each step, or work in fractions."


@dataclass(frozen=True)
class Tolerance:
    """How near a number must be, as shares of its size. A homework stores these with its keys."""

    drift: Fraction = DRIFT  # an answer with many digits may be this far off
    separation: Fraction = Fraction(
        1, 200
    )  # known answers differ by more, so drift cannot mix them
    close: Fraction = Fraction(3, 200)  # an unknown answer this near is asked for more care
    near_slip: Fraction = Fraction(1, 20)  # a rounding of a slip must be this near to be named
    fewest_digits: int = FEWEST_DIGITS


@dataclass(frozen=True)
class Between:
    """In a known wrong answer: any number from low to high that is not another known answer."""

    low: Number
    high: Number


@dataclass(frozen=True)
class Numeric:
    """A box for a number. `decimals` is the least number of places that a rounding must have.

    `signs` may stand before the number: ">" for a lower limit, "<" for an upper one, and "±".
    """

    label: str
    right: Number
    probability: bool = False
    decimals: int | None = None
    signs: str = ""
    tolerance: Tolerance = field(default=Tolerance(), kw_only=True, repr=False)

    def __post_init__(self) -> None:
        require_text(self.label, "A box's label")
        right = number(self.right, f"The right answer of “{self.label}”")
        if not isinstance(self.right, int):
            object.__setattr__(self, "right", right)
        if self.decimals is not None and self.decimals not in range(MOST_DECIMALS + 1):
            raise ValueError(
                f"decimals must be a whole number from 0 to {MOST_DECIMALS}, not {self.decimals!r}."
            )
        if not isinstance(self.signs, str) or set(self.signs) - set("<>±"):
            raise ValueError(f"signs may hold only <, > and ±, not {self.signs!r}.")

    def require_possible(self, wrong: Any) -> None:
        """Raise unless a slip could give this answer here."""
        if not isinstance(wrong, Between):
            number(wrong, f"A slip's answer to “{self.label}”")

    @property
    def answer(self) -> str:
        text = both(self.right, 4)
        if "/" in text or is_short_decimal(self.right):
            return text
        places, needed = len(text.partition(".")[2]), self.decimals or FEWEST_DIGITS
        return fixed(self.right, needed) if places < needed and "e" not in text else text

    def accepts(self, value: Any) -> bool:
        return self.same(value, self.right)

    def same(self, a: Any, b: Any) -> bool:
        if a is None or b is None or isinstance(a, Between) or isinstance(b, Between):
            return bool(a == b)
        return bool(abs(a - b) <= self.tolerance.separation * max(abs(a), abs(b)))

    def read(self, text: str, wrong: Sequence[Number | Between], question: str = "") -> Answer:
        """2,047 may be a decimal or a count: take the reading that is nearer to a known answer."""
        known = [Fraction(x) for x in self._known(wrong)]
        return min(
            read_answers(text, self.label, question),
            key=lambda typed: min(abs(typed.sides[0].value - x) / (abs(x) or 1) for x in known),
        )

    def identify(self, typed: Answer, wrong: Sequence[Number | Between]) -> Number | Between | None:
        """Which known answer was meant: the right one, one of the wrong ones, or None."""
        if typed.sign not in self.signs:
            raise Unreadable(self._misplaced(typed.sign))
        *precise, last = typed.sides
        for side in precise:
            with suppress(TooCoarse):
                return self._identify(side, wrong)
        return self._identify(last, wrong)

    def _known(self, wrong: Sequence[Number | Between]) -> list[Number]:
        return [self.right, *(x for x in wrong if not isinstance(x, Between))]

    def _misplaced(self, sign: str) -> str:
        if sign == "±":
            return "That is two numbers. Which sign is it?"
        if not self.signs:
            return "That is a range of values, and this box takes one. Give the number alone."
        said, wanted = ("above", "below") if sign == ">" else ("below", "above")
        return (
            f"Your answer means the values {said} that number, and this box is about those "
            f"{wanted} it. Check which way the inequality points."
        )

    def _identify(
        self, typed: Reading, wrong: Sequence[Number | Between]
    ) -> Number | Between | None:
        def gap(x: Number) -> Fraction:
            return abs(typed.value - Fraction(x))

        known, right, within = self._known(wrong), self.right, self.tolerance
        exact = [x for x in known if gap(x) <= FLOAT_NOISE * abs(Fraction(x))]
        if exact and (exact[0] == right or typed.working or not _is_rounding(typed, right)):
            return exact[0]
        if exact:  # a known wrong answer, and also a rounding of the right one
            raise TooCoarse(f"{TOO_ROUGH} If the next digit is 0, write that too.")
        near = [x for x in known if _stands_for(typed, x, within)]
        if near and near[0] == right:
            if not all(map(self.accepts, near)) or self._too_coarse(typed):
                raise TooCoarse(TOO_ROUGH)
            return right
        if _is_rounding(typed, right):
            raise TooCoarse(TOO_ROUGH)
        if precise := [x for x in near if gap(x) <= within.near_slip * abs(Fraction(x))]:
            return min(precise, key=gap)
        cut_short = typed.digits >= within.fewest_digits and typed.cuts(right)
        if (
            cut_short
            or gap(right) <= within.close * abs(Fraction(right))
            or gap(right) < typed.rough
        ):
            raise TooCoarse(NEARLY)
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
            typed.digits < self.tolerance.fewest_digits or typed.unit >= 1 and self.right < 100
        )


def _is_rounding(typed: Reading, x: Number) -> bool:
    """Whether it is x correctly rounded, however roughly: 60 for 57.6, but not 20 for a count of 21."""
    if typed.rounds(x):
        return True
    if not (typed.figures and typed.value and x) or (x % 1 == 0 and -100 < x < 100):
        return False
    size = min(abs(Fraction(x)), abs(typed.value))  # 80 is not 116 to the nearest hundred
    step = Fraction(10) ** (math.floor(math.log10(size)) + 1 - typed.figures)
    return bool(abs(typed.value - Fraction(x)) <= step / 2)


def _stands_for(typed: Reading, x: Number, within: Tolerance) -> bool:
    """Whether the typed number is x rounded, x cut short, or x after rounded steps."""
    gap = abs(typed.value - Fraction(x))
    if typed.rounds(x) or gap <= min(typed.fine, within.close * abs(Fraction(x))):
        return True
    if (typed.unit >= 1 and -1 < x < 1) or (is_short_decimal(x) and (x * 1000) % 1 == 0):
        return False
    cut_short = typed.digits > within.fewest_digits and typed.cuts(x)
    return cut_short or gap <= within.drift * abs(Fraction(x))


@dataclass(frozen=True)
class Choice:
    """One of a few options. At a tie, `right` is a tuple, and any of its options is right.

    `formerly` maps an option's earlier wording to today's, since saved answers hold the words.
    """

    label: str
    options: tuple[str, ...]
    right: str | tuple[str, ...]
    formerly: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        require_text(self.label, "A box's label")
        options = require_texts(self.options, f"The options of “{self.label}”")
        if len(options) < 2 or len(set(options)) < len(options):
            raise ValueError(f"“{self.label}” needs two or more different options, not {options}.")
        object.__setattr__(self, "options", options)
        if isinstance(self.right, list):
            object.__setattr__(self, "right", tuple(self.right))
        for right in self.right if self.right and isinstance(self.right, tuple) else [self.right]:
            self._require_option(right, "The right answer of")

    def require_possible(self, wrong: Any) -> None:
        """Raise unless a slip could give this answer here."""
        self._require_option(wrong, "A slip's answer to")

    def _require_option(self, value: Any, what: str) -> None:
        if value not in self.options:
            options = listed(map(repr, self.options), "or")
            raise ValueError(f"{what} “{self.label}” must be {options}, not {value!r}.")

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

    def identify(self, text: str) -> str:
        """The option typed in full, or the only one that contains the words typed."""
        if text in self.options:
            return text
        typed = _words(without_label(self.formerly.get(text, text), self.label))
        if typed == _words(self.answer):  # at a tie, all of them
            return self.right_options[0]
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


def require_text(value: Any, what: str) -> None:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"{what} must be some text, not {value!r}.")


def require_texts(values: Any, what: str) -> tuple[str, ...]:
    if not isinstance(values, list | tuple) or not all(isinstance(x, str) for x in values):
        raise ValueError(f'{what} must be a list of texts, such as ["…", "…"], not {values!r}.')
    return tuple(values)
