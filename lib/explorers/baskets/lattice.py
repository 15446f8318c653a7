"""Every itemset of five items, and what Apriori does with each."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations

from matplotlib.figure import Figure

from lib.baskets import apriori_trace
from lib.datasets.six_baskets import TEN_BASKETS
from lib.numerals import counted, listed
from lib.widgets.controls import Menu, WholeSlider, exact
from lib.widgets.drawing import boxes, lines, panel, write
from lib.widgets.explorer import Explorer
from lib.widgets.style import FAINT, FIRST, GREY, INK, PURPLE, SECOND

# Here an item is its initial, and an itemset a string of them in order.
NAMES = {item[0].upper(): item for item in sorted({x for basket in TEN_BASKETS for x in basket})}
BASKETS = ["".join(x for x, item in NAMES.items() if item in basket) for basket in TEN_BASKETS]
ROWS = [["".join(x) for x in combinations(NAMES, size + 1)] for size in range(len(NAMES))]
PLACES = {x: (i - (len(row) - 1) / 2, len(x)) for row in ROWS for i, x in enumerate(row)}

FREQUENT, FAILED, PRUNED, WAITING = "frequent", "counted, too rare", "pruned unseen", "not reached"
LOOKS = {  # fill, edge, lettering, and the sign that goes with them
    FREQUENT: (SECOND.tint, SECOND.colour, INK, "✓"),
    FAILED: (FIRST.tint, FIRST.colour, INK, "✗"),
    PRUNED: (FAINT, FAINT, INK, "–"),
    WAITING: ("white", FAINT, GREY, "?"),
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
    return x - 0.44 - margin, y - 0.33 - margin, x + 0.44 + margin, y + 0.33 + margin


def links(itemset: str) -> list[list[tuple[float, float]]]:
    x, y = PLACES[itemset]
    return [[(x, y - 0.33), (PLACES[part][0], y - 0.67)] for part in subsets(itemset)]


class Lattice(Explorer):
    """Apriori level by level. Click an itemset for the reason behind its fate."""

    size = (9.0, 4.2)
    level = WholeSlider("Up to size", 2, range(1, len(NAMES) + 1))
    min_count = WholeSlider("Minimum count", 2, range(1, 9))
    explain = Menu("Explain", "AE", list(PLACES))
    presets = {
        "Pairs counted": {},
        "The whole search": {"level": 5, "explain": "ABE"},
        "A higher bar": {"level": 5, "min_count": 4, "explain": "BCM"},
    }

    def backdrop(self, figure: Figure) -> None:
        self.axes = panel(figure, (0, 1), (0, 1), x=(-5.05, 5.05), y=(6.05, 0.55), bare=True)
        lines(self.axes, [link for x in PLACES for link in links(x)], FAINT, zorder=0.5)
        for i, (initial, item) in enumerate(NAMES.items()):
            write(self.axes, -4.9, 3.85 + 0.33 * i, initial, ha="left", bold=True)
            write(self.axes, -4.62, 3.85 + 0.33 * i, item, ha="left")
        for i, (fate, (fill, edge, ink, sign)) in enumerate(LOOKS.items()):
            y = 3.9 + 0.42 * i
            boxes(self.axes, [(2.85, y - 0.17, 3.17, y + 0.17)], fill, edge)
            write(self.axes, 3.01, y, sign, ink)
            write(self.axes, 3.27, y, fate, ha="left")
        write(self.axes, 0, 5.78, f"The baskets:   {'   '.join(BASKETS)}")

    def draw(self) -> str:
        counts = {x: n for x, n in counts_made(self.min_count).items() if len(x) <= self.level}
        fates = {x: self._fate(x, counts) for x in PLACES}
        for fate, (fill, edge, _, _) in LOOKS.items():
            boxes(self.axes, [box(x) for x in PLACES if fates[x] == fate], fill, edge)
        for x, place in PLACES.items():
            _, _, ink, sign = LOOKS[fates[x]]
            write(self.axes, *place, f"{x}\n{counts.get(x, '')} {sign}".replace("\n ", "\n"), ink)
            self.clickable(x, self.axes, box(x), {"explain": x})
        boxes(self.axes, [box(self.explain, 0.03)], "none", PURPLE, width=3)
        lines(self.axes, links(self.explain), PURPLE, 2.2)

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
