"""The tumours, and the sigmoid against the score."""

from functools import cache

import numpy as np

from lib import datasets
from lib.classifiers import logistic
from lib.pictures.drawing import CHANCE_TICKS, Options, level, line, upright, write
from lib.pictures.panel import Panel
from lib.pictures.style import FAINT, FIRST, GREY, PURPLE, SECOND
from lib.softmax import sigmoid
from lib.support.arrays import Floats

LOOKS = {"benign": SECOND, "malignant": FIRST}  # in the order of their labels, 0 and 1


@cache
def tumours(columns: int, every: int, standardised: bool) -> tuple[Floats, Floats]:
    """X, with x0 = 1 and then radius or radius and texture, and y, with 1 for malignant."""
    table = {name: column[::every] for name, column in datasets.columns("tumours").items()}
    x = np.column_stack([table["mean radius"], table["mean texture"]][:columns])
    x = (x - x.mean(axis=0)) / x.std(axis=0) if standardised else x
    return logistic.with_ones(x), np.where(table["diagnosis"] == "malignant", 1.0, 0.0)


def sigmoid_panel(reach: int, title: str) -> Panel:
    ticks: Options = {"xticks": [-reach, 0, reach], "yticks": CHANCE_TICKS}
    return Panel(x=(-reach, reach), y=(-0.08, 1.08), title=title, xlabel="score g", **ticks)


def sigmoid_curve(axes: Panel) -> None:
    g = np.linspace(*axes.x, 120)
    upright(axes, 0, FAINT)
    line(axes, g, sigmoid(g))


def label_level(axes: Panel, y: float) -> None:
    """On a `sigmoid_panel`: the height that p should reach."""
    level(axes, y, GREY, 1.4, dashes=SECOND.dashes)
    x, side = (0.95 * axes.x[0], "left") if y else (axes.x[1], "right")
    write(axes, x, abs(y - 0.08), f"y = {y:.0f}", GREY, ha=side, bold=True)


def residual(axes: Panel, g: float, p: float, y: float) -> None:
    line(axes, [g, g], [p, y], PURPLE, 2.4)
