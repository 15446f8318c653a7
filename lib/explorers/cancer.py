"""Notebook 06: the cancer homework."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from lib.datasets.examples import CANCER, HEALTHY, HOMEWORK_COSTS, cancer_loss, clinic
from lib.decision import REJECT, Loss, Region, merged
from lib.explorers.losses import COSTS, band_rule
from lib.gaussians import error_rate
from lib.numerals import both, decimal, fixed, percent, plain, ratio
from lib.pictures.drawing import Options, boxes, dots, labelled_bars, level, polygons, rule, write
from lib.pictures.motifs import (
    bar_panel,
    bells,
    looks_of,
    over_strip,
    over_thresholds,
    rule_in_words,
    strip,
    thresholds,
)
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture, Row
from lib.pictures.risk import risk_lines, risk_panels
from lib.pictures.style import FIRST, GREY, INK, NEUTRAL, PAPER, PURPLE, SECOND
from lib.support.checks import Number
from lib.widgets.constraints import in_order
from lib.widgets.controls import Button, Chance, Slider, Switch, steps
from lib.widgets.explorer import Explorer, NoAnswer

LOOKS = looks_of((CANCER, HEALTHY))
QUANTITY = "P(cancer | x)"
WITH_REJECT = cancer_loss(**HOMEWORK_COSTS)
CUT = cancer_loss().regions(CANCER)[0].high
_, LOW, HIGH = WITH_REJECT.regions(CANCER)[1]


def cancer_rule(low: Number, high: Number) -> list[Region]:
    return band_rule(low, high, (HEALTHY, CANCER))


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

    def scene(self) -> int:
        return self.batch

    def layout(self, picture: Picture) -> None:
        rules: Options = {"xticks": {0: "yours", 1: "best rule"}, "yticks": []}
        self.ward, self.strip, self.bill = picture.row(
            over_thresholds(QUANTITY, y=(0, 2), yticks=[], title="The patients", left=58, share=1.65),
            Panel(x=(-0.5, 2.5), y=(0, 7000), title="The bill", **rules),
        )  # fmt: skip
        beside: Options = {"ha": "right", "dx": -8, "bold": True, "free": True}
        for y, c in ((1.6, CANCER), (0.6, HEALTHY)):
            write(self.ward, 0, y, f"truly\n{c}", LOOKS[c].colour, **beside)
        key = {"misses": FIRST, "false\nalarms": SECOND, "rejects": NEUTRAL}
        for i, (name, look) in enumerate(key.items()):
            write(self.bill, 1.6, 800 + 1500 * i, name, look.colour, ha="left", bold=True)
        if self.batch:
            scores, truth = clinic().sample(1000, seed=self.batch)
            self.p, self.ill = clinic().posteriors(scores)[:, 0], truth == 0
            jitter = np.random.default_rng(0).random(len(scores))
            up = np.where(self.ill, 1.3 + 0.55 * jitter, 0.06 + 1.1 * jitter)
            for look, who in ((FIRST, self.ill), (SECOND, ~self.ill)):
                dots(
                    self.ward,
                    self.p[who],
                    up[who],
                    look.colour,
                    3.5,
                    look.marker,
                    rim="none",
                    zorder=2,
                )

    def draw(self) -> str:
        yours = cancer_rule(self.low, self.high)
        strip(self.strip, yours, LOOKS)
        thresholds(self.strip, yours)
        for name in ("low", "high"):
            self.rule_handle(self.ward, name)
            self.handle(self.strip, x=name)
        words = f"Your rule: {rule_in_words(yours, QUANTITY)}."
        if self.batch == 0:
            write(self.ward, 0.5, 1, "1,000 patients\nare waiting", GREY, size=14, backed=True)
            return f"{words} When you are ready, send in the patients."

        counts, bill = self._pay(0, self.low, self.high)
        _, least = self._pay(1, LOW, HIGH)
        return (
            f"{words} Misses: {counts[0]}. False alarms: {counts[1]}. Rejects: {counts[2]}. "
            f"Your bill is {decimal(bill)}, and the best rule's is {decimal(least)}."
        )

    def _pay(self, at: int, low: Number, high: Number) -> tuple[list[int], Number]:
        """Draw one rule's bill, and return its misses, false alarms and rejects, and its total."""
        cleared, alarmed, ill = self.p <= float(low), self.p > float(high), self.ill
        counts = [int(x.sum()) for x in (cleared & ill, alarmed & ~ill, ~cleared & ~alarmed)]
        prices = [HOMEWORK_COSTS[name] for name in ("miss", "false_alarm", "reject")]
        tops = np.cumsum([0, *np.multiply(counts, prices)])
        scale = min(1, 6300 / max(tops[-1], 1))
        parts = [(at - 0.35, scale * tops[i], at + 0.35, scale * tops[i + 1]) for i in range(3)]
        boxes(self.bill, parts, [FIRST.colour, SECOND.colour, NEUTRAL.colour], PAPER)
        label = decimal(tops[-1]) + (" ↑" if scale < 1 else "")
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

    def layout(self, picture: Picture) -> None:
        self.axes, self.strip, self.map = picture.row(
            risk_panels(12.5, QUANTITY, 1.3),
            Panel(
                y=(0, 12), xticks={0: "0", 0.5: "1/2", 1: "1"}, yticks=[0, 4, 8, 12], stacked=160,
                title="The rule at every price", xlabel=QUANTITY, ylabel="cost of rejecting",
            ),
        )  # fmt: skip

    def draw(self) -> str:
        if self.false_alarm == self.miss == 0:
            raise NoAnswer("Both errors are free, so there is never a reason to pay for rejecting.")
        regions = risk_lines(
            self.axes, self.strip, cancer_loss(self.false_alarm, self.miss, self.reject)
        )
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
        level(self.map, self.reject, PURPLE, 2.2)
        dots(self.map, 1, self.reject, marker="<", rim="none")
        for axes in (self.axes, self.map):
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

    def layout(self, picture: Picture) -> None:
        title, score = "Prior × density, errors filled in", "test score x (simulated)"
        self.left, self.strip, self.errors, self.losses = picture.row(
            over_strip((-3, 6), score, y=(0, 0.43), title=title, share=5),
            Row(bar_panel("Errors", [""], 0.3), bar_panel("Mean loss", [""], 8)),
        )

    def draw(self) -> str:
        model = clinic(self.prior, self.gap)
        pieces = cancer_rule(self.cut, self.cut)
        if self.rejecting:
            below = [piece._replace(high=min(piece.high, LOW)) for piece in pieces]
            above = [piece._replace(low=max(piece.low, HIGH)) for piece in pieces]
            pieces = merged([*below, Region(REJECT, LOW, HIGH), *above])
        regions = model.regions_of(pieces)
        bells(self.left, model, regions)
        strip(self.strip, regions, LOOKS)
        score = model.regions_of(cancer_rule(self.cut, self.cut))[0].high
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
