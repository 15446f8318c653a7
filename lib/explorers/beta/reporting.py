"""What to report from a posterior: an interval, a probability, or one number."""

import math
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from lib.beta import Beta
from lib.explorers.beta._curves import (
    POSTERIOR,
    density_panel,
    fill,
    parameter,
    plot,
    seen,
    top_for,
)
from lib.explorers.coin import christened
from lib.numerals import apart, chance, counted, decimal, fixed, percent, plain
from lib.pictures.drawing import beside, dots, line, rule, upright, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import INK, PURPLE, YOURS
from lib.support.checks import Number
from lib.widgets.controls import Cost, Menu, Slider, Threshold, WholeSlider, exact, steps
from lib.widgets.explorer import Explorer, NoAnswer


def _from_to(low: float, high: float, places: int) -> str:
    return " to ".join(apart([low, high], lambda end: chance(end, places)))


def mark_interval(axes: Panel, belief: Beta, low: float, high: float, places: int) -> None:
    """The curve, filled between two ends that are written beside it."""
    fill(axes, belief, low, high)
    plot(axes, belief)
    height, words = 0.88 * axes.y[1], _from_to(low, high, places)
    for end in (low, high):
        line(axes, end, [0, height], POSTERIOR.colour, 1)
    line(axes, [low, high], height, POSTERIOR.colour, 1)
    write(axes, (low + high) / 2, height, words, POSTERIOR.colour, va="bottom", dy=2, bold=True)


def area_in_words(area: float, at: float) -> str:
    """Never rounded to a certainty."""
    if 0 < at < 1 and not 0.001 <= area <= 0.999:
        return "over 0.999" if area > 0.5 else "under 0.001"
    return fixed(area, 3)


class AreaAbove(Explorer):
    """The probability that p is above a threshold, from a uniform prior."""

    heads = seen("Heads seen", 1)
    tails = seen("Tails seen", 0)
    threshold = Threshold("Threshold", 0.5)
    presets = {
        "One head": {},
        "7 of 10": {"heads": 7, "tails": 3},
        "70 of 100": {"heads": 70, "tails": 30},
    }

    def scene(self) -> float:
        return top_for(Beta(1, 1).after(self.heads, self.tails))

    def layout(self, picture: Picture) -> None:
        (self.axes,) = picture.row(density_panel(self.scene()))

    def givens(self) -> None:
        self.rule_handle(self.axes, "threshold")

    def draw(self) -> str:
        belief, at = Beta(1, 1).after(self.heads, self.tails), float(self.threshold)
        left, right = (area_in_words(float(x), at) for x in (belief.below(at), belief.above(at)))
        fill(self.axes, belief, at, 1, YOURS.tint)
        plot(self.axes, belief)
        beside(self.axes, at, 0.88 * self.axes.y[1], f"shaded: {right}")
        return (
            f"Under {belief}, P(p > {plain(self.threshold)}) is the shaded area, {right}. The area "
            f"to the left is {left}."
        )


class CredibleInterval(Explorer):
    """The central interval of the posterior, from a uniform prior."""

    heads = seen("Heads seen", 7)
    tails = seen("Tails seen", 3)
    inside = Slider("Probability in the interval", 0.95, steps(0.5, 0.99, 0.01))
    presets = {
        "7 of 10": {},
        "70 of 100": {"heads": 70, "tails": 30},
        "700 of 1,000": {"heads": 700, "tails": 300},
    }

    def scene(self) -> float:
        return top_for(Beta(1, 1).after(self.heads, self.tails))

    def layout(self, picture: Picture) -> None:
        (self.axes,) = picture.row(density_panel(self.scene()))

    def draw(self) -> str:
        belief = Beta(1, 1).after(self.heads, self.tails)
        low, high = belief.interval(self.inside)
        mark_interval(self.axes, belief, low, high, 3)
        return (
            f"Under {belief}, the central {plain(100 * self.inside)}% credible interval is "
            f"{_from_to(low, high, 3)}. Its width is {decimal(high - low, 2)}."
        )


