"""Two features that vary together: their covariance, and the contours of their Gaussian."""

from functools import partial
from typing import Any

import numpy as np

from lib.gaussians import Gaussian2D
from lib.numerals import decimal
from lib.pictures.drawing import (
    Options,
    boxes,
    dots,
    level,
    line,
    upright,
    write,
)
from lib.pictures.maps import CIRCLE
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, INK, PALE, PAPER, THIRD
from lib.support.checks import Number
from lib.widgets.controls import (
    Grid,
    Slider,
    steps,
)
from lib.widgets.explorer import Explorer

MEAN = (30, 20)
MARKED = {"A": (40, 25), "B": (40, 15)}


def _panels(picture: Picture, top: int = 40) -> list[Panel]:
    """The plane of the two features, and beside it an empty covariance matrix."""
    labels: Options = {"xlabel": "income x₁", "ylabel": "savings x₂", "stacked": 160}
    plane, matrix = picture.row(
        Panel(x=(0, 60), y=(0, top), equal=True, share=1.5, **labels),
        Panel(x=(-0.45, 2), y=(2.6, -0.6), bare=True, title="Covariance matrix", stacked=120),
    )
    for i, name in enumerate(("x₁", "x₂")):
        write(matrix, i + 0.5, -0.25, name, bold=True)
        write(matrix, -0.22, i + 0.5, name, bold=True)
    boxes(matrix, [(i, j, i + 1, j + 1) for i in (0, 1) for j in (0, 1)], PALE, PAPER, width=3)
    return [plane, matrix]


def _entries(matrix: Panel, first: Number, second: Number, covariance: Number) -> None:
    for i, row in enumerate([(first, covariance), (covariance, second)]):
        for j, entry in enumerate(row):
            write(matrix, j + 0.5, i + 0.5, decimal(entry, 4), size=15, bold=i != j)


class Covariance(Explorer):
    """Four applicants. Each one's product of deviations is the area of a rectangle."""

    points = Grid(
        "Applicant", [[16, 15], [28, 25], [32, 15], [44, 25]], ["1", "2", "3", "4"],
        ["income", "savings"], low=0, high=60,
    )  # fmt: skip
    presets = {
        "Rising together": {},
        "One rises, one falls": {"points": [[16, 25], [28, 15], [32, 25], [44, 15]]},
        "No pattern": {"points": [[20, 15], [20, 25], [40, 15], [40, 25]]},
    }

    def scene(self) -> int:
        """The top of the savings axis."""
        return 40 if all(savings <= 40 for _, savings in self.points) else 60

    def layout(self, picture: Picture) -> None:
        self.plane, self.matrix = _panels(picture, self.scene())

    def draw(self) -> str:
        points = np.array(self.points, dtype=float)
        mean, ((first, covariance), (_, second)) = points.mean(axis=0), np.cov(points.T, ddof=0)
        upright(self.plane, mean[0], dashes=(4, 3))
        level(self.plane, mean[1], dashes=(4, 3))
        for i, (x, y) in enumerate(points):
            product = (x - mean[0]) * (y - mean[1])
            look = THIRD if product >= 0 else FIRST
            below = y > self.scene() - 6 or 6 < y < mean[1]  # away from the mean, if there is room
            boxes(self.plane, [(*mean, x, y)], look.colour, alpha=0.25)
            label = f"+{decimal(product)}" if product > 0 else decimal(product)
            where: Options = {"dy": -14 if below else 14, "bold": True}
            write(self.plane, x, y, label, look.colour, dx=-8 if x < mean[0] else 8, **where)
            self.free_handle(f"applicant {i + 1}", self.plane, x, y, partial(self._moved, i))
        dots(self.plane, points[:, 0], points[:, 1])
        _entries(self.matrix, first, second, covariance)
        return f"The covariance is the average of the four products, which is {decimal(covariance, 4)}."

    def _moved(self, row: int, x: float, y: float) -> dict[str, Any]:
        points: list[Any] = list(self.points)
        points[row] = (round(x), min(round(y), self.scene()))
        return {"points": points}


class Ellipses(Explorer):
    """The contours of a Gaussian on two features, and two points equally far from its mean."""

    sd1 = Slider("σ₁, of income", 10, steps(2, 14, 0.5))
    sd2 = Slider("σ₂, of savings", 5, steps(2, 10, 0.5))
    correlation = Slider("Correlation ρ", 0, steps(-0.9, 0.9, 0.05))
    presets = {
        "No correlation": {},
        "Equal widths": {"sd1": 7, "sd2": 7},
        "Positive": {"correlation": 0.6},
        "Negative": {"correlation": -0.6},
    }

    def layout(self, picture: Picture) -> None:
        self.plane, self.matrix = _panels(picture)
        self.cases = np.random.default_rng(3).standard_normal((80, 2))
        dots(self.plane, *MEAN, INK, 10, "X", zorder=6)
        for name, (x, y) in MARKED.items():
            dots(self.plane, x, y, INK, 9, "D", zorder=6)
            write(self.plane, x, y, name, dx=13, bold=True, backed=True)

    def givens(self) -> None:
        _entries(self.matrix, self.sd1**2, self.sd2**2, self.correlation * self.sd1 * self.sd2)

    def draw(self) -> str:
        gaussian = Gaussian2D(MEAN, (self.sd1, self.sd2), self.correlation)
        cases = gaussian.from_standard(self.cases)
        dots(
            self.plane, cases[:, 0], cases[:, 1], FIRST.colour, 4, rim="none", alpha=0.5, clip=True
        )
        for distance in (1, 2):
            ring = gaussian.from_standard(distance * CIRCLE)
            line(self.plane, ring[:, 0], ring[:, 1], FIRST.colour, 2)
            x, y = ring[ring[:, 0].argmin()]
            write(self.plane, x, y, str(distance), FIRST.colour, bold=True, backed=True)
        a, b = 2 * (gaussian.log_density(MEAN) - gaussian.log_density(list(MARKED.values())))
        verdict = (
            "the same at A and B" if self.correlation == 0 else f"higher at {'A' if a < b else 'B'}"
        )
        return (
            f"The density is {verdict}. The squared distance d² is {decimal(a)} for A, and "
            f"{decimal(b)} for B."
        )
