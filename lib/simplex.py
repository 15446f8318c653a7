"""Decision regions for three classes, as exact polygons in the triangle of all posteriors."""

from fractions import Fraction
from typing import Any, TypeAlias

from lib.decision import Loss
from lib.support.checks import Number

Point: TypeAlias = tuple[Number, ...]


def triangle_regions(loss: Loss) -> dict[Any, list[Point]]:
    """Action -> the corners of the region where it is best, for regions that have an area."""
    if len(loss.classes) != 3:
        raise ValueError(f"The triangle needs three classes, not {list(loss.classes)}.")
    rows = {action: tuple(row.values()) for action, row in loss.table.items()}
    regions = {}
    for position, (action, row) in enumerate(rows.items()):
        if row in list(rows.values())[:position]:
            continue  # an earlier action has the same losses, and wins the tie
        corners: list[Point] = [tuple(Fraction(i == k) for k in range(3)) for i in range(3)]
        for rival in rows.values():
            corners = _clip(
                corners, [ours - theirs for ours, theirs in zip(row, rival, strict=True)]
            )
        if share_of_triangle(corners) > 0:
            regions[action] = corners
    return regions


def share_of_triangle(corners: list[Point]) -> Number:
    """A polygon's area as a share of the whole triangle's, by the shoelace formula."""
    return sum((a[0] * b[1] - a[1] * b[0] for a, b in _edges(corners)), Fraction(0))


def _edges(corners: list[Point]) -> list[tuple[Point, Point]]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def _clip(corners: list[Point], extra_loss: list[Number]) -> list[Point]:
    """The part of a polygon where the expected extra loss is 0 or less."""
    kept = []
    for a, b in _edges(corners):
        at_a, at_b = (sum(x * p for x, p in zip(extra_loss, end, strict=True)) for end in (a, b))
        if at_a <= 0:
            kept.append(a)
        if at_a * at_b < 0:
            along = at_a / (at_a - at_b)
            kept.append(tuple(p + along * (q - p) for p, q in zip(a, b, strict=True)))
    return kept
