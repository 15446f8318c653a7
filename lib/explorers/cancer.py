"""Notebook 06: the cancer homework."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lib.datasets.examples import CANCER, HEALTHY, HOMEWORK_COSTS, cancer_loss, clinic
from lib.decision import REJECT, Region, merged, two_class_loss
from lib.explorers.losses.two_classes import band_rule, highest_risk, two_gaussians
from lib.gaussians import error_rate
from lib.numerals import amount, both, decimal, percent, plain, ratio
from lib.pictures.axes import room_for
from lib.pictures.drawing import (
    CHANCE_TICKS,
    Options,
    boxes,
    cloud,
    dots,
    fitted,
    labelled_bars,
    level,
    polygons,
    rule,
    write,
)
from lib.pictures.lettering import cut_to
from lib.pictures.motifs import (
    bar_panel,
    class_curves,
    errors_filled,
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
from lib.pictures.style import FIRST, GREY, INK, NEUTRAL, PAPER, PURPLE, SECOND, SMALL
from lib.support.checks import Number
from lib.widgets.class_names import WithClassNames
from lib.widgets.constraints import in_order
from lib.widgets.controls import Button, Chance, Cost, Slider, Switch, Threshold, steps
from lib.widgets.explorer import NoAnswer

CUT = cancer_loss().regions(CANCER)[0].high
_, LOW, HIGH = cancer_loss(**HOMEWORK_COSTS).regions(CANCER)[1]


class _Homework(WithClassNames):
    classes: tuple[str, str] = (CANCER, HEALTHY)
    neutral = {"patients": "cases"}

    @property
    def quantity(self) -> str:
        return f"P({self.classes[0]} | x)"

    @property
    def cases(self) -> str:
        return "patients" if self.classes == (CANCER, HEALTHY) else "cases"


class YourRule(_Homework):
    """Set two thresholds, then pay for 1,000 patients."""

    low = Threshold("Say healthy up to", 0.3)
    high = Threshold("Say cancer above", 0.7)
    batch = Button("Send in 1,000 patients")
    presets = {
        "A first guess": {},
        "The more probable class": {"low": 0.5, "high": 0.5, "batch": 1},
        "Part (a)": {"low": CUT, "high": CUT, "batch": 1},
        "Part (b)": {"low": LOW, "high": HIGH, "batch": 1},
    }

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        return in_order(values, changed, "low", "high")

    def scene(self) -> int:
        return self.batch

    def layout(self, picture: Picture) -> None:
        ward: Options = {"y": (0, 2), "yticks": [], "left": 64, "share": 1.65}
        rules: Options = {"xticks": {0: "yours", 1: "best"}, "yticks": []}
        axis = f"P({cut_to(self.classes[0], 90, SMALL)} | x)"
        self.ward, self.strip, self.totals = picture.row(
            over_thresholds(axis, title=f"The {self.cases}", **ward),
            Panel(x=(-0.5, 2.8), y=(0, 7000), title="Total loss", **rules),
        )
        beside: Options = {"ha": "right", "dx": -8, "bold": True, "free": True}
        for y, c, look in zip((1.6, 0.6), self.classes, (FIRST, SECOND), strict=True):
            write(self.ward, 0, y, f"truly\n{cut_to(c, 57, SMALL, True)}", look.colour, **beside)
        key = {"false\nnegatives": FIRST, "false\npositives": SECOND, "rejects": NEUTRAL}
        for i, (name, look) in enumerate(key.items()):
            y = 1100 + 2200 * i
            dots(self.totals, 1.55, y, look.colour, marker="s", rim="none")
            write(self.totals, 1.55, y, name, look.colour, ha="left", dx=8, bold=True)
        if self.batch:
            scores, truth = clinic().sample(1000, seed=self.batch)
            self.p, self.ill = clinic().posteriors(scores)[:, 0], truth == 0
            jitter = np.random.default_rng(0).random(len(scores))
            cloud(self.ward, self.p[self.ill], 1.3 + 0.55 * jitter[self.ill], FIRST)
            cloud(self.ward, self.p[~self.ill], 0.06 + 1.1 * jitter[~self.ill], SECOND)

    def draw(self) -> str:
        yours = band_rule(self.low, self.high, self.classes)
        strip(self.strip, yours, looks_of(self.classes))
        thresholds(self.strip, yours)
        for name in ("low", "high"):
            self.rule_handle(self.ward, name)
            self.handle(self.strip, x=name)
        words = f"Your rule: {rule_in_words(yours, self.quantity)}."
        if self.batch == 0:
            write(self.ward, 0.5, 1.6, f"1,000 {self.cases}\nare waiting", GREY, backed=True)
            return f"{words} When you are ready, send in the {self.cases}."
        counts, total = self._pay(0, self.low, self.high)
        _, least = self._pay(1, LOW, HIGH)
        return (
            f"{words} False negatives: {counts[0]}. False positives: {counts[1]}. "
            f"Rejects: {counts[2]}. Your total loss is {decimal(total)}, and the best rule's is "
            f"{decimal(least)}."
        )

    def _pay(self, at: int, low: Number, high: Number) -> tuple[list[int], Number]:
        """Draw a rule's loss. Returns its false negatives, false positives and rejects, and the total."""
        cleared, alarmed, ill = self.p <= float(low), self.p > float(high), self.ill
        counts = [int(x.sum()) for x in (cleared & ill, alarmed & ~ill, ~cleared & ~alarmed)]
        prices = [HOMEWORK_COSTS[name] for name in ("miss", "false_alarm", "reject")]
        tops = np.cumsum([0, *np.multiply(counts, prices)])
        scale = min(1, 6300 / max(tops[-1], 1))
        parts = [(at - 0.35, scale * tops[i], at + 0.35, scale * tops[i + 1]) for i in range(3)]
        boxes(self.totals, parts, [FIRST.colour, SECOND.colour, NEUTRAL.colour], PAPER)
        label = decimal(tops[-1]) + (" ↑" if scale < 1 else "")
        write(self.totals, at, scale * tops[-1], label, va="bottom", dy=2, size=13, bold=True)
        return counts, tops[-1]


