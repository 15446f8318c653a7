"""The picture of two-class risk: a line per action, the least in bold, and the decision strip."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lib.decision import Loss, Region
from lib.numerals import decimal, plain
from lib.pictures.drawing import (
    boxes,
    curve,
    dots,
    fitted,
    line,
    name_lines,
    text_width,
    write,
    write_row,
)
from lib.pictures.lettering import cut_to, width
from lib.pictures.motifs import action_names, looks_of, over_thresholds, strip, thresholds
from lib.pictures.panel import Panel, Span
from lib.pictures.picture import Column, Picture
from lib.pictures.style import GREY, HEAVY, PAPER, SMALL, Look
from lib.support.checks import Number

Looks = Mapping[Any, Look] | None


def risk_panels(
    picture: Picture,
    y: Span,
    positive: Any,
    names: Iterable[str],
    end: Number = 1,
    share: float = 1,
) -> Column:
    """Against P(positive) from 0 to `end`, with room for the actions' names."""
    room = min(9 + max(width(f"{x} ↑", SMALL, True) for x in names), 95 if picture.narrow else 140)
    quantity = f"P({cut_to(positive, 64 if picture.narrow else 120, SMALL)} | x)"
    return over_thresholds(
        quantity, end, y=y, ylabel="risk", above=10, right=room, share=share, stacked=150
    )


def risk_span(loss: Loss, end: Number) -> Span:
    """An axis that holds the least risk up to the posterior `end`, and the lines near it."""
    corners = [p for p in (0, *(x.high for x in loss.regions(loss.classes[0]))) if p < end]
    risks = [_risks(loss, p).values() for p in (*corners, end)]
    low, peak, most = min(0, *map(min, risks)), max(map(min, risks)), max(map(max, risks))
    high = min(most, peak + 2 * (peak - low)) if peak > low else most
    margin = (high - low) / 20 or 1
    return float(low - margin if low else 0), float(high + margin)


def risk_lines(axes: Panel, under: Panel, loss: Loss, looks: Looks = None) -> list[Region]:
    """Draw against the posterior of the first class, and return the regions."""
    looks, names, regions = (
        looks or looks_of(loss.classes),
        action_names(loss),
        loss.regions(loss.classes[0]),
    )
    (_, end), top = axes.x, axes.y[1]
    corners = [0, *(region.high for region in regions if region.high < end), end]
    line(axes, corners, [min(_risks(loss, p).values()) for p in corners], HEAVY, 7)

    # Each line is named at the right edge. One that leaves early through the top is named there.
    starts, ends, at_edge, room = _risks(loss, 0), _risks(loss, end), {}, axes.right - 9
    for action, look in ((a, looks[a]) for a in loss.actions):
        start, finish = float(starts[action]), float(ends[action])
        if min(start, finish) < top:
            crossing = (top - start) / (finish - start) if max(start, finish) > top else 0
            ts = (crossing if start > top else 0, crossing if finish > top else 1)
            curve(
                axes, [t * end for t in ts], [start + t * (finish - start) for t in ts], look, 2.6
            )
        if finish > top > start and sum(x > top for x in ends.values()) == 1:
            name = fitted(axes, names[action], end)
            write(axes, ts[1] * end, top, name, look.colour, va="bottom", dy=2, bold=True)
            continue
        arrow = " ↑" if finish > top else ""
        name = cut_to(names[action], room - width(arrow, SMALL, True), SMALL, True) + arrow
        while name in at_edge:  # two long names were cut alike
            name += " "
        at_edge[name] = (finish, look.colour)
    name_lines(axes, at_edge)
    strip(under, regions, looks, names=names)
    thresholds(under, regions)
    return regions


def risks_at(axes: Panel, loss: Loss, p: Number, looks: Looks = None) -> dict[Any, Number]:
    """A dot on each line at one case. Returns that case's posterior."""
    for action, risk in _risks(loss, p).items():
        look = (looks or looks_of(loss.classes))[action]
        if risk <= axes.y[1]:
            dots(axes, p, risk, look.colour, marker=look.marker)
    return dict(zip(loss.classes, (p, 1 - p), strict=True))


def loss_table_panel(classes: Sequence[str]) -> Panel:
    share = 0.5 if max(width(c, SMALL, True) for c in classes) < 44 else 0.75
    return Panel(x=(-1.05, 2), y=(3, -1.3), bare=True, share=share, stacked=110)


def loss_table(axes: Panel, table: Mapping[Any, Mapping[Any, Number]]) -> None:
    classes = list(next(iter(table.values())))
    looks, middles = looks_of(classes), (0.5, 1.5)
    write(axes, 1, -0.95, "truth is", GREY, bold=True)
    write(axes, -1.05, -0.35, "I say", GREY, ha="left", bold=True)
    write_row(axes, middles, -0.35, [fitted(axes, c, 0.95, bold=False) for c in classes])
    for i, (action, row) in enumerate(table.items()):
        boxes(axes, [(0, i, 1, i + 1), (1, i, 2, i + 1)], looks[action].tint, PAPER, width=2)
        write(
            axes,
            -1.05,
            i + 0.5,
            fitted(axes, action, 1),
            looks[action].colour,
            ha="left",
            bold=True,
        )
        for x, loss in zip(middles, row.values(), strict=True):
            tries = [
                (plain(loss), 15),
                (plain(loss), 11),
                (decimal(loss), 11),
                (f"{float(loss):.2g}", 11),
            ]
            text, size = next((x for x in tries if text_width(axes, *x) < 0.95), tries[-1])
            write(axes, x, i + 0.5, text, size=size)


def _risks(loss: Loss, p: Number) -> dict[Any, Number]:
    first, second = loss.classes
    return {action: p * row[first] + (1 - p) * row[second] for action, row in loss.table.items()}
