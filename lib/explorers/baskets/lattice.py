"""Every itemset of five items, and what Apriori does with each."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from lib.baskets import apriori_trace
from lib.datasets.six_baskets import TEN_BASKETS
from lib.numerals import counted, listed
from lib.pictures.drawing import boxes, dots, lines, text_width, write
from lib.pictures.lettering import wrapped
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FAINT, FIRST, GREY, INK, PAPER, PURPLE, SECOND, SMALL
from lib.widgets.controls import Menu, WholeSlider, exact
from lib.widgets.explorer import Explorer

# Here an item is its initial, and an itemset a string of them in order.
NAMES = {item[0].upper(): item for item in sorted({x for basket in TEN_BASKETS for x in basket})}
BASKETS = ["".join(x for x, item in NAMES.items() if item in basket) for basket in TEN_BASKETS]
ROWS = [["".join(x) for x in combinations(NAMES, size + 1)] for size in range(len(NAMES))]
PLACES = {x: (i - (len(row) - 1) / 2, len(x)) for row in ROWS for i, x in enumerate(row)}

FREQUENT, FAILED, PRUNED, WAITING = "frequent", "counted, too rare", "never counted", "not reached"
LOOKS = {  # fill, edge, lettering, and the sign that goes with them
    FREQUENT: (SECOND.tint, SECOND.colour, INK, "✓"),
    FAILED: (FIRST.tint, FIRST.colour, INK, "✗"),
    PRUNED: (FAINT, FAINT, INK, "–"),
    WAITING: (PAPER, FAINT, GREY, "?"),
}


@cache
def counts_made(min_count: int) -> dict[str, int]:
    """The itemsets that Apriori counts, with their counts."""
    trace = apriori_trace([list(x) for x in BASKETS], exact(min_count) / len(BASKETS))
    return {"".join(x): n for level in trace for x, n in (level.frequent | level.failed).items()}


def subsets(itemset: str) -> list[str]:
    """Those with one item fewer."""
    return ["".join(x) for x in combinations(itemset, len(itemset) - 1) if x]


def box(itemset: str, margin: float = 0) -> tuple[float, float, float, float]:
    x, y = PLACES[itemset]
    return x - 0.44 - margin, y - 0.36 - margin, x + 0.44 + margin, y + 0.36 + margin


def links(itemset: str) -> list[tuple[float, float, float, float]]:
    x, y = PLACES[itemset]
    return [(x, y - 0.36, PLACES[part][0], y - 0.64) for part in subsets(itemset)]


def key(axes: Panel, top: float, step: float) -> None:
    """The items on the left and the fates on the right, with the baskets under both."""
    (left, right), unit = axes.x, text_width(axes, "M")
    for i, (initial, item) in enumerate(NAMES.items()):
        write(axes, left, top + step * i, initial, ha="left", bold=True)
        write(axes, left, top + step * i, item, ha="left", dx=18)
    for i, (fate, (fill, edge, ink, sign)) in enumerate(LOOKS.items()):
        x, y = right - 11.6 * unit, top + 1.3 * step * i
        dots(axes, x, y, fill, 17, "s", rim=edge, rim_width=1)
        write(axes, x, y, sign, ink)
        write(axes, x, y, fate, ha="left", dx=14)
    words = wrapped(f"The baskets:  {'  '.join(BASKETS)}", axes.box.width - 10, SMALL)
    write(axes, (left + right) / 2, top + 5.2 * step, words, va="top")


class Lattice(Explorer):
    """Apriori level by level. Click an itemset to see why it was counted, or why not."""

    level = WholeSlider("Up to size", 2, range(1, len(NAMES) + 1), time=True)
    min_count = WholeSlider("Minimum count", 2, range(1, 9))
    explain = Menu("Explain", "AE", list(PLACES))
    presets = {
        "Pairs counted": {},
        "The whole search": {"level": 5, "explain": "ABE"},
        "Minimum count 4": {"level": 5, "min_count": 4, "explain": "BCM"},
    }

    def layout(self, picture: Picture) -> None:
        self.turned = picture.narrow  # so that the ten itemsets of a size run down the screen
        if self.turned:
            self.axes, under = picture.row(
                Panel(x=(0.6, 5.45), y=(5, -5), bare=True, stacked=330), Panel(y=(8, 0), bare=True)
            )
            key(under, 0.6, 1)
        else:
            (self.axes,) = picture.row(Panel(x=(-5, 5), y=(6.05, 0.55), bare=True), height=302)
            key(self.axes, 3.85, 0.33)
        lines(
            self.axes, self._placed([link for x in PLACES for link in links(x)]), FAINT, zorder=0.5
        )
        boxes(self.axes, self._placed(list(map(box, PLACES))), PAPER, FAINT, zorder=0.7)
        for x in PLACES:
            write(self.axes, *self._middle(x), x, dy=7.5)

    def _middle(self, itemset: str) -> tuple[float, float]:
        across, down = PLACES[itemset]
        return (down, across) if self.turned else (across, down)

    def _placed(self, numbers: Any) -> Any:
        """Pairs of points, each given across and then down the wide picture."""
        pairs = np.reshape(numbers, (-1, 2, 2))
        return pairs[..., ::-1] if self.turned else pairs

    def givens(self) -> None:
        """The sizes below the last one, which decide what is counted in it."""
        self._mark([x for x in PLACES if len(x) < self.level])

    def _search(self) -> tuple[dict[str, int], dict[str, str]]:
        counts = {x: n for x, n in counts_made(self.min_count).items() if len(x) <= self.level}
        return counts, {x: self._fate(x, counts) for x in PLACES}

    def _mark(self, itemsets: list[str]) -> None:
        counts, fates = self._search()
        for fate, (fill, edge, ink, sign) in LOOKS.items():
            alike = [x for x in itemsets if fates[x] == fate]
            boxes(self.axes, self._placed(list(map(box, alike))), fill, edge)
            for x in alike:
                words = f"{counts[x]} {sign}" if x in counts else sign
                write(self.axes, *self._middle(x), words, ink, dy=-7.5)

    def draw(self) -> str:
        counts, fates = self._search()
        self._mark([x for x in PLACES if len(x) >= self.level])
        for x, corners in zip(PLACES, self._placed(list(map(box, PLACES))).tolist(), strict=True):
            (left, top), (right, bottom) = corners
            self.clickable(x, self.axes, (left, top, right, bottom), {"explain": x})
        boxes(self.axes, self._placed(box(self.explain, 0.03)), "none", PURPLE, width=3)
        lines(self.axes, self._placed(links(self.explain)), PURPLE, 2.2)

        reached = sum(fate != WAITING for fate in fates.values())
        frequent = sum(fate == FREQUENT for fate in fates.values())
        return (
            f"Up to size {self.level}, Apriori counts {len(counts)} of the {reached} itemsets and "
            f"finds {frequent} frequent. {self._reason(fates, counts)}"
        )

    def _fate(self, itemset: str, counts: Mapping[str, int]) -> str:
        if len(itemset) > self.level:
            return WAITING
        if itemset not in counts:
            return PRUNED
        return FREQUENT if counts[itemset] >= self.min_count else FAILED

    def _reason(self, fates: Mapping[str, str], counts: Mapping[str, int]) -> str:
        x = self.explain
        name = f"{x} ({', '.join(NAMES[initial] for initial in x)})"
        if fates[x] == WAITING:
            return f"{name} has not been reached yet."
        if fates[x] == PRUNED:
            rare = [part for part in subsets(x) if fates[part] != FREQUENT]
            verb = "is" if len(rare) == 1 else "are"
            return f"{name} is never counted, because {listed(rare)} {verb} not frequent."
        verdict = "so it is frequent" if fates[x] == FREQUENT else "which is too few"
        return f"{name} is counted. It is in {counted(counts[x], 'basket')}, {verdict}."
