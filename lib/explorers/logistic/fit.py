"""How well weights fit: the loss of one case, and the log-likelihood of all the tumours."""

import math

import numpy as np

from lib.classifiers import logistic
from lib.datasets.worked_step import WEIGHTS
from lib.explorers.logistic._shared import LOOKS, sigmoid_curve, sigmoid_panel, tumours
from lib.numerals import decimal, fixed, plain
from lib.pictures.drawing import CHANCE_TICKS, curve, dots, line, write
from lib.pictures.maps import decision_map, grid_of
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, INK, NEUTRAL, SECOND
from lib.support.arrays import Floats
from lib.widgets.controls import Menu, Slider, steps
from lib.widgets.explorer import Explorer

WEIGHT_STOPS = [*steps(-5, 5, 0.1), *steps(-0.2, 0.2, 0.01)]


class CaseLoss(Explorer):
    """The loss of one case against the model's p, for each label."""

    p = Slider("The model's p", 0.8, steps(0.01, 0.99, 0.01))
    label = Menu("Label y", "1", ["1", "0"])
    presets = {
        "Fairly sure, and right": {},
        "Not sure": {"p": 0.5},
        "Very sure, and wrong": {"p": 0.01},
        "Label 0": {"label": "0"},
    }

    def layout(self, picture: Picture) -> None:
        self.axes = Panel(
            y=(0, 5), xticks=CHANCE_TICKS, title="The loss of one case",
            xlabel="p, the model's probability of y = 1", stacked=190,
        )  # fmt: skip
        picture.row(self.axes)
        p = np.geomspace(0.005, 1, 80)
        curve(self.axes, p, -np.log(p), FIRST)
        curve(self.axes, 1 - p, -np.log(p), SECOND)
        write(self.axes, 0.06, 4.3, "y = 1: −ln p", FIRST.colour, ha="left", bold=True)
        write(self.axes, 0.93, 3.5, "y = 0: −ln(1 − p)", SECOND.colour, ha="right", bold=True)

    def draw(self) -> str:
        given = self.p if self.label == "1" else 1 - self.p
        dots(self.axes, self.p, -math.log(given), size=12)
        self.handle(self.axes, x="p")
        return (
            f"The model gave the true label a probability of {plain(given)}, "
            f"so the loss is {fixed(-math.log(given))}."
        )


def _tumour_dots(axes: Panel) -> None:
    X, y = tumours(2, 1, True)
    for label, (name, look) in enumerate(LOOKS.items()):
        fill, (x1, x2) = look.colour if label else "none", X[y == label, 1:].T
        dots(axes, x1, x2, fill, 3.5, look.marker, rim=look.colour, rim_width=0.7, zorder=2)
        write(axes, (-2.9, 4.2)[label], 4.4, name, look.colour, bold=True, backed=True)


def _odds_lines(axes: Panel, w: Floats) -> Floats:
    """Draw the lines where the odds are 9 to 1, and return the boundary's point nearest the origin."""
    length = np.hypot(w[1], w[2])
    uphill = w[1:] / length
    along = np.outer([-10, 10], [-uphill[1], uphill[0]])
    for g in (-np.log(9), np.log(9)):
        ends = uphill * (g - w[0]) / length + along
        line(axes, ends[:, 0], ends[:, 1], INK, 1.6, dashes=NEUTRAL.dashes, zorder=4.5)
    return np.asarray(uphill * -w[0] / length)


class WeightsByHand(Explorer):
    """Three weights, their boundary among the tumours, and the log-likelihood that they give."""

    REACH = 12
    w0 = Slider("w₀, the intercept", WEIGHTS[0], WEIGHT_STOPS)
    w1 = Slider("w₁, for radius", WEIGHTS[1], WEIGHT_STOPS)
    w2 = Slider("w₂, for texture", WEIGHTS[2], WEIGHT_STOPS)
    scale = Slider("Multiply all by", 1, [0, 0.5, *range(1, 10), *range(10, 201, 5)])
    presets = {
        "Small weights": {},
        "Times 50": {"scale": 50},
        "Times 100": {"scale": 100},
        "Best fit": {"w0": -0.71, "w1": 3.72, "w2": 0.94},
    }

    def layout(self, picture: Picture) -> None:
        self.map, self.curve = picture.row(
            Panel(
                x=(-3, 4.3), y=(-2.7, 5), title="Solid: p = 0.5. Dotted: 0.1 and 0.9", share=1.45,
                xlabel="radius, standardised", ylabel="texture, standardised", stacked=180,
            ),
            sigmoid_panel(self.REACH, "p, and each tumour's label"),
        )  # fmt: skip
        self.corners = grid_of(self.map, 2, 2)  # enough, as the score is linear
        _tumour_dots(self.map)
        sigmoid_curve(self.curve)
        write(self.curve, -self.REACH, 0.88, "malignant", FIRST.colour, ha="left", dx=5, bold=True)
        write(self.curve, self.REACH, 0.12, "benign", SECOND.colour, ha="right", bold=True)

    def draw(self) -> str:
        X, y = tumours(2, 1, True)
        w = float(self.scale) * np.array([self.w0, self.w1, self.w2], dtype=float)
        g, at_corners = X @ w, logistic.with_ones(self.corners) @ w
        decision_map(self.map, self.corners, np.stack([0 * at_corners, at_corners], -1), LOOKS)
        for label, look in enumerate(LOOKS.values()):
            scores = np.clip(g[y == label], -self.REACH, self.REACH)
            dots(self.curve, scores, label, look.colour, 6, look.marker, rim="none", alpha=0.3)
        x1, x2 = _odds_lines(self.map, w) if w[1:].any() else (np.inf, np.inf)
        if -3 < x1 < 4.3 and -2.7 < x2 < 5:  # a grip that slides the boundary
            w1, w2 = float(self.w1), float(self.w2)
            dots(self.map, x1, x2, size=12, zorder=5)
            self.free_handle("boundary", self.map, x1, x2, lambda a, b: {"w0": -w1 * a - w2 * b})
        weights = ", ".join(map(decimal, w))
        return (
            f"With w = ({weights}), {np.sum((g > 0) != y)} of {len(y)} tumours are classified wrongly, "
            f"and the log-likelihood is {fixed(logistic.log_likelihood(w, X, y), 1)}."
        )
