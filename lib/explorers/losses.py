"""Notebook 05: losses, risk and the reject option."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lib.datasets.examples import PRACTICE_COSTS
from lib.decision import REJECT, Loss, Region, merged, two_class_loss
from lib.gaussians import Gaussian, GaussianClasses, error_rate
from lib.numerals import both, decimal, fixed, listed, percent, plain
from lib.pictures.drawing import dots, labelled_bars, line, polygons, rule, write
from lib.pictures.motifs import (
    action_name,
    bar_panel,
    bells,
    looks_of,
    over_strip,
    rule_in_words,
    strip,
)
from lib.pictures.panel import Panel, Span
from lib.pictures.picture import Column, Picture, Row
from lib.pictures.risk import loss_table, loss_table_panel, risk_lines, risk_panels
from lib.pictures.style import CLASSES, GREY, INK, PURPLE
from lib.simplex import share_of_triangle, triangle_regions
from lib.support.checks import Number
from lib.widgets.constraints import share_one
from lib.widgets.controls import Chance, Grid, Slider, SliderOrOff, steps
from lib.widgets.explorer import Explorer, NoAnswer

TWO = ("class 1", "class 2")
THREE = (*TWO, "class 3")
ALL_FREE = "Both errors are free, so either answer has risk 0 and nothing is left to decide."
COSTS = [*(n / 2 for n in range(41)), *range(21, 101)]  # finer among the small ones
REJECT_COSTS = [*steps(0, 4, 0.1), *COSTS[8:71]]


def band_rule(
    low: Number, high: Number, actions: Sequence[str], ends: Span = (0, 1)
) -> list[Region]:
    """The first action up to `low`, the second above `high`, and reject between."""
    edges, names = (ends[0], low, high, ends[1]), (actions[0], REJECT, actions[1])
    return merged([Region(name, *edges[i : i + 2]) for i, name in enumerate(names)])


def choice_in_words(loss: Loss, posterior: Mapping[str, Number]) -> str:
    best = loss.best(posterior)
    names = listed(map(action_name, best), "or")
    return f"{names}{' (a tie)' * (len(best) > 1)}, at risk {both(loss.risks(posterior)[best[0]])}"


def two_bells(prior: Number, gap: Number) -> GaussianClasses:
    """Class 1 to the right of 0 and class 2 to the left, each with standard deviation 1."""
    pair = {"class 1": Gaussian(gap / 2, 1), "class 2": Gaussian(-gap / 2, 1)}
    return GaussianClasses({"class 1": prior, "class 2": 1 - prior}, pair)


class RiskLines(Explorer):
    """The risk of each action at every posterior, and the rule that takes the least."""

    false_alarm = Slider("Wrongly say class 1", PRACTICE_COSTS["false_alarm"], COSTS)
    miss = Slider("Wrongly say class 2", PRACTICE_COSTS["miss"], COSTS)
    reject = SliderOrOff("Reject", PRACTICE_COSTS["reject"], REJECT_COSTS)
    p = Chance("This case's P(class 1 | x)", 0.6)
    presets = {
        "Equal losses": {"false_alarm": 5, "reject": None},
        "Unequal losses": {"reject": None},
        "With reject": {},
        "Every cost doubled": {"false_alarm": 20, "miss": 10, "reject": 2},
    }

    def scene(self) -> float:
        """The axis holds still, unless the two lines would cross above it."""
        crossing = self.false_alarm * self.miss / (self.false_alarm + self.miss or 1)
        return 11 if crossing <= 10 else 55

    def layout(self, picture: Picture) -> None:
        self.table, self.axes, self.strip = picture.row(
            loss_table_panel(0.5), risk_panels(self.scene(), "P(class 1 | x)")
        )

    def draw(self) -> str:
        loss = two_class_loss(self.false_alarm, self.miss, self.reject)
        loss_table(self.table, loss.table)
        if self.false_alarm == self.miss == 0:
            raise NoAnswer(ALL_FREE)
        regions = risk_lines(self.axes, self.strip, loss)
        case = {"class 1": self.p, "class 2": 1 - self.p}
        self.rule_handle(self.axes, "p")
        for action, risk in loss.risks(case).items():
            if risk <= self.axes.y[1]:
                look = looks_of(TWO)[action]
                dots(self.axes, self.p, risk, look.colour, marker=look.marker)
        self._threshold_handles(regions)
        return (
            f"The least risk comes from this rule: {rule_in_words(regions, 'P(class 1 | x)')}. "
            f"At {plain(self.p)}: {choice_in_words(loss, case)}."
        )

    def _threshold_handles(self, regions: list[Region]) -> None:
        """Dragging a threshold finds the cost that would put it there."""
        false_alarm, reject = float(self.false_alarm), float(self.reject or 0)
        moves = {
            ("class 2", "class 1"): lambda p, _: {"miss": false_alarm * (1 - p) / max(p, 1e-3)},
            ("class 2", REJECT): lambda p, _: {"miss": reject / max(p, 1e-3)},
            (REJECT, "class 1"): lambda p, _: {"false_alarm": reject / max(1 - p, 1e-3)},
        }
        for left, right in zip(regions, regions[1:], strict=False):
            move = moves[left.action, right.action]
            self.free_handle(f"{left.action} | {right.action}", self.strip, left.high, None, move)


class RegionsOnX(Explorer):
    """A threshold on the measurement, against the rule of least risk."""

    false_alarm = Slider("Wrongly say class 1", 5, steps(0, 10, 0.5))
    miss = Slider("Wrongly say class 2", PRACTICE_COSTS["miss"], steps(0, 10, 0.5))
    reject = SliderOrOff("Reject", None, steps(0, 5, 0.1))
    prior = Chance("Prior of class 1", 0.5)
    threshold = Slider("Your threshold on x", -1, steps(-3, 3, 0.05))
    presets = {
        "Equal losses": {},
        "Unequal losses": {"false_alarm": PRACTICE_COSTS["false_alarm"], "threshold": 0},
        "With reject": {**PRACTICE_COSTS, "threshold": 0},
    }

    def layout(self, picture: Picture) -> None:
        title, names = "Prior × density, your errors filled in", ["yours", "best"]
        self.left, self.strips, self.errors, self.losses = picture.row(
            Column(
                Panel(
                    x=(-4, 4), y=(0, 0.36), xticks=[], yticks=[], title=title, share=3, stacked=110
                ),
                Panel(x=(-4, 4), y=(0, 2.2), yticks=[], xlabel="x", height=48, left=44),
            ),
            Row(bar_panel("Errors", names, 0.4), bar_panel("Mean loss", names, 2.4)),
        )
        for y, name in zip((1.7, 0.5), names, strict=True):
            write(self.strips, -4, y, name, ha="right", dx=-6, bold=True, free=True)

    def draw(self) -> str:
        model, loss = (
            two_bells(self.prior, 2),
            two_class_loss(self.false_alarm, self.miss, self.reject),
        )
        cut = self.threshold
        yours = [Region("class 2", -math.inf, cut), Region("class 1", cut, math.inf)]
        bells(self.left, model, yours)
        rule(self.left, cut)
        strip(self.strips, yours, looks_of(TWO), (1.2, 2.2))
        for axes in (self.left, self.strips):
            self.handle(axes, x="threshold")
        if self.false_alarm == self.miss == 0:
            raise NoAnswer(ALL_FREE)

        best = model.regions(loss)
        strip(self.strips, best, looks_of(TWO))
        outcomes = [model.outcomes(regions) for regions in (yours, best)]
        errors, losses = [error_rate(o) for o in outcomes], [loss.total(o) for o in outcomes]
        labelled_bars(self.errors, errors, [percent(e) for e in errors], [PURPLE, GREY])
        labelled_bars(self.losses, losses, [fixed(x) for x in losses], [PURPLE, GREY])
        return (
            f"Your threshold at x = {plain(cut)} gives {percent(errors[0])} errors and a mean loss of "
            f"{fixed(losses[0])}. The best rule gives {percent(errors[1])} and {fixed(losses[1])}: "
            f"{rule_in_words(best, 'x', fixed)}."
        )


class Triangle(Explorer):
    """Every posterior over three classes is a point of a triangle."""

    CORNERS = np.array([(0, 0), (1, 0), (0.5, 0.866)])
    losses = Grid(
        "Loss when", [[0, 1, 1], [1, 0, 1], [1, 1, 0]],
        [f"I say {c}" for c in THREE], [f"truth is {i}" for i in (1, 2, 3)], low=0, high=100,
    )  # fmt: skip
    reject = SliderOrOff("Reject", 0.4, [*steps(0, 1, 0.01), 2 / 3, *steps(1, 5, 0.1)])
    p1 = Chance("P(class 1 | x)", 0.7)
    p2 = Chance("P(class 2 | x)", 0.2)
    presets = {
        "0/1 loss with reject": {},
        "Reject vanishes": {"reject": "2/3"},
        "Tied leaders": {"reject": 0.6, "p1": 0.45, "p2": 0.45},
        "Lopsided losses": {
            "losses": [[0, 2, 20], [3, 0, 6], [4, 4, 0]], "reject": None, "p1": 0.6, "p2": 0.3,
        },
    }  # fmt: skip

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        return share_one(values, changed, "p1", "p2")

    def scene(self) -> float:
        """The bars' axis follows the losses, and holds still while the point moves."""
        return 1.15 * float(max(1, *(sum(row) / 2 for row in self.losses)))

    def layout(self, picture: Picture) -> None:
        self.map, self.risks = picture.row(
            Panel(x=(-0.1, 1.1), y=(-0.12, 0.98), bare=True, equal=True, share=1.2, stacked=240),
            bar_panel(
                "Risks at the marked point", ["say 1", "say 2", "say 3", REJECT], self.scene()
            ),
        )
        for (x, y), name, look in zip(self.CORNERS, THREE, CLASSES, strict=True):
            write(self.map, x, y, f"surely {name}", look.colour, dy=13 if y else -13, bold=True)

    def draw(self) -> str:
        rows = [dict(zip(THREE, row, strict=True)) for row in self.losses]
        loss = Loss(dict(zip(THREE, rows, strict=True)))
        loss = loss if self.reject is None else loss.with_reject(self.reject)
        case = dict(zip(THREE, (self.p1, self.p2, 1 - self.p1 - self.p2), strict=True))
        point = np.array(list(case.values()), dtype=float) @ self.CORNERS
        looks, regions = looks_of(THREE), triangle_regions(loss)
        shapes = [np.array(corners, dtype=float) @ self.CORNERS for corners in regions.values()]
        polygons(self.map, shapes, [looks[action].tint for action in regions], INK)
        for (action, corners), shape in zip(regions.items(), shapes, strict=True):
            if share_of_triangle(corners) > 0.04:
                x, y = shape.mean(axis=0)
                if abs(x - point[0]) < 0.11 and abs(y - point[1]) < 0.06:  # make way for the dot
                    y = point[1] + math.copysign(0.06, y - point[1])
                write(self.map, x, y, action.replace("class", "say"))

        dots(self.map, point[0], point[1], size=13, zorder=6)
        self.free_handle("case", self.map, point[0], point[1], self._case_at)
        risks = loss.risks(case)
        labels = [decimal(risk) for risk in risks.values()]
        labelled_bars(self.risks, list(risks.values()), labels, [looks[a].colour for a in risks])

        if self.reject is None:
            write(self.risks, 3, 0, "off", GREY, va="bottom", dy=2)

        area = "Reject is never the only best action"
        if REJECT in regions:
            area = f"Reject covers {decimal(100 * share_of_triangle(regions[REJECT]))}% of the triangle"
        where = f"At the posterior {', '.join(map(plain, case.values()))}"
        return f"{where}: {choice_in_words(loss, case)}." + f" {area}." * (self.reject is not None)

    def _case_at(self, x: float, y: float) -> dict[str, Any]:
        third = min(max(y / self.CORNERS[2, 1], 0), 1)
        second = min(max(x - third / 2, 0), 1 - third)
        first = round(100 * (1 - second - third))
        return {"p1": first / 100, "p2": min(round(100 * second), 100 - first) / 100}


