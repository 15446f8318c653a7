"""Writing numbers as a teacher would: 0.35 where the decimal ends, 1/9 where it does not."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Real
from typing import Any

from lib.support.checks import Number

MINUS = "\N{MINUS SIGN}"
LONGEST_DECIMAL = 6
LARGEST_DENOMINATOR = 99_999


def decimal(value: Number, digits: int = 3) -> str:
    """Rounded to `digits` significant digits, but never within the whole part."""
    x = float(value)
    text = f"{x:,.0f}" if 10**digits - 0.5 <= abs(x) < 1e15 else f"{x + 0.0:,.{digits}g}"
    if "e-" in text and abs(x) >= 1e-7:
        text = f"{float(text):.{digits + 7}f}".rstrip("0")
    return MINUS + text[1:] if text.startswith("-") else text


def fixed(value: Number, places: int = 2) -> str:
    """Rounded to a number of decimal places, with trailing zeros kept."""
    return f"{round(float(value), places) + 0.0:.{places}f}".replace("-", MINUS)


def percent(value: Number, places: int = 1) -> str:
    return fixed(100 * value, places) + "%"


def is_short_decimal(value: Number) -> bool:
    return not isinstance(value, float) and (value * 10**LONGEST_DECIMAL) % 1 == 0


def ratio(value: Number) -> str:
    """As a fraction in lowest terms, if it is exact and the terms are readable."""
    if isinstance(value, float) or Fraction(value).denominator > LARGEST_DENOMINATOR:
        return decimal(value, 4)
    return str(Fraction(value)).replace("-", MINUS)


def plain(value: Number) -> str:
    """A decimal where that is exact, and otherwise a fraction."""
    if not is_short_decimal(value):
        return ratio(value)
    return fixed(value, LONGEST_DECIMAL).rstrip("0").rstrip(".")


def grouped(value: Number) -> str:
    """`plain`, with commas from 10,000 up, as a box shows it."""
    text = plain(value)
    return text if "/" in text else re.sub(r"(?<![\d.])\d{5,}", lambda x: f"{int(x[0]):,}", text)


def both(value: Number, digits: int = 3) -> str:
    """`plain`, followed by the rounded decimal where it is a fraction: 1/9 ≈ 0.111."""
    text = plain(value)
    return f"{text} ≈ {decimal(value, digits)}" if "/" in text else text


def divided(top: int, bottom: int) -> str:
    """A division with its result, and no step twice: 6/9 = 2/3 ≈ 0.667, but 5/19 ≈ 0.263."""
    result = both(Fraction(top, bottom))
    return result if result.startswith(f"{top}/{bottom} ") else f"{top}/{bottom} = {result}"


def counted(n: int, one: str, many: str = "") -> str:
    """1 toss, 2 tosses."""
    return f"{n:,} {one if n == 1 else many or one + 's'}"


def listed(words: Iterable[object], last: str = "and") -> str:
    """a, b and c."""
    *rest, final = map(str, words)
    return f"{', '.join(rest)} {last} {final}" if rest else final


def shortened(name: Any, most: int = 60) -> str:
    """On one line, and cut in the middle: long names often differ only at their ends."""
    text = " ".join(str(name).split())
    tail = (most - 1) // 3
    return text if len(text) <= most else f"{text[: most - 1 - tail]}…{text[len(text) - tail :]}"


def show(value: Any) -> None:
    """Print a number, a dict, a dict of dicts, a Loss or a list of regions as a small table."""
    if isinstance(getattr(value, "table", None), dict):
        value = value.table
    if isinstance(value, Mapping) and all(isinstance(row, Mapping) for row in value.values()):
        columns = list(dict.fromkeys(name for row in value.values() for name in row))
        rows = [["", *columns]]
        rows += [[name, *(row.get(c, "") for c in columns)] for name, row in value.items()]
    elif isinstance(value, Mapping):
        rows = [[name, entry] for name, entry in value.items()]
    elif isinstance(value, list) and all(hasattr(region, "action") for region in value):
        rows = [[action, f"from {_cell(low)}", f"to {_cell(high)}"] for action, low, high in value]
    else:
        rows = [[value]]
    cells = [[_cell(entry) for entry in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("   ".join(map(str.ljust, row, widths)).rstrip())


def _cell(entry: Any) -> str:
    if isinstance(entry, Real) and not isinstance(entry, bool):
        return both(entry if isinstance(entry, int | Fraction) else float(entry), 4)
    if isinstance(entry, tuple | list):
        return ", ".join(map(_cell, entry))
    return str(entry)
