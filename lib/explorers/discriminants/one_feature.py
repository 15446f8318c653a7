"""Gaussians on one feature: fitting one, and the boundaries between two."""

import math
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from lib.decision import Loss
from lib.gaussians import Gaussian, GaussianClasses
from lib.numerals import fixed, plain
from lib.pictures.drawing import (
    Options,
    dots,
    level,
    line,
    lines,
    upright,
)
from lib.pictures.motifs import (
    class_curves,
    looks_of,
    over_strip,
    rule_in_words,
    strip,
)
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture, Row
from lib.pictures.style import FIRST, GREY, INK, PURPLE
from lib.widgets.controls import (
    Slider,
    steps,
)
from lib.widgets.explorer import Explorer

INCOMES = np.array([12, 24, 30, 36, 48])
LOWEST = -26  # the log-likelihood at the foot of the axis


def _log_likelihood(mean: Any, sd: Any) -> Any:
    """Of INCOMES. Either argument may be a column of values to try."""
    terms = -(((INCOMES - mean) / sd) ** 2) / 2 - np.log(sd * math.sqrt(2 * math.pi))
    return terms.sum(axis=-1)


class FitAGaussian(Explorer):
    """Five incomes, and how likely each Gaussian makes them."""

    mean = Slider("Mean μ", 40, steps(10, 50, 1))
    sd = Slider("Standard deviation σ", 20, steps(6, 25, 1))
    presets = {
        "A first guess": {},
        "Too narrow": {"mean": 30, "sd": 6},
        "The best fit": {"mean": 30, "sd": 12},
    }

    def layout(self, picture: Picture) -> None:
        up: Options = {"y": (LOWEST, -19), "yticks": [-26, -24, -22, -20], "stacked": 100}
        self.left, self.by_mean, self.by_sd = picture.row(
            Panel(
                x=(0, 70),
                y=(0, 0.07),
                xticks=INCOMES.tolist(),
                yticks=[0, 0.03, 0.06],
                xlabel="income",
                ylabel="density",
                share=3,
            ),
            Row(
                Panel(x=(10, 50), xticks=[10, 30, 50], xlabel="μ", ylabel="log-likelihood", **up),
                Panel(x=(6, 25), xticks=[10, 20], xlabel="σ", **up),
            ),
        )
        dots(self.left, INCOMES, 0 * INCOMES, FIRST.colour, 9)

    def draw(self) -> str:
        mean, sd, x = float(self.mean), float(self.sd), np.linspace(0, 70, 101)
        guess = Gaussian(mean, sd)
        line(self.left, x, guess.density(x), PURPLE)
        heights = zip(INCOMES, guess.density(INCOMES), strict=True)
        lines(self.left, [[(at, 0), (at, height)] for at, height in heights], FIRST.colour, 2.4)
        upright(self.left, mean, PURPLE, dashes=(4, 3))
        self.handle(self.left, x="mean")
        means, sds = np.linspace(10, 50, 41), np.linspace(6, 25, 58)
        line(self.by_mean, means, _log_likelihood(means[:, None], sd), GREY)
        line(self.by_sd, sds, _log_likelihood(mean, sds[:, None]), GREY)
        total = float(guess.log_density(INCOMES).sum())
        for axes, name in (self.by_mean, "mean"), (self.by_sd, "sd"):
            dots(
                axes, getattr(self, name), max(total, LOWEST), marker="v" if total < LOWEST else "o"
            )
            upright(axes, getattr(self, name), PURPLE, dashes=(4, 3))
            self.handle(axes, x=name)
        return (
            f"With μ = {plain(self.mean)} and σ = {plain(self.sd)}, the log-likelihood of the five "
            f"incomes is {fixed(total)}."
        )


class TwoWidths(Explorer):
    """Two Gaussians with their own standard deviations, and the difference of their log scores."""

    sd1 = Slider("σ₁, of class 1", 1, steps(0.8, 3, 0.1))
    sd2 = Slider("σ₂, of class 2", 2, steps(0.8, 3, 0.1))
    mean1 = Slider("μ₁, of class 1", 3, steps(0, 5, 0.1))
    presets = {
        "Class 1 is narrow": {},
        "Equal widths": {"sd1": 2},
        "Class 1 is wide": {"sd1": 3, "sd2": 1},
    }

    def layout(self, picture: Picture) -> None:
        frame = partial(over_strip, (-6, 10), "x", xticks=list(range(-6, 11, 2)), stacked=120)
        self.left, left_strip, self.right, right_strip = picture.row(
            frame(y=(0, 0.35), title="Prior × density"),
            frame(y=(-6, 6), yticks=[-4, 0, 4], title="The log-odds, g₁ − g₂", share=1.1),
        )
        level(self.right, 0)
        self.strips = (left_strip, right_strip)

    def givens(self) -> None:
        self.model = GaussianClasses(
            {"class 1": Fraction(1, 3), "class 2": Fraction(2, 3)},
            {"class 1": Gaussian(self.mean1, self.sd1), "class 2": Gaussian(0, self.sd2)},
        )
        class_curves(self.left, self.model)

    def draw(self) -> str:
        x, regions = np.linspace(-6, 10, 81), self.model.regions(Loss.zero_one(self.model.classes))
        g = self.model.log_joint(x)
        line(self.right, x, g[:, 0] - g[:, 1], INK, 2.6)
        for axes, under in zip((self.left, self.right), self.strips, strict=True):
            strip(under, regions, looks_of(self.model.classes))
            for region in regions[1:]:
                if -6 < region.low < 10:
                    upright(axes, region.low, dashes=(4, 3))
        shape = "a straight line" if self.sd1 == self.sd2 else "a parabola"
        return f"The log-odds are {shape}. The rule is: {rule_in_words(regions, 'x', fixed)}."
