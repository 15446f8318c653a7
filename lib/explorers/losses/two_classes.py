"""Two classes: risk against the posterior, the rule on a measurement, and errors against rejections."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

import numpy as np

from lib.datasets.examples import PRACTICE_COSTS
from lib.decision import REJECT, Loss, Region, merged, two_class_loss
from lib.gaussians import Gaussian, GaussianClasses, error_rate
from lib.numerals import amount, fixed, percent, plain
from lib.pictures.axes import room_for
from lib.pictures.drawing import Options, dots, labelled_bars, line, write
from lib.pictures.motifs import (
    bar_panel,
    choice_in_words,
    class_curves,
    errors_filled,
    looks_of,
    over_strip,
    rule_in_words,
    strip,
)
from lib.pictures.panel import Panel, Span
from lib.pictures.picture import Column, Picture, Row
from lib.pictures.risk import loss_table, loss_table_panel, risk_lines, risk_panels, risks_at
from lib.pictures.style import GREY, PURPLE
from lib.support.checks import Number
from lib.widgets.class_names import WithClassNames
from lib.widgets.controls import (
    REJECT_COSTS,
    THRESHOLDS,
    Chance,
    Cost,
    CostOrOff,
    Slider,
    Threshold,
    steps,
)
from lib.widgets.explorer import NoAnswer

TWO = ("class 1", "class 2")
ALL_FREE = "Both errors are free, so either answer has risk 0 and nothing is left to decide."
ANYWHERE = (-math.inf, math.inf)


def band_rule(
    low: Number, high: Number, classes: Sequence[str], ends: Span = (0, 1)
) -> list[Region]:
    """The second class up to `low`, the first above `high`, and reject between."""
    edges, names = (ends[0], low, high, ends[1]), (classes[1], REJECT, classes[0])
    return merged([Region(name, *edges[i : i + 2]) for i, name in enumerate(names)])


def two_gaussians(
    prior: Number, means: Sequence[Number], classes: Sequence[str]
) -> GaussianClasses:
    """Each with standard deviation 1."""
    pair = {c: Gaussian(mean, 1) for c, mean in zip(classes, means, strict=True)}
    return GaussianClasses(dict(zip(classes, (prior, 1 - prior), strict=True)), pair)


def highest_risk(false_alarm: Number, miss: Number) -> Number:
    """Where the two lines cross."""
    return false_alarm * miss / (false_alarm + miss or 1)


class RiskLines(WithClassNames):
    """The risk of each action at every posterior, and the rule that takes the least."""

    classes: tuple[str, str] = TWO
    false_alarm = Cost("Wrongly say class 1", PRACTICE_COSTS["false_alarm"])
    miss = Cost("Wrongly say class 2", PRACTICE_COSTS["miss"])
    reject = CostOrOff("Reject", PRACTICE_COSTS["reject"], REJECT_COSTS)
    p = Threshold("This case's P(class 1 | x)", 0.6)
    presets = {
        "Equal losses": {"false_alarm": 5, "reject": None},
        "Unequal losses": {"reject": None},
        "With reject": {},
        "Every cost doubled": {"false_alarm": 20, "miss": 10, "reject": 2},
    }

    def scene(self) -> float:
        return room_for(1.1 * highest_risk(self.false_alarm, self.miss), usual=11)

    def layout(self, picture: Picture) -> None:
        risks = risk_panels(
            picture, (0, self.scene()), self.classes[0], [f"say {c}" for c in self.classes]
        )
        self.table, self.axes, self.strip = picture.row(loss_table_panel(self.classes), risks)

    def givens(self) -> None:
        self.loss = two_class_loss(self.false_alarm, self.miss, self.reject, self.classes)
        loss_table(self.table, self.loss.table)

    def draw(self) -> str:
        loss = self.loss
        if self.false_alarm == self.miss == 0:
            raise NoAnswer(ALL_FREE)
        regions = risk_lines(self.axes, self.strip, loss)
        case = risks_at(self.axes, loss, self.p)
        self.rule_handle(self.axes, "p")
        for left, right in zip(regions, regions[1:], strict=False):
            move = partial(_cost_for, loss, left.action, right.action)
            self.free_handle(f"{left.action} | {right.action}", self.strip, left.high, None, move)
        words = rule_in_words(regions, f"P({self.classes[0]} | x)")
        choice = choice_in_words(loss, case)
        return f"The least risk comes from this rule: {words}. At {plain(self.p)}: {choice}."


def _cost_for(loss: Loss, left: str, right: str, x: float, _: float) -> dict[str, Any]:
    """The cost that puts the threshold between two actions at the simple fraction nearest to x."""
    p = min(THRESHOLDS[1:-1], key=lambda stop: abs(float(stop) - x))
    (first, second), table = loss.classes, loss.table
    if left == REJECT:
        return {"false_alarm": Fraction(table[REJECT][first]) / (1 - p)}
    return {"miss": (table[right][first] * p + table[right][second] * (1 - p)) / p}


@lru_cache(maxsize=64)
def _best_rule(prior: Number, loss: Loss) -> tuple[GaussianClasses, list[Region], Any]:
    model = two_gaussians(prior, (1, -1), loss.classes)
    regions = model.regions(loss)
    return model, regions, model.outcomes(regions)


class RegionsOnX(WithClassNames):
    """A threshold on the measurement, against the rule of least risk."""

    classes: tuple[str, str] = TWO
    false_alarm = Cost("Wrongly say class 1", 5, steps(0, 10, 0.5))
    miss = Cost("Wrongly say class 2", PRACTICE_COSTS["miss"], steps(0, 10, 0.5))
    reject = CostOrOff("Reject", None, steps(0, 5, 0.1))
    prior = Chance("Prior of class 1", 0.5)
    threshold = Slider("Your threshold on x", -1, steps(-3, 3, 0.05), limits=(-30, 30))
    presets = {
        "Equal losses": {},
        "Unequal losses": {"false_alarm": PRACTICE_COSTS["false_alarm"], "threshold": 0},
        "With reject": {**PRACTICE_COSTS, "threshold": 0},
    }

    @property
    def loss(self) -> Loss:
        return two_class_loss(self.false_alarm, self.miss, self.reject, self.classes)

    def scene(self) -> tuple[int, float]:
        _, best, outcomes = _best_rule(self.prior, self.loss)
        reach = max(4.0, abs(float(self.threshold)), *(abs(float(x.low)) for x in best[1:]))
        return math.ceil(reach), room_for(1.5 * self.loss.total(outcomes), usual=2.4)

    def layout(self, picture: Picture) -> None:
        (reach, top), names = self.scene(), ["yours", "best"]
        along: Options = {"x": (-reach, reach), "yticks": []}
        title = "Prior × density, your errors shaded"
        self.left, self.strips, self.errors, self.losses = picture.row(
            Column(
                Panel(y=(0, 0.36), xticks=[], title=title, share=3, stacked=110, **along),
                Panel(y=(0, 2.2), xlabel="x", height=48, left=44, **along),
            ),
            Row(bar_panel("Errors", names, 0.4), bar_panel("Mean loss", names, top)),
        )
        for y, name in zip((1.7, 0.5), names, strict=True):
            write(self.strips, -reach, y, name, ha="right", dx=-6, bold=True, free=True)

    def givens(self) -> None:
        model, _, _ = _best_rule(self.prior, self.loss)
        self.yours = band_rule(self.threshold, self.threshold, self.classes, ANYWHERE)
        class_curves(self.left, model)
        errors_filled(self.left, model, self.yours)
        strip(self.strips, self.yours, looks_of(self.classes), (1.2, 2.2))
        self.rule_handle(self.left, "threshold")
        self.handle(self.strips, x="threshold")

    def draw(self) -> str:
        model, best, least = _best_rule(self.prior, self.loss)
        if self.false_alarm == self.miss == 0:
            raise NoAnswer(ALL_FREE)
        strip(self.strips, best, looks_of(self.classes))
        outcomes = (model.outcomes(self.yours), least)
        errors, losses = list(map(error_rate, outcomes)), list(map(self.loss.total, outcomes))
        labelled_bars(self.errors, errors, list(map(percent, errors)), [PURPLE, GREY])
        labelled_bars(self.losses, losses, list(map(amount, losses)), [PURPLE, GREY])
        return (
            f"Your threshold at x = {plain(self.threshold)} gives {percent(errors[0])} errors and a "
            f"mean loss of {amount(losses[0])}. The best rule gives {percent(errors[1])} and "
            f"{amount(losses[1])}: {rule_in_words(best, 'x', fixed)}."
        )


def _rates(model: GaussianClasses, regions: list[Region]) -> tuple[float, float]:
    """The shares of cases that are rejected, and wrong."""
    outcomes = model.outcomes(regions)
    return sum(outcomes.get(REJECT, {}).values()), error_rate(outcomes)


class ErrorsAgainstRejections(WithClassNames):
    """Under 0/1 loss, the errors and rejections at each cost of rejecting."""

    classes: tuple[str, str] = TWO
    reject = Cost("Reject", 0.2, steps(0, 0.7, 0.01))
    gap = Slider("Gap between the means", 2, steps(0.5, 4, 0.1), limits=(0.1, 10))
    presets = {
        "Reject at 0.2": {},
        "Cheap": {"reject": 0.05},
        "Too expensive": {"reject": 0.6},
    }

    def scene(self) -> float:
        return max(5, math.ceil(self.gap / 2 + 3))

    def layout(self, picture: Picture) -> None:
        x, y = ({p: percent(p, 0) for p in ticks} for ticks in ((0, 0.5, 1), (0, 0.2, 0.4)))
        trade: Options = {
            "title": "Errors and rejections",
            "xlabel": "cases rejected",
            "ylabel": "cases wrong",
        }
        self.left, self.strip, self.right = picture.row(
            over_strip((-self.scene(), self.scene()), "x", y=(0, 0.26), title="Prior × density"),
            Panel(y=(0, 0.5), xticks=x, yticks=y, share=0.85, **trade),
        )

    def givens(self) -> None:
        self.model = two_gaussians(0.5, (self.gap / 2, -self.gap / 2), self.classes)
        class_curves(self.left, self.model)

    def draw(self) -> str:
        model = self.model
        regions = model.regions(two_class_loss(1, 1, self.reject, self.classes))
        errors_filled(self.left, model, regions)
        strip(self.strip, regions, looks_of(self.classes))
        # The curves are mirror images, so every reject band runs from some -x to x.
        gaussian, reach = model.bells[self.classes[0]], np.linspace(0, 1, 30) ** 2 * self.scene()
        trade = np.array([(gaussian.mass(-x, x), gaussian.mass(-math.inf, -x)) for x in reach])
        line(self.right, trade[:, 0], trade[:, 1], GREY)
        rejected, wrong = _rates(model, regions)
        dots(self.right, rejected, wrong, size=12)
        where: Options = {"ha": "left", "va": "bottom", "dx": 6, "dy": 6, "bold": True}
        write(self.right, rejected, wrong, f"reject costs {plain(self.reject)}", PURPLE, **where)
        return (
            f"When rejecting costs {plain(self.reject)}, {percent(rejected)} of cases are rejected and "
            f"{percent(wrong)} are wrong. With no rejecting, {percent(trade[0, 1])} are wrong."
        )
