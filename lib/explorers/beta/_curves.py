"""What the explorers of notebook 17 share: a panel for densities, and a Beta curve on it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lib.beta import Beta
from lib.pictures.drawing import line, shade, text_width, write
from lib.pictures.panel import Panel
from lib.pictures.style import GREY, INK, THIRD, Look
from lib.support.arrays import Floats
from lib.widgets.controls import Slider, WholeSlider

PRIOR, LIKELIHOOD = Look(GREY, (1, 1.5), "D"), Look(INK, (4, 1.5), "s")
POSTERIOR = Look(THIRD.colour, (), "o")
COUNTS = [*range(21), *range(25, 101, 5), 150, *range(200, 1001, 100)]
EDGE = 1e-6  # a curve stops this short of 0 and 1, where it may be infinite


def parameter(label: str, default: int) -> Slider:
    return Slider(label, default, [0.5, *COUNTS[1:]], limits=(0.01, 10**6))


def seen(label: str, default: int) -> WholeSlider:
    return WholeSlider(label, default, COUNTS, limits=(0, 10**6))


def top_for(*beliefs: Beta) -> float:
    """The top of the density axis. It moves in a few large steps, so that growth can be seen."""
    peak = max(
        x.density(float(x.mode if min(x.a, x.b) >= 1 and x.a + x.b > 2 else x.mean))
        for x in beliefs
    )
    top = 4.5
    while top < 1.25 * peak:
        top *= 3
    return top


def density_panel(top: float, **options: Any) -> Panel:
    labels = {"xlabel": "p, the chance of heads", "ylabel": "density", "stacked": 160}
    return Panel(y=(0, top), **{**labels, **options})


def outline(belief: Beta, low: float = 0, high: float = 1) -> tuple[Floats, Floats]:
    """Points on the curve, closest together at the ends and around the mean."""
    near = float(belief.mean) + float(belief.variance) ** 0.5 * np.linspace(-5, 5, 81)
    across = low + (high - low) * np.sin(np.linspace(0, np.pi / 2, 81)) ** 2
    p = np.unique(np.r_[across, near].clip(low, high).clip(EDGE, 1 - EDGE))
    return p, belief.density(p)


def plot(axes: Panel, belief: Beta, look: Look = POSTERIOR, zorder: float = 2) -> None:
    """An arrow marks an end where the curve rises without limit."""
    line(axes, *outline(belief), look.colour, 2.6, dashes=look.dashes, zorder=zorder)
    for end, size in ((0, belief.a), (1, belief.b)):
        if size < 1:
            write(axes, end, 0.7 * axes.y[1], "↑", look.colour, dx=14 - 28 * end, bold=True)


def fill(axes: Panel, belief: Beta, low: float, high: float, colour: str = POSTERIOR.tint) -> None:
    shade(axes, *outline(belief, low, high), colour)


def key(axes: Panel, looks: Mapping[str, Look]) -> None:
    """Name the curves in a row above the panel: they cross and move too much to carry labels."""
    x, y, space = 0.0, axes.value_at(0, axes.box.top - 11)[1], text_width(axes, " ")
    for name, look in looks.items():
        line(axes, [x, x + 4 * space], y, look.colour, 2.2, dashes=look.dashes, clip=False)
        write(axes, x + 5 * space, y, name, look.colour, ha="left", free=True)
        x += 7 * space + text_width(axes, name)