class ErrorsAgainstRejections(Explorer):
    """Under 0/1 loss, what each price of rejecting buys."""

    reject = Slider("Reject", 0.2, steps(0, 0.7, 0.01))
    gap = Slider("Gap between the bells", 2, steps(0.5, 4, 0.1))
    presets = {"Reject at 0.2": {}, "Cheap": {"reject": 0.05}, "Too dear": {"reject": 0.6}}

    def scene(self) -> Number:
        return self.gap

    def layout(self, picture: Picture) -> None:
        self.left, self.strip, self.right = picture.row(
            over_strip((-5, 5), "x", y=(0, 0.26), title="Prior × density", share=1.2),
            Panel(
                y=(0, 0.42), title="The trade", xlabel="cases rejected", ylabel="cases wrong",
                xticks={x: percent(x, 0) for x in (0, 0.5, 1)},
                yticks={y: percent(y, 0) for y in (0, 0.2, 0.4)},
            ),
        )  # fmt: skip
        # The bells are mirror images, so every reject band is centred on 0.
        model, edges = two_bells(0.5, self.gap), np.linspace(0, 2.3, 30) ** 2
        bands = [band_rule(-x, x, TWO[::-1], (-math.inf, math.inf)) for x in edges]
        self.trade = np.array([self._rates(model, band) for band in bands])
        line(self.right, self.trade[:, 0], self.trade[:, 1], GREY)

    def draw(self) -> str:
        model = two_bells(0.5, self.gap)
        regions = model.regions(two_class_loss(1, 1, self.reject))
        bells(self.left, model, regions)
        strip(self.strip, regions, looks_of(TWO))
        rejected, wrong = self._rates(model, regions)
        dots(self.right, rejected, wrong, size=12)
        label = f"reject costs {plain(self.reject)}"
        write(
            self.right,
            rejected,
            wrong,
            label,
            PURPLE,
            ha="left",
            va="bottom",
            dx=6,
            dy=6,
            bold=True,
        )
        return (
            f"When rejecting costs {plain(self.reject)}, {percent(rejected)} of cases are rejected and "
            f"{percent(wrong)} are wrong. With no rejecting, "
            f"{percent(self.trade[0, 1])} are wrong."
        )

    @staticmethod
    def _rates(model: GaussianClasses, regions: list[Region]) -> tuple[float, float]:
        outcomes = model.outcomes(regions)
        return sum(outcomes.get(REJECT, {}).values()), error_rate(outcomes)
