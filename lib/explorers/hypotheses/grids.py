"""The posterior over a grid of values of p."""

from typing import Any

import numpy as np

from lib.explorers.coin import christened
from lib.numerals import counted, decimal, fixed, listed
from lib.pictures.drawing import bars, beside, curve, line, shade, upright, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import GREY, INK, THIRD, Look
from lib.softmax import softmax
from lib.support.arrays import Floats
from lib.widgets.controls import Menu, WholeSlider
from lib.widgets.explorer import Explorer

FINE = np.arange(1001) / 1000
ENDS = {0: "0", 0.5: "0.5", 1: "1"}
QUARTERS = {0: "0", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1: "1"}
COUNTS = [*range(21), *range(25, 101, 5)]


def log_likelihood(p: Floats, heads: int, tails: int) -> Floats:
    """Minus infinity where p cannot give the tosses."""
    with np.errstate(divide="ignore"):
        return sum((n * np.log(x) for n, x in ((heads, p), (tails, 1 - p)) if n), 0 * p)


def _largest(values: Floats) -> str:
    return decimal(values.max(), sure=(values > 0).sum() == 1)


def _peaks(p: Floats, heights: Floats) -> str:
    """Where the heights are largest."""
    best = p[heights >= heights.max() * (1 - 1e-9)]
    if len(best) > 2:
        return "a tie"
    return f"p = {listed(map(decimal, best), 'or')}" + (" (a tie)" if len(best) > 1 else "")


