"""Ways to keep sliders consistent, for `Explorer.settle`. The one that moved pushes the other."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from lib.numerals import apart, plain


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
        larger, smaller = apart([values[low], values[high]], plain)
        raise ValueError(f"{low} is {larger}, above {high}, which is {smaller}.")
    return {high: values[low]} if low in changed else {low: values[high]}


def sum_to_one(
    values: Mapping[str, Any], changed: set[str], names: Sequence[str]
) -> dict[str, Any]:
    """Probabilities that add up to 1. Those that did not move share the rest, in their old proportions."""
    free = {name: values[name] for name in names if name not in changed}
    rest, before = 1 - sum(values[name] for name in names if name in changed), sum(free.values())
    if rest < 0 or (rest and not free):
        raise ValueError(
            f"The posteriors given add up to {plain(1 - rest)}, and all must add up to 1."
        )
    if rest == before:
        return free
    if len(set(free.values())) == 1:
        return dict.fromkeys(free, rest / Fraction(len(free)))
    shares = {name: _readable(rest * p / before) for name, p in free.items()}
    shares[max(free, key=free.__getitem__)] += rest - sum(shares.values())
    return shares


def in_turn(values: Mapping[str, Any], changed: set[str], names: Sequence[str]) -> set[str]:
    """`changed`, and those before it if later ones can make room, so that all can be typed in turn."""
    last = max((i for i, name in enumerate(names) if name in changed), default=-1)
    has_room = last + 1 < len(names) and sum(values[name] for name in names[: last + 1]) <= 1
    return changed | set(names[: last + 1]) if has_room else changed


def _readable(p: Fraction) -> Fraction:
    """Cut to three decimal places, or to its first digit if that comes later."""
    scale = 1000
    while 0 < scale * p < 1:
        scale *= 10
    return Fraction(int(scale * p), scale)