def _rule_at_every_price(axes: Panel, cut: Number, closes: Number, classes: Sequence[str]) -> None:
    """The reject band narrows from the whole width, when it is free, to a point at `closes`."""
    top, apex = axes.y[1], (float(cut), float(closes))
    sides = [[(x, 0), apex, (apex[0], top), (x, top)] for x in (0, 1)]
    polygons(axes, [*sides, [(0, 0), apex, (1, 0)]], [SECOND.tint, FIRST.tint, NEUTRAL.tint], INK)
    first, second = (f"say {fitted(axes, c, 0.35, bold=False)}" for c in classes)
    if cut < 0.6:
        write(axes, (1 + cut) / 2, 0.73 * top, first)
    if cut > 0.4:
        write(axes, cut / 2, 0.88 * top, second)
    elif cut > 0:
        write(axes, cut, 0.93 * top, f"← {second}", SECOND.colour, ha="left", dx=2, backed=True)
    if closes > 0.2 * top:
        write(axes, (1 + cut) / 3, closes / 5, REJECT)


class PriceOfNotKnowing(_Homework):
    """The reject band at every cost of rejecting."""

    reject = Cost("Cost of rejecting", HOMEWORK_COSTS["reject"], steps(0, 12, 0.1))
    false_alarm = Cost("Cost of a false positive", HOMEWORK_COSTS["false_alarm"], steps(0, 12, 0.5))
    miss = Cost("Cost of a false negative", HOMEWORK_COSTS["miss"])
    presets = {
        "The homework": {},
        "A cheap specialist": {"reject": 1},
        "Nearly closed": {"reject": 7},
        "Closed": {"reject": 8},
    }

    def scene(self) -> float:
        return room_for(max(1.1 * highest_risk(self.false_alarm, self.miss), self.reject), usual=12)

    def layout(self, picture: Picture) -> None:
        top, names = self.scene(), [f"say {c}" for c in self.classes]
        self.axes, self.strip, self.map = picture.row(
            risk_panels(picture, (0, 1.04 * top), self.classes[0], names, share=1.3),
            Panel(
                y=(0, top), xticks=CHANCE_TICKS, title="The rule at every cost",
                xlabel=f"P({cut_to(self.classes[0], 90, SMALL)} | x)", ylabel="cost of rejecting",
                stacked=160,
            ),
        )  # fmt: skip

    def givens(self) -> None:
        level(self.map, self.reject, PURPLE, 2.2)
        dots(self.map, 1, self.reject, marker="<", rim="none")

    def draw(self) -> str:
        if self.false_alarm == self.miss == 0:
            raise NoAnswer("Both errors are free, so there is never a reason to pay for rejecting.")
        loss = two_class_loss(self.false_alarm, self.miss, self.reject, self.classes)
        regions = risk_lines(self.axes, self.strip, loss)
        cut = self.false_alarm / (self.false_alarm + self.miss)
        closes = highest_risk(self.false_alarm, self.miss)
        _rule_at_every_price(self.map, cut, closes, self.classes)
        for axes in (self.axes, self.map):
            self.handle(axes, y="reject")
        return (
            f"With reject at {plain(self.reject)}: {rule_in_words(regions, self.quantity)}. "
            f"The band closes at a cost of {both(closes)}."
        )


