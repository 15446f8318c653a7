"""Four discriminants for the same applicants."""

from functools import partial

import numpy as np

from lib.decision import Loss, two_class_loss
from lib.gaussians import Gaussian, GaussianClasses
from lib.numerals import decimal, fixed, plain
from lib.pictures.axes import room_for
from lib.pictures.drawing import (
    curve,
    level,
    line,
    upright,
    write,
)
from lib.pictures.motifs import looks_of, over_strip, rule_in_words, strip
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, GREY, INK, SECOND
from lib.support.arrays import Floats
from lib.widgets.controls import (
    Chance,
    Cost,
    Menu,
    steps,
)
from lib.widgets.explorer import Explorer

APPLICANTS = ("defaults", "repays", "pays late")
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


def _over(axes: Panel, x: float, text: str, colour: str, bold: bool = False) -> None:
    """Above the panel, since the controls can take a curve to any place inside it."""
    write(
        axes,
        x,
        axes.y[1],
        text,
        colour,
        ha="right" if x else "left",
        va="bottom",
        dy=3,
        bold=bold,
        free=True,
    )


class SwitchTheScore(Explorer):
    """Four scores for the same applicants, and the boundary that each draws."""

    score = Menu("Score", "prior × density", list(AXES))
    miss = Cost("Cost of a bad loan", 1, steps(1, 5, 0.25))
    prior = Chance("Prior of defaults", 0.3)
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
        frame = partial(
            over_strip, (0, 100), "income (simulated)", yticks=None, stacked=120, above=16
        )
        self.left, left_strip, self.right, right_strip = picture.row(
            frame(y=(low, high), title=f"g = {self.score}"),
            frame(y=(low - high, high - low), title="The difference, g₁ − g₂"),
        )
        level(self.right, 0)
        self.strips = (left_strip, right_strip)
        for x, look, name in (0, FIRST, "g₁, defaults"), (100, SECOND, "g₂, repays"):
            _over(self.left, x, name, look.colour, bold=True)

    def givens(self) -> None:
        costs = f"bad loan: {decimal(self.miss)}, lost customer: 1"
        _over(self.right, 100, costs, GREY)

    def draw(self) -> str:
        one, two = APPLICANTS[:2]
        model = GaussianClasses(
            {one: self.prior, two: 1 - self.prior}, {one: Gaussian(30, 12), two: Gaussian(55, 12)}
        )
        loss, x = two_class_loss(1, self.miss, classes=(one, two)), np.linspace(0, 100, 151)
        g = _scores(model, loss, x)[self.score]
        for heights, look in zip(g.T, (FIRST, SECOND), strict=True):
            curve(self.left, x, heights, look)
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
