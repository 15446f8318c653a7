"""Choosing a point on the clinic's ROC curve, from the costs and the prior."""

import math
from collections.abc import Hashable

import numpy as np

from lib.datasets.examples import CANCER, ERROR_COSTS, HEALTHY, clinic
from lib.explorers.roc._common import GRID, PRIORS, SPAN, STOPS, along, clinic_curve, rates, square
from lib.explorers.roc._slider import ScoreSlider
from lib.numerals import amount, chance, decimal, fixed, plain
from lib.pictures.drawing import beside, curve, dots, line, upright, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, GREY, INK, PURPLE, SECOND
from lib.support.checks import Number
from lib.widgets.controls import Chance, Cost, Slider, steps
from lib.widgets.explorer import Explorer, NoAnswer

DENSITIES = clinic().bells


def mean_loss(threshold: Number, prior: Number, false_alarm: Number, miss: Number) -> float:
    false_rate, true_rate = rates(threshold)
    return prior * miss * (1 - true_rate) + (1 - prior) * false_alarm * false_rate


def best_threshold(prior: Number, false_alarm: Number, miss: Number) -> float:
    """Where the likelihood ratio, exp(2x - 2), reaches the ratio of the weighted costs."""
    negative, positive = (1 - prior) * false_alarm, prior * miss
    if not (negative and positive):
        return math.inf if negative else -math.inf
    return 1 + math.log(negative / positive) / 2


def axis_top(value: Number) -> float:
    """A round number above the value, so that an axis holds still through small changes."""
    unit = 10.0 ** math.floor(math.log10(value or 1))
    return next(k * unit for k in (1.5, 2, 3, 5, 7, 10) if k * unit > value)


def slanted(
    axes: Panel,
    point: tuple[float, float],
    rise: Number,
    run: Number,
    colour: str,
    dashes: tuple[float, ...] = (),
) -> None:
    """A line right across a ROC panel, through a point."""
    reach = np.array([-2, 2]) / math.hypot(rise, run)
    line(
        axes,
        point[0] + reach * float(run),
        point[1] + reach * float(rise),
        colour,
        2,
        dashes=dashes,
    )


class LikelihoodRatio(Explorer):
    """The ratio of the two densities at the threshold is the slope of the ROC curve there."""

    threshold = ScoreSlider("Threshold", 1.5, steps(-1, 3, 0.05))
    presets = {"At 1.5": {}, "At 1": {"threshold": 1}, "At 0.5": {"threshold": 0.5}}

    def layout(self, picture: Picture) -> None:
        self.left, self.roc = picture.row(
            Panel(x=(-3, 5), y=(0, 0.47), title="The two densities", xlabel="score x", share=1.3),
            square("ROC curve, and its slope"),
        )
        for name, look, x in (CANCER, FIRST, 4.2), (HEALTHY, SECOND, -2.2):
            curve(self.left, GRID, DENSITIES[name].density(GRID), look)
            write(self.left, x, 0.2, name, look.colour, bold=True)
        line(self.roc, *clinic_curve())

    def draw(self) -> str:
        x = float(self.threshold)
        ill, well = (float(DENSITIES[name].density(x)) for name in (CANCER, HEALTHY))
        self.rule_handle(self.left, "threshold")
        for height, look, side in (ill, FIRST, 1), (well, SECOND, -1):
            dots(self.left, x, height, look.colour, marker=look.marker)
            beside(self.left, x, max(height, 0.02), chance(height, 3), look.colour, side)
        point = rates(x)
        slanted(self.roc, point, ill, well, PURPLE)
        dots(self.roc, *point, size=13)
        self.free_handle("point", self.roc, *point, self._nearest)
        write(
            self.roc,
            1,
            0,
            f"slope {decimal(ill / well)}",
            PURPLE,
            ha="right",
            va="bottom",
            bold=True,
        )
        return (
            f"At x = {plain(self.threshold)} the density is {decimal(ill, 4)} for cancer and "
            f"{decimal(well, 4)} for healthy. The likelihood ratio is {decimal(ill / well)}."
        )

    @staticmethod
    def _nearest(x: float, y: float) -> dict[str, float]:
        return {"threshold": float(along(STOPS, *clinic_curve())(x, y)["threshold"])}