def _with_band(pieces: list[Region]) -> list[Region]:
    """The same rule, but rejecting in the homework's band."""
    below = [piece._replace(high=min(piece.high, LOW)) for piece in pieces]
    above = [piece._replace(low=max(piece.low, HIGH)) for piece in pieces]
    return merged([*below, Region(REJECT, LOW, HIGH), *above])


class Clinic(_Homework):
    """The homework's costs on a whole population."""

    cut = Threshold("Say cancer above", 0.5)
    prior = Chance("Prior of cancer", 0.1)
    gap = Slider("Gap between the means", 2, steps(0.5, 4, 0.1), limits=(0.1, 10))
    rejecting = Switch(f"Reject from {ratio(LOW)} to {ratio(HIGH)}, at a cost of 3", False)
    presets = {
        "Threshold 1/2": {},
        "Threshold 1/9": {"cut": CUT},
        "With reject": {"cut": CUT, "rejecting": True},
    }

    def scene(self) -> int:
        return max(6, math.ceil(self.gap + 2))

    def layout(self, picture: Picture) -> None:
        title, score = "Prior × density, errors shaded", "test score x (simulated)"
        self.left, self.strip, self.errors, self.losses = picture.row(
            over_strip((-3, self.scene()), score, y=(0, 0.43), title=title, share=5),
            Row(bar_panel("Errors", [""], 0.3), bar_panel("Mean loss", [""], 8)),
        )

    def givens(self) -> None:
        self.model = two_gaussians(self.prior, (self.gap, 0), self.classes)
        class_curves(self.left, self.model)

    def draw(self) -> str:
        model, first = self.model, self.classes[0]
        pieces = band_rule(self.cut, self.cut, self.classes)
        answers = model.regions_of(pieces)
        regions = model.regions_of(_with_band(pieces)) if self.rejecting else answers
        errors_filled(self.left, model, regions)
        strip(self.strip, regions, looks_of(self.classes))
        score = answers[0].high
        if (at := min(max(score, -3), self.scene())) == score:
            rule(self.left, score)
        for axes in (self.left, self.strip):
            self.free_handle("cut", axes, at, None, lambda x, _: {"cut": model.posterior(x)[first]})
        outcomes = model.outcomes(regions)
        loss = two_class_loss(**HOMEWORK_COSTS, classes=self.classes)
        errors, mean_loss = error_rate(outcomes), loss.total(outcomes)
        labelled_bars(self.errors, [errors], [percent(errors)], GREY, size=14, bold=True)
        labelled_bars(self.losses, [mean_loss], [amount(mean_loss)], GREY, size=14, bold=True)
        rejected = f", {percent(sum(outcomes.get(REJECT, {}).values()))} are rejected"
        band, rejected = (" and reject on", rejected) if self.rejecting else ("", "")
        return (
            f"With the threshold at {self.quantity} = {plain(self.cut)}{band}, {percent(errors)} of "
            f"{self.cases} get the wrong answer{rejected}, and the mean loss is {amount(mean_loss)}."
        )
