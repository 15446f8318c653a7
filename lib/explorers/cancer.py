"""Notebook 06: the cancer homework."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lib.datasets.examples import CANCER, HEALTHY, HOMEWORK_COSTS, cancer_loss, clinic
from lib.decision import REJECT, Loss, Region, merged
from lib.gaussians import error_rate
from lib.numerals import both, decimal, fixed, percent, plain, ratio
from lib.support.checks import Number
from lib.widgets.constraints import in_order
from lib.widgets.controls import Button, Chance, Slider, Switch, steps
from lib.widgets.drawing import (
    bar_panel,
    boxes,
    dots,
    labelled_bars,
    line,
    panel,
    polygons,
    rule,
    write,
)
from lib.widgets.explorer import Explorer, NoAnswer
from lib.widgets.motifs import bells, looks_of, panel_over_strip, rule_in_words, strip, thresholds
from lib.widgets.risk_picture import COSTS, RiskPicture
from lib.widgets.style import FIRST, GREY, INK, NEUTRAL, PURPLE, SECOND

LOOKS = looks_of((CANCER, HEALTHY))
QUANTITY = "P(cancer | x)"
WITH_REJECT = cancer_loss(**HOMEWORK_COSTS)
CUT = cancer_loss().regions(CANCER)[0].high
_, LOW, HIGH = WITH_REJECT.regions(CANCER)[1]


def band_rule(low: Number, high: Number) -> list[Region]:
    """Healthy up to `low`, cancer above `high`, and reject between."""
    return merged([Region(HEALTHY, 0, low), Region(REJECT, low, high), Region(CANCER, high, 1)])


class YourRule(Explorer):
    """Set two thresholds, then pay for 1,000 patients."""

    low = Chance("Say healthy up to", 0.3)
    high = Chance("Say cancer above", 0.7)
    batch = Button("Send in 1,000 patients")
    presets = {
        "A first guess": {},
        "The likelier class": {"low": 0.5, "high": 0.5, "batch": 1},
        "Part (a)": {"low": CUT, "high": CUT, "batch": 1},
        "Part (b)": {"low": LOW, "high": HIGH, "batch": 1},
    }

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        return in_order(values, changed, "low", "high")

    def backdrop(self, figure: Figure) -> None:
        ticks = {0: "0", 0.25: "", 0.5: QUANTITY, 0.75: "", 1: "1"}
        self.ward = panel(
            figure, (0.1, 0.62), (0.3, 0.9), y=(0, 2), xticks=ticks, yticks=[], title="The patients"
        )
        for y, c in ((1.6, CANCER), (0.6, HEALTHY)):
            write(
                self.ward,
                0,
                y,
                f"truly\n{c}",
                LOOKS[c].colour,
                ha="right",
                dx=-8,
                bold=True,
                free=True,
            )
        self.strip = panel(figure, (0.1, 0.62), (0.1, 0.2), bare=True)
        self.bill = panel(
            figure, (0.67, 0.99), (0.1, 0.9), x=(-0.5, 2.5), y=(0, 7000), yticks=[],
            xticks={0: "yours", 1: "best rule"}, title="The bill",
        )  # fmt: skip
        for y, look, name in (
            (3400, NEUTRAL, "rejects"),
            (2200, SECOND, "false\nalarms"),
            (1000, FIRST, "misses"),
        ):
            write(self.bill, 1.6, y, name, look.colour, ha="left", bold=True)

    def draw(self) -> str:
        yours = band_rule(self.low, self.high)
        strip(self.strip, yours, LOOKS)
        thresholds(self.strip, yours)
        for name in ("low", "high"):
            rule(self.ward, getattr(self, name))
            self.handle(self.ward, x=name)
            self.handle(self.strip, x=name)
        words = f"Your rule: {rule_in_words(yours, QUANTITY)}."
        if self.batch == 0:
            write(self.ward, 0.5, 1, "1,000 patients\nare waiting", GREY, size=14, backed=True)
            return f"{words} When you are ready, send in the patients."

        model = clinic()
        scores, truth = model.sample(1000, seed=self.batch)
        p, has_cancer = model.posteriors(scores)[:, 0], truth == 0
        jitter = np.random.default_rng(0).random(len(p))
        for c, who, y in (
            (CANCER, has_cancer, 1.3 + 0.55 * jitter),
            (HEALTHY, ~has_cancer, 0.06 + 1.1 * jitter),
        ):
            dots(self.ward, p[who], y[who], LOOKS[c].colour, 3.5, LOOKS[c].marker, mew=0, zorder=2)
        counts, bill = self._pay(0, self.low, self.high, p, has_cancer)
        _, least = self._pay(1, LOW, HIGH, p, has_cancer)
        return (
            f"{words} Misses: {counts[0]}. False alarms: {counts[1]}. Rejects: {counts[2]}. "
            f"Your bill is {decimal(bill)}, and the best rule's is {decimal(least)}."
        )

    def _pay(
        self, at: int, low: Number, high: Number, p: Any, ill: Any
    ) -> tuple[list[int], Number]:
        """Draw one rule's bill, and return its misses, false alarms and rejects, and its total."""
        cleared, alarmed = p <= float(low), p > float(high)
        counts = [int(x.sum()) for x in (cleared & ill, alarmed & ~ill, ~cleared & ~alarmed)]
        prices = [HOMEWORK_COSTS[name] for name in ("miss", "false_alarm", "reject")]
        tops = np.cumsum([0, *np.multiply(counts, prices)])
        scale = min(1, 6300 / max(tops[-1], 1))
        parts = [(at - 0.35, scale * tops[i], at + 0.35, scale * tops[i + 1]) for i in range(3)]
        boxes(self.bill, parts, [FIRST.colour, SECOND.colour, NEUTRAL.colour], "w")
        label = decimal(tops[-1]) + " ↑" * bool(scale < 1)
        write(self.bill, at, scale * tops[-1], label, va="bottom", dy=2, size=13, bold=True)
        return counts, tops[-1]


