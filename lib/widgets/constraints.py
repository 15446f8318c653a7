"""Ways to keep two sliders consistent, for `Explorer.settle`. The one that moved pushes the other."""

from collections.abc import Mapping
from typing import Any

from lib.numerals import plain


def share_one(values: Mapping[str, Any], changed: set[str], a: str, b: str) -> dict[str, Any]:
    """Two probabilities whose sum is at most 1."""
    total = values[a] + values[b]
    if total <= 1:
        return {}
    if {a, b} <= changed:
        raise ValueError(f"{a} and {b} add up to {plain(total)}, and must add up to 1 or less.")
    return {b: 1 - values[a]} if a in changed else {a: 1 - values[b]}


def in_order(values: Mapping[str, Any], changed: set[str], low: str, high: str) -> dict[str, Any]:
    """Two numbers, of which the first is at most the second."""
    if values[low] <= values[high]:
        return {}
    if {low, high} <= changed:
        raise ValueError(
            f"{low} is {plain(values[low])}, above {high}, which is {plain(values[high])}."
        )
    return {high: values[low]} if low in changed else {low: values[high]}
