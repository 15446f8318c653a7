"""Notebook 13: naive Bayes against logistic regression."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lib.classifiers.curves import RealCases, TwoClouds
from lib.classifiers.naive import linear_weights
from lib.decision import Region, two_class_loss
from lib.explorers._races import PENALTIES, SIZES, RaceExplorer, real_cases, runners
from lib.gaussians import Gaussian, GaussianClasses
from lib.numerals import MINUS, decimal, fixed
from lib.pictures.drawing import CHANCE_TICKS, Options, curve, dots, level, line
from lib.pictures.motifs import class_curves, looks_of, over_strip, rule_in_words, strip
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FAINT, FIRST, GREY, INK
from lib.widgets.controls import Menu, Slider, Switch, WholeSlider, steps
from lib.widgets.explorer import Explorer

TWO = ("class 1", "class 2")


def _in_words(model: GaussianClasses, regions: list[Region], shared: bool) -> str:
    first, second = model.bells.values()
    words = rule_in_words(regions, "x", fixed)
    if first.sd != second.sd:
        return f"The variances differ, so g(x) is a parabola, and not a straight line: {words}."
    means = np.array([[first.mean], [second.mean]], dtype=float)
    priors = np.array(list(model.prior.values()))
    rows = linear_weights(priors, means, np.array([first.sd**2]))
    w0, w1 = (rows[0] - rows[1]).round(9)
    if w1 == 0:
        return "The means are equal, so w₁ = 0: x tells us nothing, and the posterior is the prior."
    g = f"g(x) = {decimal(w0, 4)} {'+' if w1 > 0 else MINUS} {decimal(abs(w1), 4)}x"
    if not shared:
        return f"The variances may differ now, but while they are equal, {g}: {words}."
    return f"The log-odds are a straight line, {g}, so the posterior is a sigmoid: {words}."


class GaussiansToSigmoid(Explorer):
    """Two Gaussians, their log-odds, and the posterior that follows."""

    SPAN = (-5, 7)
    mean1 = Slider("Mean of class 1", 2, steps(-2, 4, 0.1))
    mean2 = Slider("Mean of class 2", 0, steps(-2, 4, 0.1))
    sd1 = Slider("σ of class 1", 1, steps(0.8, 3, 0.1))
    sd2 = Slider("σ of class 2", 1, steps(0.8, 3, 0.1))
    prior = Slider("Prior of class 1", 0.5, steps(0.01, 0.99, 0.01))
    shared = Switch("Shared variance", True)
    presets = {
        "Equal priors": {},
        "Rare class 1": {"prior": 0.2},
        "Wide Gaussians": {"sd1": 2, "sd2": 2},
        "Unequal variances": {"sd1": 2, "shared": False},
    }

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        moved, other = ("sd2", "sd1") if changed & {"sd1", "sd2"} == {"sd2"} else ("sd1", "sd2")
        return {other: values[moved]} if values["shared"] else {}

    def layout(self, picture: Picture) -> None:
        along: Options = {"x": self.SPAN, "xlabel": "x", "xticks": [-4, -2, 0, 2, 4, 6]}
        self.left, self.strip, self.middle, self.right = picture.row(
            over_strip(y=(0, 0.42), title="Prior × density", share=1.3, stacked=105, **along),
            Panel(
                y=(-9, 9), yticks=[-8, -4, 0, 4, 8], title="Log-odds g(x)", share=1.25, stacked=120,
                **along,
            ),
            Panel(
                y=(-0.03, 1.03), yticks=CHANCE_TICKS, title="P(class 1 | x)", stacked=90, **along
            ),
        )  # fmt: skip
        level(self.middle, 0, FAINT, 1.5)
        level(self.right, 0.5, FAINT, 1.5)

    def givens(self) -> None:
        pair = {TWO[0]: Gaussian(self.mean1, self.sd1), TWO[1]: Gaussian(self.mean2, self.sd2)}
        self.model = GaussianClasses({TWO[0]: self.prior, TWO[1]: 1 - self.prior}, pair)
        class_curves(self.left, self.model)

    def draw(self) -> str:
        model = self.model
        regions = model.regions(two_class_loss(1, 1))
        strip(self.strip, regions, looks_of(TWO))
        for name, (c, gaussian) in zip(("mean1", "mean2"), model.bells.items(), strict=True):
            dots(self.left, gaussian.mean, 0, marker=looks_of(TWO)[c].marker)
            self.handle(self.left, x=name)

        x = np.linspace(*self.SPAN, 161)
        line(self.middle, x, model.log_joint(x) @ [1, -1], INK)
        curve(self.right, x, model.posteriors(x)[:, 0], FIRST)
        cuts = [r.low for r in regions[1:] if self.SPAN[0] <= r.low <= self.SPAN[1]]
        for axes, height in ((self.middle, 0), (self.right, 0.5)):
            dots(axes, cuts, height, GREY)
        return _in_words(model, regions, self.shared)


class Race(RaceExplorer):
    """Learning curves on simulated cases, where the least possible error is known."""

    d = WholeSlider("Features d", 30, [2, 5, 10, 15, 20, 30, 40])
    correlation = Slider("Correlation of five features", 0.5, steps(0, 0.9, 0.1))
    penalty = Slider("Penalty γ", 0.01, PENALTIES)
    presets = {
        "The curves cross": {},
        "Independent": {"correlation": 0},
        "Few features": {"d": 5, "correlation": 0},
        "Strong penalty": {"penalty": 100},
    }

    def models(self) -> dict[str, Any]:
        return runners(self.penalty)

    def source(self) -> TwoClouds:
        return TwoClouds(self.d, correlation=float(self.correlation))

    def bayes_error(self) -> float:
        return self.source().bayes_error

    def scene(self) -> tuple[float, float]:
        return 0.3 if self.d >= 30 else 0.5, 0.1


class RealRace(RaceExplorer):
    """Learning curves on real cases."""

    data = Menu("Data", "spam", ["spam", "tumours", "penguin sex"])
    penalty = Slider("Penalty γ", 0.01, PENALTIES)
    shared = Switch("Shared variance", True)
    presets = {
        "Spam": {},
        "Tumours": {"data": "tumours"},
        "Penguin sex": {"data": "penguin sex"},
        "Spam, a variance per class": {"shared": False},
    }

    def models(self) -> dict[str, Any]:
        return runners(self.penalty, self.shared)

    def source(self) -> RealCases:
        return real_cases(self.data)

    def sizes(self, values: Mapping[str, Any]) -> Sequence[int]:
        """The smaller sets stop early, to leave cases to test on."""
        return SIZES if values["data"] == "spam" else [n for n in SIZES if n <= 250]

    def scene(self) -> tuple[float, float]:
        if self.data == "tumours" and self.penalty <= 10:
            return 0.2, 0.1
        usual = self.data == "spam" and self.shared and self.penalty <= 10
        return (0.3, 0.1) if usual else (0.5, 0.24)
