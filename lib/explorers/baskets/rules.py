"""The rules in any baskets, filtered by two thresholds."""

from collections.abc import Sized
from fractions import Fraction
from functools import cache
from math import ceil, floor, log10
from typing import Any

import numpy as np

from lib.datasets import supermarket
from lib.explorers.baskets.mining import ANY_SIZE, MEASURES, STOPS, Mined, Search
from lib.numerals import counted, decimal, shortened
from lib.pictures.drawing import dots, level, lines, text_width, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FAINT, FIRST, GREY, INK, SECOND
from lib.widgets.controls import Chance, Menu, Slider, Switch, exact
from lib.widgets.explorer import Explorer, NoAnswer

SHOWN = 5
NAME_CHARACTERS = 52  # in the summary, shared among the items of a rule
CELLS = 60  # along each axis of the scatter, which draws one dot for all the rules in a cell
RARE: dict[str, dict[str, Any]] = {
    "Rare rules": {"min_support": 0.0002, "min_confidence": 0},
    "Rare rules in noise": {"min_support": 0.0002, "min_confidence": 0, "shuffle": True},
}


@cache
def supermarket_search(max_len: int | None) -> Search:
    return Search(supermarket(), max_len)


def support_slider(lowest: Fraction, default: Fraction) -> Slider:
    return Slider("Minimum support", default, [stop for stop in STOPS if stop >= lowest])


