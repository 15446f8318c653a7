"""Notebook 00: a first explorer to practise on, and pictures of logs, densities and slopes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lib.decision import Loss
from lib.numerals import decimal, fixed, plain
from lib.pictures.drawing import Options, beside, curve, dots, level, line, shade, spread, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, GREY, INK, PURPLE, SECOND, YOURS
from lib.widgets.controls import Chance, Cost, Menu, Slider, steps
from lib.widgets.explorer import Explorer

Formula = Callable[[Any], Any]


class Umbrella(Explorer):
    """Carrying an umbrella always costs 1. Leaving it costs more, but only if it rains."""

    rain = Chance("Chance of rain", 0.3)
    soaking = Cost("Cost of getting wet", 5, steps(0, 10, 0.5))
    presets = {
        "Cloudy": {},
        "Almost clear": {"rain": 0.1},
        "Job interview": {"rain": 0.15, "soaking": 10},
    }

    def layout(self, picture: Picture) -> None:
        self.axes = Panel(y=(0, 5.4), xlabel="chance of rain", ylabel="average cost", right=60)
        picture.row(self.axes)

    def givens(self) -> None:
        self.rule_handle(self.axes, "rain")

    def draw(self) -> str:
        loss = Loss({"take": {"rain": 1, "dry": 1}, "leave": {"rain": self.soaking, "dry": 0}})
        forecast = {"rain": self.rain, "dry": 1 - self.rain}
        risk = loss.risks(forecast)

        ends = spread([1, min(float(self.soaking), 5.2)], 0.5, 0.2, 5.2)
        exits = {"take": 1, "leave": 5.4 / max(float(self.soaking), 5.4)}
        for action, look, end in zip(loss.actions, (SECOND, FIRST), ends, strict=True):
            curve(self.axes, [0, 1], [loss.table[action][c] for c in ("dry", "rain")], look)
            where: Options = {"ha": "left", "dx": 8, "bold": True, "free": True}
            write(self.axes, exits[action], end, f"{action} it", look.colour, **where)
            dots(self.axes, self.rain, min(risk[action], 5.4), look.colour, marker=look.marker)

        best = loss.best(forecast)
        verdict = "It is a tie" if len(best) > 1 else f"So {best[0]} it"
        return (
            f"Taking the umbrella costs 1. Leaving it costs {plain(self.rain)} × "
            f"{plain(self.soaking)} = {plain(risk['leave'])} on average. {verdict}."
        )


class Logarithm(Explorer):
    """The natural logarithm, and the power of e that undoes it."""

    a = Slider("The number, a", 2, steps(0.05, 8, 0.05))
    presets = {"Two": {}, "Four": {"a": 4}, "One": {"a": 1}, "A half": {"a": 0.5}}

    def layout(self, picture: Picture) -> None:
        self.log, self.power = picture.row(
            Panel(x=(0, 8.2), y=(-3.2, 3), title="From a to its log", xlabel="a", ylabel="ln a"),
            Panel(x=(-3.2, 3), y=(0, 8.2), title="And back again", xlabel="b", ylabel="e to the power b"),
        )  # fmt: skip
        b = np.linspace(-3.2, np.log(8.2), 80)
        level(self.log, 0)
        line(self.log, np.exp(b), b, INK)
        line(self.power, b, np.exp(b), INK)

    def draw(self) -> str:
        a, b = float(self.a), float(np.log(float(self.a)))
        for axes, x, y in ((self.log, a, b), (self.power, b, a)):
            line(axes, [x, x, axes.x[0]], [axes.y[0], y, y], PURPLE, 1.2, dashes=(4, 2))
            dots(axes, x, y)
        beside(self.log, a, max(b - 0.55, -2.8), fixed(b, 3))
        beside(self.power, b, min(a + 0.6, 7.7), plain(self.a), side=-1)
        self.handle(self.log, x="a")
        return (
            f"To three decimal places, ln {plain(self.a)} is {fixed(b, 3)}. Raising e to this log "
            f"gives {plain(self.a)} again."
        )


class DensityArea(Explorer):
    """A wait that is spread evenly up to some length, and the probability of a range."""

    longest = Slider("Longest wait, in hours", 2, steps(0.4, 2, 0.1))
    limit = Slider("Shade up to", 0.5, steps(0, 2, 0.05))
    presets = {"Every two hours": {}, "Every half hour": {"longest": 0.5, "limit": 0.25}}

    def layout(self, picture: Picture) -> None:
        labels: Options = {"xlabel": "x, the wait in hours", "ylabel": "density, f(x)"}
        (self.axes,) = picture.row(Panel(x=(0, 2.1), y=(0, 3), stacked=160, **labels))

    def givens(self) -> None:
        self.rule_handle(self.axes, "limit")

    def draw(self) -> str:
        height, width = 1 / self.longest, min(self.limit, self.longest)
        shade(self.axes, [0, width], [height, height], YOURS.tint)
        line(self.axes, [0, self.longest, self.longest], [height, height, 0], INK, 2.6)
        beside(self.axes, self.limit, height + 0.25, f"area {plain(width * height)}")
        return (
            f"The density has height {plain(height)}. The probability that x is under "
            f"{plain(self.limit)} is the shaded area, {plain(width)} × {plain(height)} = "
            f"{plain(width * height)}."
        )


class Slope(Explorer):
    """A curve, and the straight line that touches it at one point."""

    # Each curve has its slope, and the ends of its axis.
    CURVES: dict[str, tuple[Formula, Formula, tuple[float, float]]] = {
        "w²": (np.square, lambda w: 2 * w, (-1, 9)),
        "ln w": (np.log, lambda w: 1 / w, (-2.5, 2)),
        "e to the power w": (np.exp, np.exp, (0, 20)),
        "4w − w²": (lambda w: 4 * w - w * w, lambda w: 4 - 2 * w, (0, 6)),
    }
    formula = Menu("Curve", "w²", list(CURVES))
    w = Slider("w", 1, steps(0.1, 2.9, 0.1))
    presets = {
        "A square": {},
        "A logarithm": {"formula": "ln w"},
        "A power of e": {"formula": "e to the power w"},
        "A peak": {"formula": "4w − w²"},
    }

    def scene(self) -> str:
        return self.formula

    def layout(self, picture: Picture) -> None:
        height, _, ends = self.CURVES[self.formula]
        self.axes = Panel(x=(0, 3), y=ends, xlabel="w", ylabel=self.formula, stacked=180)
        picture.row(self.axes)
        w = np.linspace(0.02, 3, 100)
        level(self.axes, 0, GREY)
        line(self.axes, w, height(w), INK, 2.6)

    def draw(self) -> str:
        height, slope_at, (low, high) = self.CURVES[self.formula]
        w = float(self.w)
        y, slope = float(height(w)), float(slope_at(w))
        line(self.axes, [w - 1, w + 1], [y - slope, y + slope], PURPLE, 2, dashes=(4, 2))
        dots(self.axes, w, y)
        label = f"slope {decimal(slope)}"
        beside(self.axes, w, min(y + 0.1 * (high - low), 0.95 * high), label, side=-1)
        self.handle(self.axes, x="w")
        way = "rises" if slope > 0 else "falls" if slope < 0 else "is flat"
        return (
            f"At w = {plain(self.w)}, the curve has height {decimal(y)} and slope {decimal(slope)}, "
            f"so it {way} there."
        )