def _outline(p: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """About a hundred points of a curve, all from where it can be told from the axis."""
    seen = np.flatnonzero(heights > heights.max() / 2000)
    inside = np.linspace(seen[0] - 1, seen[-1] + 1, 90).round().astype(int)
    kept = np.unique(np.r_[0, inside, heights.argmax(), len(p) - 1].clip(0, len(p) - 1))
    return p[kept], heights[kept]


class ManyCoins(Explorer):
    """Prior times likelihood, normalised, for every p on a grid."""

    coins = WholeSlider("Hypotheses", 5, [3, 5, 11, 21, 51, 101, 201, 501, 1001])
    prior = Menu("Prior", "uniform", ["uniform", "favours fair"])
    heads = WholeSlider("Heads seen", 2, COUNTS)
    tails = WholeSlider("Tails seen", 1, COUNTS)
    presets = {
        "Five coins": {},
        "Favours fair": {"prior": "favours fair"},
        "1,001 coins": {"coins": 1001},
        "Ten times the tosses": {"coins": 1001, "heads": 20, "tails": 10},
    }

    def columns(self) -> tuple[Floats, Floats, Floats, Floats]:
        """The grid, and its priors, likelihoods and posteriors."""
        p = np.linspace(0, 1, self.coins)
        weight = np.ones(self.coins) if self.prior == "uniform" else 3 - 4 * abs(p - 0.5)
        likelihood = p**self.heads * (1 - p) ** self.tails
        product = weight * likelihood
        return p, weight / weight.sum(), likelihood, product / product.sum()

    def layout(self, picture: Picture) -> None:
        options: dict[str, Any] = {
            "x": (-0.13, 1.13),
            "y": (0, 1.4),
            "xticks": QUARTERS,
            "yticks": [],
        }
        self.panels = picture.row(
            Panel(title="Prior", xlabel="p", stacked=70, **options),
            Panel(title="× Likelihood", xlabel="p", stacked=90, **options),
            Panel(title="Normalised: posterior", xlabel="p", stacked=110, share=1.15, **options),
        )

    def givens(self) -> None:
        p, prior, *_ = self.columns()
        self._show(self.panels[0], p, prior, Look(GREY, (), "o"), "")

    def draw(self) -> str:
        p, _, likelihood, posterior = self.columns()
        self._show(self.panels[1], p, likelihood, Look(INK, (), "o"), "ML")
        self._show(self.panels[2], p, posterior, Look(THIRD.colour, (), "o"), "MAP")
        return (
            f"After {counted(self.heads, 'head')} and {counted(self.tails, 'tail')}, among "
            f"{self.coins:,} hypotheses, ML is {_peaks(p, likelihood)} and MAP is "
            f"{_peaks(p, posterior)}. The largest posterior is {_largest(posterior)}."
        )

    def _show(self, axes: Panel, p: Floats, values: Floats, look: Look, badge: str) -> None:
        """Each panel has its own scale, so the largest value is written on it."""
        heights = values / values.max()
        if len(p) <= 51:
            bars(axes, p, heights, look.colour, min(0.16, 0.7 / (len(p) - 1)))
        else:
            shade(axes, *_outline(p, heights), look.tint)
            curve(axes, *_outline(p, heights), look)
        flat = heights.min() > 1 - 1e-9
        at = 0.5 if flat else p[heights.argmax()]
        most = _largest(values) if badge == "MAP" else decimal(values.max())
        words = f"{most} each" if flat else f"{badge}\nheight {most}"
        write(axes, at, 1, words.strip(), look.colour, va="bottom", dy=2, bold=True)


class PriorAgainstData(Explorer):
    """Two priors over 1,001 coins, and their posteriors after tosses of which 60% are heads."""

    LOOKS = {"uniform": Look(THIRD.colour, (), "o"), "sceptic": Look(INK, (4, 1.5), "s")}
    LOG_PRIORS = {"uniform": 0 * FINE, "sceptic": log_likelihood(FINE, 50, 50)}
    n = WholeSlider(
        "Tosses, 60% heads",
        10,
        [*range(0, 100, 5), *range(100, 1000, 50), *range(1000, 10_001, 500)],
        time=True,
    )
    presets = {"6 of 10": {}, "60 of 100": {"n": 100}, "600 of 1,000": {"n": 1000}}

    def tosses(self) -> tuple[int, int]:
        heads = round(0.6 * self.n)
        return heads, self.n - heads

    def scene(self) -> float:
        """The top of the axes. It moves in a few large steps, so that growth can be seen."""
        return 0.015 if self.n <= 100 else 0.04 if self.n <= 1500 else 0.1

    def layout(self, picture: Picture) -> None:
        top, label = self.scene(), "p, the chance of heads"
        priors, self.axes = picture.row(
            Panel(y=(0, top), title="Two priors", xlabel=label, ylabel="probability", stacked=110),
            Panel(y=(0, top), title="Their posteriors", xlabel=label, share=1.5, stacked=150),
        )
        for name, look in self.LOOKS.items():
            curve(priors, *_outline(FINE, prior := softmax(self.LOG_PRIORS[name])), look)
            at = 0.15 if name == "uniform" else 0.5
            write(priors, at, prior.max(), name, look.colour, va="bottom", dy=3, bold=True)

    def draw(self) -> str:
        heads, tails = self.tosses()
        logs, best = log_likelihood(FINE, heads, tails), {}
        for row, (name, look) in enumerate(self.LOOKS.items()):
            posterior = softmax(self.LOG_PRIORS[name] + logs)
            curve(self.axes, *_outline(FINE, posterior), look)
            best[name], y = _peaks(FINE, posterior), (0.93 - 0.11 * row) * self.axes.y[1]
            line(self.axes, [0.03, 0.12], y, look.colour, dashes=look.dashes)
            write(self.axes, 0.14, y, name, look.colour, ha="left", bold=True)
        return (
            f"After {counted(heads, 'head')} and {counted(tails, 'tail')}, MAP is {best['uniform']} "
            f"from the uniform prior, and {best['sceptic']} from the sceptic's prior."
        )


class LondonGrid(Explorer):
    """The posterior over 1,001 chances of a boy, from a uniform prior."""

    NEAR = slice(500, 541)
    year = WholeSlider("Use the years up to", 1710, range(1629, 1711), time=True)
    presets = {"All 82 years": {}, "One year": {"year": 1629}, "Ten years": {"year": 1638}}

    def layout(self, picture: Picture) -> None:
        options: dict[str, Any] = {"y": (0, 0.8), "xlabel": "p, the chance of a boy"}
        self.whole, self.near = picture.row(
            Panel(title="All 1,001 hypotheses", ylabel="posterior", xticks=ENDS, stacked=90, **options),
            Panel(
                x=(0.498, 0.542), xticks=(0.5, 0.51, 0.52, 0.53, 0.54), share=1.9, stacked=150,
                title="Enlarged: p from 0.5 to 0.54", **options,
            ),
        )  # fmt: skip
        upright(self.near, 0.5, GREY)
        beside(self.near, 0.5, 0.74, "fair", GREY)

    def draw(self) -> str:
        boys, girls = christened(self.year)
        posterior = softmax(log_likelihood(FINE, boys, girls))
        line(self.whole, *_outline(FINE, posterior), THIRD.colour, 1.6, clip=False)
        bars(self.near, FINE[self.NEAR], posterior[self.NEAR], THIRD.colour, 0.0008)
        at, most = FINE[posterior.argmax()], posterior.max()
        write(self.near, at, most, f"MAP: p = {fixed(at, 3)}", va="bottom", dy=3, bold=True)
        needed = int((np.sort(posterior)[::-1].cumsum() < 0.95).sum()) + 1
        return (
            f"After {boys:,} boys and {girls:,} girls, MAP is p = {fixed(at, 3)}, with posterior "
            f"{decimal(most)}. The best {needed} hypotheses hold more than 95% of the probability."
        )