class Rules(Explorer):
    """Every rule that passes, and the best five. The baskets are the supermarket's unless given."""

    min_support = support_slider(exact(0.0002), exact(0.01))
    min_confidence = Chance("Minimum confidence", 0.3)
    rank_by = Menu("Rank by", "lift", MEASURES)
    shuffle = Switch("Shuffle the items", False)
    presets = {
        "By lift": {},
        "By confidence": {"rank_by": "confidence"},
        **RARE,
    }

    def __init__(self, baskets: Any = None, max_len: int | None = None, **values: Any) -> None:
        if isinstance(baskets, Search):
            self.search = baskets
        else:
            self.search = (
                supermarket_search(max_len) if baskets is None else Search(baskets, max_len)
            )
        self._deeper = self.search  # for supports at which more than pairs can be afforded
        if max_len is None and self.search.max_len == 2 and isinstance(baskets, Sized):
            deeper = Search(baskets, ANY_SIZE)
            self._deeper = deeper if deeper.items == self.search.items else self.search
        if baskets is not None or max_len is not None:
            self._fit_controls()
        self.between = " + " if any("," in str(x) for x in self.search.items) else ", "
        self._lines: dict[tuple[str, frozenset[int], float], str] = {}
        super().__init__(**values)

    def passing(self) -> tuple[Search, Mined, Any]:
        """The search for these thresholds, its rules, and the positions of those that pass."""
        search = self._deeper if self.min_support >= self._deeper.min_support else self.search
        mined = search.shuffled if self.shuffle else search.real
        return search, mined, mined.passing(self.min_support, self.min_confidence, self.rank_by)

    def _fit_controls(self) -> None:
        """Stop the slider where the search stopped, and open on thresholds that some rule meets."""
        lowest = self.search.min_support
        low = max(lowest, self.search.twice)
        usual = [(max(low, exact(0.01)), exact(0.3)), (low, exact(0.3))]
        support, confidence = next(
            (pair for pair in usual if len(self.search.real.passing(*pair, "lift"))),
            (lowest, Fraction(0)),
        )
        self.controls = {
            **self.controls,
            "min_support": support_slider(lowest, support),
            "min_confidence": Chance("Minimum confidence", confidence),
        }
        opening = {name: control.default for name, control in self.controls.items()}
        rare = {**opening, "min_support": lowest, "min_confidence": 0}
        states = (opening, {**opening, "rank_by": "confidence"}, rare, {**rare, "shuffle": True})
        self.presets = dict(zip(self.presets, states, strict=True))

    def layout(self, picture: Picture) -> None:
        every = dict.fromkeys([self.search.real, self._deeper.real])
        # The vertical axis holds the logarithm of the lift.
        lifts = np.log10(np.concatenate([*(x.measures["lift"] for x in every), [0.5, 5]]))
        low, high = lifts.min() - 0.1, lifts.max() + 0.3
        ticks = [10.0**power for power in range(floor(low), ceil(high))]
        if high - low < 2.5:
            ticks = [tick * digit for tick in ticks for digit in (1, 2, 5)]
        left = 0.75 * float(self.search.min_support)
        shares = (0.001, 0.01, 0.1, 1) if left < 0.01 else (0.02, 0.05, 0.2, 0.5, 1)
        self.scatter, self.table = picture.row(
            Panel(
                x=(left, 1.2), y=(low, high), log_x=True, xlabel="support", ylabel="lift", above=14,
                xticks={x: decimal(x) for x in shares if x > left}, stacked=170,
                yticks={log10(y): decimal(y) for y in ticks if low <= log10(y) <= high},
            ),
            Panel(y=(SHOWN + 0.6, -0.6 if picture.narrow else -0.1), bare=True, share=2, stacked=215),
            height=280,
        )  # fmt: skip
        # If narrow, a rule's first line has the whole width, and its measures end the second.
        self.drop = 0.2 if picture.narrow else 0
        self.widths = (1, 0.42) if picture.narrow else (0.5, 0.5)
        self.edges = (0.6, 0.86, 1) if picture.narrow else (0.665, 0.87, 1)
        for mined in every:
            self._dots(mined, mined.order["lift"], FAINT, 1)
        level(self.scatter, 0, INK, 1.2, dashes=(3, 2))
        lines(self.table, [[(0, y + 0.5), (1, y + 0.5)] for y in range(SHOWN)], FAINT)

    def givens(self) -> None:
        key = "grey: real\nbaskets" if self.shuffle else "grey: do\nnot pass"
        write(self.scatter, 1.2, self.scatter.y[1], key, GREY, ha="right", va="top", dy=-2)

    def draw(self) -> str:
        search, mined, passing = self.passing()
        best = passing[:SHOWN]
        self._dots(mined, passing, SECOND.colour, 3)
        dots(self.scatter, *self._places(mined, best), FIRST.colour, 9, "D")
        self.rule_handle(self.scatter, "min_support")
        title = counted(len(passing), "rule") + ", shuffled" * self.shuffle
        corner = self.scatter.x[0], self.scatter.y[1]
        write(self.scatter, *corner, title, SECOND.colour, ha="left", va="bottom", dy=5, bold=True)
        self._list(mined, best)

        start = "Shuffled, " * self.shuffle
        if not len(passing):
            advice = "Lower a threshold" if len(mined.sides) else "No pair is common enough"
            raise NoAnswer(f"{start}0 rules pass. {advice}. {search.description}")
        most = NAME_CHARACTERS // sum(map(len, mined.sides[best[0]]))
        x, y = (self._names(side, most) for side in mined.sides[best[0]])
        held = round(mined.measures["support"][best[0]] * self.search.n)
        return (
            f"{start}{counted(len(passing), 'rule passes', 'rules pass')}. Top {self.rank_by}: "
            f"{decimal(mined.measures[self.rank_by][best[0]])}, for {x} → {y}, in "
            f"{counted(held, 'basket')}. {search.description}"
        )

    def _places(self, mined: Mined, rules: Any) -> tuple[Any, Any]:
        """A shuffled lift that is off the scale goes on the edge."""
        heights = np.log10(mined.measures["lift"][rules])
        return mined.measures["support"][rules], heights.clip(*self.scatter.y)

    def _dots(self, mined: Mined, rules: Any, colour: str, zorder: int) -> None:
        x, y = self._places(mined, rules)
        (left, right), (low, high) = self.scatter.x, self.scatter.y
        across = (CELLS * np.log(x / left) / np.log(right / left)).astype(int)
        up = (CELLS * (y - low) / (high - low)).astype(int)
        in_cell = np.full((CELLS + 1, CELLS + 1), -1)
        in_cell[across, up] = np.arange(len(x))
        kept = in_cell[in_cell >= 0]
        dots(self.scatter, x[kept], y[kept], colour, 3.5, rim="none", zorder=zorder)

    def _list(self, mined: Mined, best: Any) -> None:
        write(
            self.table,
            0,
            0.2 - 2 * self.drop,
            f"◆ Top rules by {self.rank_by}",
            FIRST.colour,
            ha="left",
        )
        for name, edge in zip(MEASURES, self.edges, strict=True):
            write(self.table, edge, 0.2, name, INK if name == self.rank_by else GREY, ha="right")
            for row, measure in enumerate(mined.measures[name][best], start=1):
                text, bold = decimal(measure), name == self.rank_by
                write(self.table, edge, row + self.drop, text, ha="right", bold=bold)
        for row, (x, y) in enumerate(mined.sides[best], start=1):
            write(self.table, 0, row, self._line("", x, self.widths[0]), ha="left", va="bottom")
            write(
                self.table, 0, row, self._line("→ ", y, self.widths[1]), ha="left", va="top", dy=-1
            )

    def _names(self, side: frozenset[int], most: int) -> str:
        return self.between.join(shortened(self.search.items[j], most) for j in sorted(side))

    def _line(self, start: str, side: frozenset[int], most_width: float) -> str:
        """One side of a rule, with its longest names cut until it fits."""
        key = (start, side, most_width)
        if key not in self._lines:
            texts = (start + self._names(side, most) for most in range(40, 0, -2))
            self._lines[key] = next(x for x in texts if text_width(self.table, x) <= most_width)
        return self._lines[key]
