"""A utility curve and a bet."""

import numpy as np

from lib.numerals import decimal, plain
from lib.pictures.drawing import beside, dots, labelled_bars, line
from lib.pictures.motifs import bar_panel
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import GREY, INK, PURPLE, SECOND, THIRD
from lib.support.arrays import Floats
from lib.widgets.controls import Slider, Threshold, steps
from lib.widgets.explorer import Explorer

WEALTH = 100
MONEY = np.linspace(0, 1, 60) ** 2 * 2 * WEALTH  # closer together where the curve is steep


class TheBet(Explorer):
    """You have 100, and may win or lose the stake. The utility of money is a power of it."""

    stake = Slider("Stake", 96, steps(0, WEALTH, 1))
    p = Threshold("Probability of winning", 0.5)
    power = Slider("Power", 0.5, steps(0.2, 2, 0.1))
    presets = {
        "Square root": {},
        "A small stake": {"stake": 10},
        "Straight line": {"power": 1},
        "Square": {"power": 2},
    }

    def layout(self, picture: Picture) -> None:
        """Heights are shares of the utility of 200, so that the axes hold still."""
        self.axes, self.bars = picture.row(
            Panel(
                x=(0, 2 * WEALTH), y=(0, 1.12), yticks=[], xlabel="money", ylabel="utility",
                share=2.4, stacked=170,
            ),
            bar_panel("Expected utility", ["refuse", "bet"]),
        )  # fmt: skip

    def _outcomes(self) -> tuple[Floats, float, float]:
        """The money after losing and after winning, the power, and the utility of 200."""
        power = float(self.power)
        ends = np.array([WEALTH - self.stake, WEALTH + self.stake], float)
        return ends, power, (2 * WEALTH) ** power

    def givens(self) -> None:
        ends, power, top = self._outcomes()
        line(self.axes, MONEY, MONEY**power / top, INK)
        dots(self.axes, ends, ends**power / top, PURPLE, 12)

    def draw(self) -> str:
        (ends, power, top), p = self._outcomes(), float(self.p)
        mean, betting = float(ends @ (1 - p, p)), float(ends**power @ (1 - p, p))
        refusing = WEALTH**power
        certain = betting ** (1 / power)
        line(self.axes, ends, ends**power / top, PURPLE, 1.6)
        heights = [betting / top, betting / top, 0]
        line(self.axes, [mean, certain, certain], heights, GREY, 1.4, dashes=(3, 2))
        beside(self.axes, certain, 0.05, decimal(certain, 4), GREY, 1 if certain < WEALTH else -1)
        side = 1 if power <= 1 else -1
        for name, x, y, look, to in (
            ("refuse", WEALTH, refusing, SECOND, -side),
            ("bet", mean, betting, THIRD, side),
        ):
            dots(self.axes, x, y / top, look.colour, 11, look.marker)
            beside(self.axes, x, y / top - 0.04 * to, name, look.colour, to)
        self.free_handle(
            "lose", self.axes, ends[0], ends[0] ** power / top, lambda x, _: {"stake": WEALTH - x}
        )
        self.free_handle(
            "win", self.axes, ends[1], ends[1] ** power / top, lambda x, _: {"stake": x - WEALTH}
        )
        labels, colours = [decimal(refusing, 4), decimal(betting, 4)], [SECOND.colour, THIRD.colour]
        labelled_bars(self.bars, [refusing / top, betting / top], labels, colours, bold=True)
        verdict = "Bet" if betting > refusing else "Refuse"
        return (
            f"The bet leaves you with {plain(WEALTH - self.stake)} or {plain(WEALTH + self.stake)}, "
            f"and {decimal(mean, 4)} on average. To you it is as good as a certain {decimal(certain, 4)}. "
            f"{'Betting and refusing tie' if np.isclose(betting, refusing, 1e-12, 0) else verdict}."
        )
