"""Input checks shared by the mathematics, so that the formulas elsewhere stay short.

Each check returns its input as `Fraction`s (from integers and fractions) or as floats, or raises
a `ValueError` that names the value at fault.
"""

import math
import numbers
from collections.abc import Collection, Hashable, Iterable, Mapping
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar

Number: TypeAlias = Fraction | float
Key = TypeVar("Key", bound=Hashable)

# How far a sum of floats may stray from 1. Wide enough for 32-bit floats.
SUM_TOLERANCE = 1e-6


def number(value: object, what: str) -> Number:
    """A finite number. NumPy integers go through `int`: a Fraction of them would overflow."""
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Decimal) and value.is_finite():
        return Fraction(value)
    if isinstance(value, numbers.Real) and math.isfinite(value):
        return float(value)
    raise ValueError(f"{what} must be a finite number, not {value!r}.")


def intended(value: Number) -> Fraction:
    """The fraction that a float stands for: 0.07 is 7/100, and 2 / 3 is two thirds."""
    if isinstance(value, Fraction):
        return value
    simple = Fraction(value).limit_denominator(1_000_000)
    return simple if float(simple) == value else Fraction(f"{value:.15g}")


def non_negative(value: object, what: str) -> Number:
    checked = number(value, what)
    if checked < 0:
        raise ValueError(f"{what} must be 0 or more, not {value}.")
    return checked


def probability(value: object, what: str) -> Number:
    checked = number(value, what)
    if not 0 <= checked <= 1:
        raise ValueError(f"{what} must lie between 0 and 1, not {value}.")
    return checked


def count(value: object, what: str) -> int:
    checked = non_negative(value, what)
    if checked != int(checked):
        raise ValueError(f"{what} must be a whole number, not {value}.")
    return int(checked)


def table(values: Mapping[Key, Any], what: str) -> dict[Key, Any]:
    """A plain, non-empty dict, from a mapping or a pandas Series."""
    if not hasattr(values, "items"):
        raise ValueError(f"{what} must be a dict from names to values, not {values!r}.")
    checked = dict(values.items())
    if not checked:
        raise ValueError(f"{what} is empty: give at least one entry.")
    if len(checked) < len(values):
        raise ValueError(f"{what} uses a name twice: {list(values.keys())}.")
    return checked


def distribution(values: Mapping[Key, Any], what: str) -> dict[Key, Number]:
    """Probabilities that sum to 1: exactly for fractions, within rounding for floats."""
    checked = {
        name: probability(value, f"{what} of {name!r}")
        for name, value in table(values, what).items()
    }
    total = sum(checked.values())
    if total != 1 and (isinstance(total, Fraction) or abs(total - 1) > SUM_TOLERANCE):
        shown = total if isinstance(total, Fraction) else f"{total:.9g}"
        raise ValueError(f"{what} must sum to 1 over all its entries, but sums to {shown}.")
    return checked


def same_names(given: Collection[Any], expected: Collection[Any], what: str) -> None:
    missing = [name for name in expected if name not in given]
    unknown = [name for name in given if name not in expected]
    faults = [f"lacks {missing}"] * bool(missing) + [f"has the unknown {unknown}"] * bool(unknown)
    if faults:
        raise ValueError(f"{what} {' and '.join(faults)}: it needs exactly {list(expected)}.")


def unknown(what: str, name: object, known: Iterable[Any]) -> ValueError:
    """The error for a name that is not among the known ones, with the nearest."""
    by_text = {str(option).lower(): option for option in known}
    nearest = get_close_matches(str(name).lower(), by_text, n=1, cutoff=0)
    guess = f" Did you mean {by_text[nearest[0]]!r}?" if nearest else ""
    choices = f" The choices are {list(known)}." if 1 < len(by_text) <= 8 else ""
    return ValueError(f"{name!r} is not {what}.{guess}{choices}")
