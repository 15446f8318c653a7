"""The picture of two-class risk: a line per action, the least in bold, and the decision strip."""

from collections.abc import Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lib.decision import Loss, Region
from lib.numerals import plain
from lib.support.checks import Number
from lib.widgets.controls import steps
from lib.widgets.drawing import Span, boxes, curve, line, panel, spread, write
from lib.widgets.motifs import action_name, looks_of, strip, thresholds
from lib.widgets.style import GREY, INK

COSTS = [*(n / 2 for n in range(41)), *range(21, 101)]  # finer among the small ones
REJECT_COSTS = [*steps(0, 4, 0.1), *COSTS[8:71]]


class RiskPicture:
    def __init__(self, figure: Figure, across: Span, top: float, quantity: str) -> None:
        ticks = {0: "0", 0.25: "", 0.5: quantity, 0.75: "", 1: "1"}
        self.axes = panel(figure, across, (0.3, 0.94), y=(0, top), xticks=ticks, ylabel="risk")
        self.strip = panel(figure, across, (0.1, 0.2), bare=True)

    def draw(self, loss: Loss) -> list[Region]:
        """Draw against the posterior of the first class, and return the regions."""
        first, second = loss.classes
        looks, top = looks_of(loss.classes), self.axes.get_ylim()[1]
        regions = loss.regions(first)
        corners = [0, *(region.high for region in regions)]
        least = [min(loss.risks({first: p, second: 1 - p}).values()) for p in corners]
        line(self.axes, corners, least, INK, 7, alpha=0.75)
        for action, row in loss.table.items():
            curve(self.axes, [0, 1], [row[second], row[first]], looks[action], 2.6)

        # Each line is named at the right edge, or where it leaves through the top.
        ends = {action: row[first] for action, row in loss.table.items()}
        heights = spread([min(end, top) for end in ends.values()], top / 9, 0, top)
        for action, y in zip(ends, heights, strict=True):
            x = 1.0
            if ends[action] > top > loss.table[action][second] and y >= 0.95 * top:
                x, y = float(top / ends[action]), 0.93 * top
            where: dict[str, Any] = {"ha": "left", "dx": 7, "bold": True, "free": True}
            write(self.axes, x, y, action_name(action), looks[action].colour, **where)
        strip(self.strip, regions, looks)
        thresholds(self.strip, regions)
        return regions


def loss_table_frame(figure: Figure, across: Span, classes: tuple[str, str]) -> Axes:
    axes = panel(figure, across, (0.1, 0.94), x=(-1.05, 2), y=(3, -1.3), bare=True)
    write(axes, 1, -0.95, "truth is", GREY, bold=True)
    write(axes, -1.05, -0.35, "I say", GREY, ha="left", bold=True)
    for i, c in enumerate(classes):
        write(axes, i + 0.5, -0.35, c)
    return axes


def loss_table(axes: Axes, table: Mapping[Any, Mapping[Any, Number]]) -> None:
    looks = looks_of(list(next(iter(table.values()))))
    cells = [(j, i, j + 1, i + 1) for i in range(len(table)) for j in range(2)]
    boxes(axes, cells, [looks[action].tint for action in table for _ in range(2)], "w", width=2)
    for i, (action, row) in enumerate(table.items()):
        write(axes, -1.05, i + 0.5, action, looks[action].colour, ha="left", bold=True)
        for j, loss in enumerate(row.values()):
            write(axes, j + 0.5, i + 0.5, plain(loss), size=15)
