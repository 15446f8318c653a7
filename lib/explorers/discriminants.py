"""Notebook 07: discriminants and decision regions."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from lib import datasets
from lib.decision import REJECT, Loss, two_class_loss
from lib.gaussians import Gaussian, Gaussian2D, GaussianClasses
from lib.numerals import fixed, listed, percent, plain, ratio
from lib.pictures.axes import room_for
from lib.pictures.drawing import (
    Options,
    cloud,
    curve,
    dots,
    labelled_bars,
    level,
    line,
    upright,
    write,
)
from lib.pictures.maps import grid_of, hill, map_from_risks
from lib.pictures.motifs import action_name, bar_panel, looks_of, over_strip, rule_in_words, strip
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import CLASSES, FIRST, GREY, INK, PURPLE, SECOND, Look
from lib.support.arrays import Floats
from lib.support.checks import Number
from lib.widgets.controls import (
    Chance,
    Cost,
    CostOrOff,
    Grid,
    Menu,
    Switch,
    Threshold,
    steps,
)
from lib.widgets.explorer import Explorer

RISKS = ("high risk", "low risk", "medium risk")
MISSES = steps(1, 10, 0.5)
AXES = {
    "prior × density": (0, 0.03),
    "ln(prior × density)": (-12, -2),
    "posterior": (0, 1.15),
    "minus risk": (-5.5, 0.8),
}


def _scores(model: GaussianClasses, loss: Loss, x: Floats) -> dict[str, Floats]:
    return {
        "prior × density": model.joint(x),
        "ln(prior × density)": np.maximum(model.log_joint(x), -99),
        "posterior": model.posteriors(x),
        "minus risk": -model.risks(x, loss),
    }


def _score_curves(axes: Panel, x: Floats, g: Floats) -> None:
    bottom, top = axes.y
    for i, look, at, name in (0, FIRST, 27, "g₁, high risk"), (1, SECOND, 112, "g₂, low risk"):
        curve(axes, x, g[:, i], look)
        y = np.clip(g[at - 26 : at + 26, i].max(), bottom, top - 0.1 * (top - bottom))
        write(axes, x[at], y, name, look.colour, va="bottom", dy=3, bold=True, backed=True)


class SwitchTheScore(Explorer):
    """Four scores for the same applicants, and the border that each draws."""

    score = Menu("Score", "prior × density", list(AXES))
    miss = Cost("Cost of a bad loan", 1, steps(1, 5, 0.25))
    prior = Chance("Prior of high risk", 0.3)
    presets = {
        "Equal losses": {},
        "Posterior, unequal losses": {"score": "posterior", "miss": 5},
        "Minus risk, unequal losses": {"score": "minus risk", "miss": 5},
    }

    def scene(self) -> tuple[str, float, float]:
        low, high = AXES[self.score]
        stretch = room_for(max(self.miss, 1), usual=5) / 5 if self.score == "minus risk" else 1
        return self.score, stretch * low, stretch * high

    def layout(self, picture: Picture) -> None:
        _, low, high = self.scene()
        frame = partial(over_strip, (0, 100), "income (simulated)", yticks=None, stacked=120)
        self.left, left_strip, self.right, right_strip = picture.row(
            frame(y=(low, high), title=f"g = {self.score}"),
            frame(y=(low - high, high - low), title="The difference, g₁ − g₂"),
        )
        level(self.right, 0)
        self.strips = (left_strip, right_strip)

    def draw(self) -> str:
        high, low = RISKS[:2]
        model = GaussianClasses(
            {high: self.prior, low: 1 - self.prior}, {high: Gaussian(30, 12), low: Gaussian(55, 12)}
        )
        loss, x = two_class_loss(1, self.miss, classes=(high, low)), np.linspace(0, 100, 151)
        g = _scores(model, loss, x)[self.score]
        _score_curves(self.left, x, g)
        line(self.right, x, g[:, 0] - g[:, 1], INK, 2.6)

        best = model.regions(loss)
        regions = (
            best if self.score == "minus risk" else model.regions(Loss.zero_one(model.classes))
        )
        for axes, under in zip((self.left, self.right), self.strips, strict=True):
            strip(under, regions, looks_of(model.classes))
            for region in regions[1:]:
                upright(axes, region.low, dashes=(4, 3))
        verdict = "is" if regions == best else "is not"
        return (
            f"The larger score gives this rule: {rule_in_words(regions, 'income', lambda x: fixed(x, 1))}. "
            f"With a bad loan at {plain(self.miss)} and a lost customer at 1, "
            f"that {verdict} the rule of least risk."
        )


def _key(axes: Panel, looks: Mapping[str, Look], shares: Mapping[str, float]) -> None:
    for i, (action, look) in enumerate(looks.items()):
        dots(axes, 0.05, i + 0.5, look.tint, 20, "s", rim=INK, rim_width=0.8)
        write(axes, 0.14, i + 0.5, action_name(action), look.colour, ha="left", bold=True)
        write(axes, 1, i + 0.5, percent(shares.get(action, 0), 0), ha="right")


def _lending(table: Sequence[Sequence[Number]], miss: Number) -> tuple[GaussianClasses, Loss]:
    rows = dict(zip(RISKS, table, strict=False))
    total = sum(row[3] for row in rows.values())
    model = GaussianClasses(
        {c: row[3] / total for c, row in rows.items()},
        {c: Gaussian2D(row[:2], [row[2]] * 2) for c, row in rows.items()},
    )
    # Every error costs 1, but for lending to a high risk.
    loss = Loss({a: {c: (a != c) * (miss if c == RISKS[0] else 1) for c in rows} for a in rows})
    return model, loss


class CreditMap(Explorer):
    """Simulated applicants by income and savings, and the best action for each."""

    START = [[30, 20, 10, 30], [65, 40, 10, 70], [68, 8, 10, 30]]
    classes = Grid(
        "Class", START, RISKS, ["income", "savings", "spread", "weight"], low=1, high=100
    )
    miss = Cost("Cost of a bad loan", 1, MISSES)
    reject = CostOrOff("Reject", None, steps(0, 1, 0.01))
    three = Switch("Add the third class, medium risk", False)
    presets = {
        "Equal spreads": {},
        "Unequal spreads": {"classes": [[38, 24, 6, 30], [60, 35, 18, 70], START[2]]},
        "Losses and reject": {"miss": 5, "reject": 0.2},
        "Three classes": {"three": True},
    }

    def layout(self, picture: Picture) -> None:
        labels: Options = {"xlabel": "income x₁ (simulated)", "ylabel": "savings x₂"}
        self.map, self.key = picture.row(
            Panel(x=(0, 100), y=(0, 60), share=1.7, stacked=150, **labels),
            Panel(y=(4, 0), bare=True, title="Share of the map", stacked=100),
        )
        self.grid = grid_of(self.map)

    def draw(self) -> str:
        model, loss = _lending(self.classes[: 2 + self.three], self.miss)
        loss = loss if self.reject is None else loss.with_reject(self.reject)
        looks = {action: looks_of(RISKS)[action] for action in loss.actions}
        shares = map_from_risks(self.map, self.grid, model.risks(self.grid, loss), looks)
        for i, (c, bell) in enumerate(model.bells.items()):
            x, y = bell.mean
            if y <= 60:
                hill(self.map, bell, looks[c], c)
            self.free_handle(c, self.map, x, min(y, 60), partial(self._moved, i))
        _key(self.key, looks, shares)
        areas = listed(f"{action_name(a)} on {percent(share, 0)}" for a, share in shares.items())
        equal = len({row[2] for row in self.classes[: 2 + self.three]}) == 1
        return (
            f"The spreads {'are equal' if equal else 'differ'}, and a bad loan costs "
            f"{plain(self.miss)}. The best action is to {areas} of the map."
        )

    def _moved(self, row: int, x: float, y: float) -> dict[str, Any]:
        table: list[list[Any]] = [list(line) for line in self.classes]
        table[row][:2] = (max(1, round(x)), max(1, round(y)))
        return {"classes": table}


class RealCredit(Explorer):
    """Real loans, a hill fitted to each class, and what the rule costs against two blind ones."""

    miss = Cost("Cost of a bad loan", 5, MISSES)
    cut = Threshold("Refuse above P(bad)", 0.5)
    presets = {"Cut at 1/2": {}, "Cut at 1/6": {"cut": "1/6"}}

    def scene(self) -> float:
        return room_for(max(0.29 * self.miss, 1), usual=2.9)

    def layout(self, picture: Picture) -> None:
        loans = datasets.complete(datasets.columns("credit"))
        x = np.log10(1 + np.column_stack([loans["income"], loans["assets"]]))
        self.bad = loans["status"] == "bad"
        model = GaussianClasses.fit(x, loans["status"])
        self.map, self.costs = picture.row(
            Panel(
                x=(1.2, 3), y=(-0.8, 5.6), xlabel="income (log scale)", ylabel="assets", share=1.5,
                xticks={np.log10(1 + n): str(n) for n in (30, 100, 300)}, stacked=170,
                yticks={0: "none", 2: "100", 4: "10,000"}, title="A sample of loans (● bad, ■ good)",
            ),
            bar_panel("Mean loss", ["this\nrule", "accept\nall", "refuse\nall"], self.scene()),
        )  # fmt: skip
        self.grid = grid_of(self.map)
        self.p, self.on_grid = model.posteriors(x)[:, 0], model.posteriors(self.grid)
        shown = x[::5] + np.random.default_rng(0).normal(0, 0.2, x[::5].shape) * (x[::5] == 0)
        for look, who in ((SECOND, ~self.bad[::5]), (FIRST, self.bad[::5])):
            cloud(self.map, shown[who, 0], shown[who, 1], look, 3.2)

    def draw(self) -> str:
        cut = float(self.cut)
        risks = self.on_grid[..., ::-1] * [cut, 1 - cut]  # of losses that put the threshold there
        map_from_risks(self.map, self.grid, risks, {"refuse": FIRST, "accept": SECOND})
        if cut < 0.6:
            write(self.map, 1.24, 1.2, "refuse", FIRST.colour, bold=True, backed=True)
        if cut > 0.12:
            write(self.map, 2.96, 5.1, "accept", SECOND.colour, bold=True, backed=True)

        refused = self.p > cut
        misses, lost = (self.bad & ~refused).mean(), (~self.bad & refused).mean()
        costs = [self.miss * misses + lost, self.miss * self.bad.mean(), 1 - self.bad.mean()]
        labelled_bars(self.costs, costs, [fixed(cost) for cost in costs], [PURPLE, GREY, GREY])
        return (
            f"Refusing above P(bad) = {ratio(self.cut)} turns away {percent(refused.mean(), 0)} "
            f"of applicants, with {percent(misses + lost)} errors and a mean loss of "
            f"{fixed(costs[0])}. Accepting everyone gives {percent(self.bad.mean())} errors "
            f"and {fixed(costs[1])}."
        )


class PenguinMap(Explorer):
    """Three real species, and the band in which to ask an expert."""

    reject = CostOrOff("Reject", None, steps(0.01, 0.5, 0.01))
    presets = {"Always decide": {}, "Reject at 0.1": {"reject": 0.1}}

    def layout(self, picture: Picture) -> None:
        birds = datasets.complete(datasets.columns("penguins"), "bill_length")
        self.x = np.column_stack([birds["bill_length"], birds["flipper_length"]])
        self.species = birds["species"]
        self.model = GaussianClasses.fit(self.x, self.species)
        labels: Options = {"xlabel": "bill length, mm", "ylabel": "flipper length, mm"}
        (self.map,) = picture.row(Panel(x=(30, 61), y=(168, 235), stacked=220, **labels))
        self.grid = grid_of(self.map, 110, 50)
        places = [(32.5, 213), (57, 188), (42, 229)]
        for c, look, place in zip(self.model.classes, CLASSES, places, strict=True):
            x, y = self.x[self.species == c].T
            dots(self.map, x, y, look.colour, 5 if picture.narrow else 6, look.marker, zorder=2)
            write(self.map, *place, c, look.colour, bold=True, backed=True)

    def draw(self) -> str:
        loss = Loss.zero_one(self.model.classes)
        loss = loss if self.reject is None else loss.with_reject(self.reject)
        looks = {action: looks_of(self.model.classes)[action] for action in loss.actions}
        map_from_risks(self.map, self.grid, self.model.risks(self.grid, loss), looks)
        said = self.model.decide(self.x, loss)
        rejected = (said == REJECT).sum()
        wrong = (said != self.species).sum() - rejected
        band = "" if self.reject is None else f", and {rejected} fall in the grey reject band"
        return f"Of {len(said)} penguins, {wrong} are given the wrong species{band}."