class LondonPosterior(Explorer):
    """The posterior for the chance of a boy, as the years of christenings are added."""

    year = WholeSlider("Use the years up to", 1629, range(1629, 1711), time=True)
    presets = {"One year": {}, "Ten years": {"year": 1638}, "All 82 years": {"year": 1710}}

    def belief(self) -> Beta:
        return Beta(1, 1).after(*christened(self.year))

    def scene(self) -> float:
        return top_for(self.belief())

    def layout(self, picture: Picture) -> None:
        label = "p, the chance of a boy"
        (self.axes,) = picture.row(density_panel(self.scene(), x=(0.495, 0.545), xlabel=label))
        upright(self.axes, 0.5, INK)
        beside(self.axes, 0.5, 0.5 * self.scene(), "fair", INK)

    def draw(self) -> str:
        (boys, girls), belief = christened(self.year), self.belief()
        low, high = belief.interval()
        mark_interval(self.axes, belief, low, high, 4)
        return (
            f"Up to {self.year}, London christened {counted(boys, 'boy')} and "
            f"{counted(girls, 'girl')}. The central 95% credible interval for p is "
            f"{_from_to(low, high, 4)}."
        )


class BestEstimate(Explorer):
    """An estimate to drag along the posterior, and its expected loss."""

    estimate = Threshold("Your estimate", 0.5)
    loss = Menu("Loss", "squared", ["squared", "absolute", "asymmetric"])
    too_low = Cost("Cost if too low", 3)
    too_high = Cost("Cost if too high", 1)
    a = parameter("Posterior a", 8)
    b = parameter("Posterior b", 4)
    presets = {
        "Squared": {},
        "Absolute": {"loss": "absolute"},
        "Too low costs 3": {"loss": "asymmetric"},
        "A skewed posterior": {"a": 1, "b": 4},
    }

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        """To change a cost is to ask for the loss that uses it."""
        asked = changed & {"too_low", "too_high"} and "loss" not in changed
        return {"loss": "asymmetric"} if asked else {}

    def costs(self) -> tuple[float, float]:
        return (float(self.too_low), float(self.too_high)) if self.loss == "asymmetric" else (1, 1)

    def expected(self, belief: Beta, at: float) -> float:
        squared = self.loss == "squared"
        return float(
            belief.squared_loss(at) if squared else belief.absolute_loss(at, *self.costs())
        )

    def scene(self) -> Hashable:
        return self.a, self.b, self.loss, self.costs()

    def layout(self, picture: Picture) -> None:
        self.belief = belief = Beta(float(self.a), float(self.b))
        self.best = belief.mean if self.loss == "squared" else None
        if self.best is None and any(self.costs()):
            self.best = belief.best_estimate(*self.costs())
        grid = sorted([*np.linspace(0, 1, 25).tolist(), float(self.best or 0)])
        losses = [self.expected(belief, at) for at in grid]
        self.loss_curve = grid, losses
        self.density, self.risk = picture.row(
            density_panel(top_for(belief), title="Posterior", stacked=110),
            Panel(
                y=(0, 1.15 * max(losses) or 1), title="Expected loss", xlabel="your estimate",
                share=1.1, stacked=125,
            ),
        )  # fmt: skip
        plot(self.density, belief)

    def _estimate_at(self, x: float, _: float) -> dict[str, Number]:
        """The diamond draws the line in, as it may lie between stops."""
        if self.best is None or abs(x - self.best) > 0.012:
            return {"estimate": x}
        stop = type(self).estimate.nearest(self.best)
        return {"estimate": stop if math.isclose(stop, self.best) else exact(fixed(self.best, 3))}

    def draw(self) -> str:
        belief, at = self.belief, float(self.estimate)
        left, yours = belief.below(at), self.expected(belief, at)
        fill(self.density, belief, 0, at, YOURS.tint)
        beside(self.density, at, 0.88 * self.density.y[1], f"area {chance(left, 2)}", side=-1)
        line(self.risk, *self.loss_curve, INK)
        for axes in (self.density, self.risk):
            rule(axes, at)
            self.free_handle("estimate", axes, at, None, self._estimate_at)
        dots(self.risk, at, yours, PURPLE)
        if self.best is None:
            raise NoAnswer("With both costs 0, every estimate has an expected loss of 0.")
        least = self.expected(belief, float(self.best))
        dots(self.risk, self.best, least, INK, 9, "D", zorder=3)
        return (
            f"Your estimate, {plain(self.estimate)}, has {percent(left)} of the area to its left. Its "
            f"expected {self.loss} loss is {decimal(yours)}. The best estimate, at the diamond, is "
            f"{chance(self.best, 3)}, with an expected loss of {decimal(least)}."
        )