class PriceOfNotKnowing(Explorer):
    """The reject band at every price of rejecting."""

    reject = Slider("Cost of rejecting", HOMEWORK_COSTS["reject"], steps(0, 12, 0.1))
    false_alarm = Slider("Cost of a false alarm", HOMEWORK_COSTS["false_alarm"], steps(0, 12, 0.5))
    miss = Slider("Cost of a miss", HOMEWORK_COSTS["miss"], COSTS)
    presets = {
        "The homework": {},
        "A cheap test": {"reject": 1},
        "Nearly closed": {"reject": 7},
        "Closed": {"reject": 8},
    }

    def backdrop(self, figure: Figure) -> None:
        self.picture = RiskPicture(figure, (0.07, 0.47), 12.5, QUANTITY)
        self.map = panel(
            figure, (0.69, 0.985), (0.17, 0.9), y=(0, 12), xticks={0: "0", 0.5: "1/2", 1: "1"},
            yticks=[0, 4, 8, 12], title="The rule at every price", xlabel=QUANTITY,
            ylabel="cost of rejecting",
        )  # fmt: skip

    def draw(self) -> str:
        if self.false_alarm == self.miss == 0:
            raise NoAnswer("Both errors are free, so there is never a reason to pay for rejecting.")
        regions = self.picture.draw(cancer_loss(self.false_alarm, self.miss, self.reject))
        cut, closes = self._apex(cancer_loss(self.false_alarm, self.miss))
        apex = (float(cut), float(closes))
        shapes = [
            [(0, 0), apex, (apex[0], 12), (0, 12)],
            [(1, 0), apex, (apex[0], 12), (1, 12)],
            [(0, 0), apex, (1, 0)],
        ]
        polygons(self.map, shapes, [SECOND.tint, FIRST.tint, NEUTRAL.tint], INK)
        if cut < 0.6:
            write(self.map, (1 + cut) / 2, 8.8, "say cancer")
        if cut > 0.4:
            write(self.map, cut / 2, 10.5, "say healthy")
        elif cut > 0:
            write(self.map, cut, 11.2, "← say healthy", SECOND.colour, ha="left", backed=True)
        if closes > 2.5:
            write(self.map, (1 + cut) / 3, closes / 5, REJECT)
        line(self.map, [0, 1], [self.reject] * 2, PURPLE)
        dots(self.map, 1, self.reject, marker="<", mew=0)
        for axes in (self.picture.axes, self.map):
            self.handle(axes, y="reject")
        return (
            f"With reject at {plain(self.reject)}: {rule_in_words(regions, QUANTITY)}. "
            f"The band closes at a cost of {both(closes)}."
        )

    @staticmethod
    def _apex(loss: Loss) -> tuple[Number, Number]:
        """The posterior at which deciding is riskiest, and that risk."""
        first = loss.regions(CANCER)[0]
        cut = first.high if first.action == HEALTHY else Fraction(0)
        return cut, min(loss.risks({CANCER: cut, HEALTHY: 1 - cut}).values())


