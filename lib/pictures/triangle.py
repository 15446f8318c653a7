"""Every posterior over three classes, as a point of a triangle."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from lib.decision import Loss
from lib.pictures.drawing import dots, fitted, polygons, write
from lib.pictures.panel import Panel
from lib.pictures.style import INK, Look
from lib.simplex import share_of_triangle, triangle_regions
from lib.support.checks import Number

CORNERS = np.array([(0, 0), (1, 0), (0.5, 0.866)])


def triangle_panel() -> Panel:
    return Panel(x=(-0.1, 1.1), y=(-0.12, 0.98), bare=True, equal=True, share=1.2, stacked=240)


@lru_cache(maxsize=16)
def _regions(loss: Loss, _classes: tuple[Any, ...]) -> list[tuple[Any, Any, Number]]:
    """Each action with its outline and share of the area. Equal losses may list classes differently."""
    regions = triangle_regions(loss).items()
    return [(a, np.array(x, dtype=float) @ CORNERS, share_of_triangle(x)) for a, x in regions]


def triangle(
    axes: Panel,
    loss: Loss,
    case: Sequence[Number],
    looks: Mapping[Any, Look],
    names: Mapping[Any, str],
) -> tuple[Any, dict[Any, Number]]:
    """Draw the regions and a case. Returns the case's place, and each region's share of the area."""
    for (x, y), c in zip(CORNERS, loss.classes, strict=True):
        colour, name = looks[c].colour if c in looks else INK, fitted(axes, c, 0.8 if y else 0.36)
        write(axes, x, y, f"surely {name}", colour, dy=13 if y else -13, bold=True)
    point, regions = np.array(case, dtype=float) @ CORNERS, _regions(loss, loss.classes)
    shares = {action: share for action, _, share in regions}
    for action, shape, _ in regions:
        polygons(axes, [shape], looks[action].tint, INK)
        x, y = shape.mean(axis=0)
        if abs(x - point[0]) < 0.16 and abs(y - point[1]) < 0.06:  # make way for the dot
            y = point[1] + math.copysign(0.06, y - point[1])
        if shares[action] > 0.04:
            write(
                axes,
                x,
                y,
                fitted(axes, names[action], 0.1 + 0.7 * math.sqrt(shares[action]), bold=False),
            )
    dots(axes, point[0], point[1], size=13, zorder=6)
    return point, shares


def case_at(x: float, y: float) -> tuple[Fraction, Fraction, Fraction]:
    """The nearest posterior in hundredths."""
    third = min(max(y / CORNERS[2, 1], 0), 1)
    second = min(max(x - third / 2, 0), 1 - third)
    a = round(100 * (1 - second - third))
    b = min(round(100 * second), 100 - a)
    return Fraction(a, 100), Fraction(b, 100), Fraction(100 - a - b, 100)