class CostLine(Explorer):
    """The points that cost the same as yours lie on a line. The best line just touches the curve."""

    threshold = ScoreSlider("Threshold", 2, STOPS)
    prior = Slider("Prior of cancer", 0.1, PRIORS)
    false_alarm = Cost("False positive costs", ERROR_COSTS["false_alarm"])
    miss = Cost("False negative costs", ERROR_COSTS["miss"])
    presets = {
        "Too high": {},
        "Touching": {"threshold": 1.06},
        "Common cancer": {"threshold": 1.06, "prior": 0.5},
        "Equal costs": {"threshold": 1.06, "miss": ERROR_COSTS["false_alarm"]},
    }

    def scene(self) -> float:
        return axis_top(max(self.prior * self.miss, (1 - self.prior) * self.false_alarm))

    def layout(self, picture: Picture) -> None:
        self.roc, self.losses = picture.row(
            square("Lines of equal cost"),
            Panel(x=SPAN, y=(0, self.scene()), title="Mean loss", xlabel="threshold", share=1.2),
        )
        line(self.roc, *clinic_curve())
        write(self.roc, 1, 0.12, "solid: yours", PURPLE, ha="right", bold=True, backed=True)
        write(self.roc, 1, 0.02, "dashed: best", GREY, ha="right", bold=True, backed=True)

    def givens(self) -> None:
        point = rates(self.threshold)
        dots(self.roc, *point, size=13)
        self.free_handle("point", self.roc, *point, along(STOPS, *clinic_curve()))
        self.rule_handle(self.losses, "threshold")

    def draw(self) -> str:
        problem = self.prior, self.false_alarm, self.miss
        rise, run = float((1 - self.prior) * self.false_alarm), float(self.prior * self.miss)
        point, (false_rates, true_rates) = rates(self.threshold), clinic_curve()
        if rise == run == 0:
            raise NoAnswer("Both errors are free, so every threshold has mean loss 0.")

        best = best_threshold(*problem)
        yours, least = mean_loss(self.threshold, *problem), mean_loss(best, *problem)
        slanted(self.roc, point, rise, run, PURPLE)
        slanted(self.roc, rates(best), rise, run, GREY, (3, 2))
        line(self.losses, GRID, (run * (1 - true_rates) + rise * false_rates)[::3])
        dots(self.losses, self.threshold, yours, size=13)
        if SPAN[0] <= best <= SPAN[1]:
            upright(self.losses, best, GREY, 2, dashes=(3, 2))
        slope = f"have slope {decimal(rise / run, 4)}" if run else "are vertical"
        where = f"at threshold {fixed(best)}"
        if math.isinf(best):
            where = f"if you always say {HEALTHY if best > 0 else CANCER}"
        return (
            f"The lines {slope}. Your threshold of {plain(self.threshold)} has mean loss "
            f"{amount(yours)}. The least is {amount(least)}, {where}."
        )


class UnknownPrior(Explorer):
    """A fixed threshold's mean loss is a straight line against the prior, and touches the Bayes risk."""

    threshold = ScoreSlider("Threshold", 1.06, STOPS)
    prior = Chance("True prior of cancer", 0.1)
    false_alarm = Cost("False positive costs", ERROR_COSTS["false_alarm"])
    miss = Cost("False negative costs", ERROR_COSTS["miss"])
    presets = {
        "Prior as expected": {},
        "Prior is 0.6": {"prior": 0.6},
        "Minimax": {"threshold": 0.3223, "prior": 0.6},
    }

    def scene(self) -> Hashable:
        return self.false_alarm, self.miss

    def layout(self, picture: Picture) -> None:
        priors, costs = np.linspace(0, 1, 101) ** 2, (float(self.false_alarm), float(self.miss))
        risks = [mean_loss(best_threshold(p, *costs), p, *costs) for p in priors.tolist()]
        (self.axes,) = picture.row(
            Panel(
                y=(0, axis_top(4 * max(risks))),
                xlabel="prior of cancer",
                ylabel="mean loss",
                stacked=190,
            )
        )
        line(self.axes, priors, risks)
        write(
            self.axes,
            priors[np.argmax(risks)],
            max(risks) / 2,
            "Bayes risk",
            INK,
            bold=True,
            backed=True,
        )

    def draw(self) -> str:
        ends = [mean_loss(self.threshold, p, self.false_alarm, self.miss) for p in (0, 1)]
        problem, top = (self.prior, self.false_alarm, self.miss), self.axes.y[1]
        yours, least = (
            mean_loss(self.threshold, *problem),
            mean_loss(best_threshold(*problem), *problem),
        )
        line(self.axes, [0, 1], ends, PURPLE, 3)
        self.rule_handle(self.axes, "prior")
        if yours <= top:
            dots(self.axes, self.prior, yours, size=13)
        worst = int(ends[1] >= ends[0])
        label = f"your worst case: {amount(ends[worst])}" + (" ↑" if ends[worst] > top else "")
        beside(self.axes, worst, min(ends[worst] + 0.06 * top, 0.96 * top), label)
        return (
            f"At prior {plain(self.prior)}, your threshold of {plain(self.threshold)} has mean loss "
            f"{amount(yours)}, and the Bayes risk is {amount(least)}. Over all priors, your mean loss "
            f"goes from {amount(ends[0])} to {amount(ends[1])}."
        )