class Clinic(Explorer):
    """The homework's costs on a whole population."""

    cut = Slider("Say cancer above", 0.5, [*steps(0, 1, 0.01), CUT])
    prior = Chance("Prior of cancer", 0.1)
    gap = Slider("Gap between the bells", 2, steps(0.5, 4, 0.1))
    rejecting = Switch(f"Reject from {ratio(LOW)} to {ratio(HIGH)}, at a cost of 3", False)
    presets = {
        "Cut at 1/2": {},
        "Cut at 1/9": {"cut": CUT},
        "With reject": {"cut": CUT, "rejecting": True},
    }

    def backdrop(self, figure: Figure) -> None:
        title, score = "Prior × density, errors filled in", "test score x (simulated)"
        self.left, self.strip = panel_over_strip(figure, (0.02, 0.64), (-3, 6), 0.43, title, score)
        self.errors = bar_panel(figure, (0.69, 0.81), "Errors", [""], top=0.3)
        self.losses = bar_panel(figure, (0.86, 0.98), "Mean loss", [""], top=8)

    def draw(self) -> str:
        model = clinic(self.prior, self.gap)
        pieces = band_rule(self.cut, self.cut)
        if self.rejecting:
            below = [piece._replace(high=min(piece.high, LOW)) for piece in pieces]
            above = [piece._replace(low=max(piece.low, HIGH)) for piece in pieces]
            pieces = merged([*below, Region(REJECT, LOW, HIGH), *above])
        regions = model.regions_of(pieces)
        bells(self.left, model, regions)
        strip(self.strip, regions, LOOKS)
        score = model.regions_of(band_rule(self.cut, self.cut))[0].high
        if -3 <= score <= 6:
            rule(self.left, score)
        for axes in (self.left, self.strip):
            at = min(max(score, -3), 6)
            self.free_handle(
                "cut", axes, at, None, lambda x, _: {"cut": model.posterior(x)[CANCER]}
            )

        outcomes = model.outcomes(regions)
        errors, mean_loss = error_rate(outcomes), WITH_REJECT.total(outcomes)
        labelled_bars(self.errors, [errors], [percent(errors)], GREY, size=14, bold=True)
        labelled_bars(self.losses, [mean_loss], [fixed(mean_loss)], GREY, size=14, bold=True)
        rejected = (
            f", {percent(sum(outcomes.get(REJECT, {}).values()))} are rejected" * self.rejecting
        )
        return (
            f"With the cut at {QUANTITY} = {plain(self.cut)}{' and reject on' * self.rejecting}, "
            f"{percent(errors)} of patients get the wrong call{rejected}, and the mean loss is "
            f"{fixed(mean_loss)}."
        )
