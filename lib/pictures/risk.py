"""The picture of two-class risk: a line per action, the least in bold, and the decision strip."""

from collections.abc import Mapping
from typing import Any

from lib.decision import Loss, Region
from lib.numerals import plain
from lib.pictures.drawing import boxes, curve, line, name_lines, write, write_row
from lib.pictures.motifs import action_name, looks_of, over_thresholds, strip, thresholds
from lib.pictures.panel import Panel
from lib.pictures.picture import Column
from lib.pictures.style import GREY, HEAVY, PAPER
from lib.support.checks import Number


def risk_panels(top: float, quantity: str, share: float = 1) -> Column:
    return over_thresholds(quantity, y=(0, top), ylabel="risk", right=82, share=share)


def risk_lines(axes: Panel, under: Panel, loss: Loss) -> list[Region]:
    """Draw against the posterior of the first class, and return the regions."""
    first, second = loss.classes
    looks, top = looks_of(loss.classes), axes.y[1]
    regions = loss.regions(first)
    corners = [0, *(region.high for region in regions)]
    least = [min(loss.risks({first: p, second: 1 - p}).values()) for p in corners]
    line(axes, corners, least, HEAVY, 7)

    # Each line is named at the right edge, or where it leaves through the top.
    ends = {}
    for action, row in loss.table.items():
        name, look = action_name(action), looks[action]
        curve(axes, [0, 1], [row[second], row[first]], look, 2.6)
        if row[first] > top > row[second]:
            x = (top - row[second]) / (row[first] - row[second])
            write(axes, x, top, name, look.colour, ha="left", va="top", dx=5, bold=True, free=True)
        else:
            ends[name] = (row[first], look.colour)
    name_lines(axes, ends)
    strip(under, regions, looks)
    thresholds(under, regions)
    return regions


def loss_table_panel(share: float) -> Panel:
    return Panel(x=(-1.05, 2), y=(3, -1.3), bare=True, share=share, stacked=110)


def loss_table(axes: Panel, table: Mapping[Any, Mapping[Any, Number]]) -> None:
    classes = list(next(iter(table.values())))
    looks, middles = looks_of(classes), (0.5, 1.5)
    write(axes, 1, -0.95, "truth is", GREY, bold=True)
    write(axes, -1.05, -0.35, "I say", GREY, ha="left", bold=True)
    write_row(axes, middles, -0.35, classes)
    for i, (action, row) in enumerate(table.items()):
        boxes(axes, [(0, i, 1, i + 1), (1, i, 2, i + 1)], looks[action].tint, PAPER, width=2)
        write(axes, -1.05, i + 0.5, action, looks[action].colour, ha="left", bold=True)
        write_row(axes, middles, i + 0.5, map(plain, row.values()), size=15)
