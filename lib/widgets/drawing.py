"""Quick marks for explorers. Matplotlib's own `plot`, `bar` and `text` work too, more slowly."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from lib.support.checks import Number
from lib.widgets.label import Label, Lettering, measure
from lib.widgets.shapes import Shapes
from lib.widgets.style import INK, PURPLE, SMALL, Look

Options = dict[str, Any]  # keyword arguments that several calls share
Ticks = Sequence[float] | Mapping[Any, str]
Span = tuple[float, float]
CHANCE_TICKS = {0: "0", 0.5: "0.5", 1: "1"}
GRIP = [(-0.6, 0), (0.6, 0), (0, -1), (-0.6, 0)]  # hangs below its point, clear of the title


def panel(
    figure: Figure,
    across: Span,
    up: Span = (0.17, 0.9),
    *,
    x: Span = (0, 1),
    y: Span = (0, 1),
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    xticks: Ticks | None = None,
    yticks: Ticks | None = None,
    log_x: bool = False,
    bare: bool = False,
) -> Axes:
    """Axes with fixed limits, on the given shares of the figure. No ticks means no axis line."""
    axes = figure.add_axes((across[0], up[0], across[1] - across[0], up[1] - up[0]))
    if log_x:
        axes.set_xscale("log")
        axes.minorticks_off()
    axes.set(xlim=x, ylim=y, title=title, xlabel=xlabel, ylabel=ylabel)
    for axis, ticks in ((axes.xaxis, xticks), (axes.yaxis, yticks)):
        if ticks is not None:
            axis.set_ticks(
                list(ticks), list(ticks.values()) if isinstance(ticks, Mapping) else None
            )
    axes.spines["left"].set_visible(yticks is None or len(yticks) > 0)
    if bare:
        axes.set_axis_off()
    return axes


def bar_panel(
    figure: Figure,
    across: Span,
    title: str,
    names: Sequence[str],
    top: float = 1.12,
    up: Span = (0.17, 0.9),
    xlabel: str = "",
) -> Axes:
    """Axes for `labelled_bars`, with a name under each bar."""
    ticks = {i: name for i, name in enumerate(names) if name}
    across_bars = (-0.55, len(names) - 0.45)
    return panel(
        figure,
        across,
        up,
        x=across_bars,
        y=(0, top),
        title=title,
        xlabel=xlabel,
        xticks=ticks,
        yticks=[],
    )


def write(
    axes: Axes,
    x: Number,
    y: Number,
    text: str,
    colour: str = INK,
    *,
    ha: str = "center",
    va: str = "center",
    dx: float = 0,
    dy: float = 0,
    size: float = SMALL,
    bold: bool = False,
    backed: bool = False,
    free: bool = False,
) -> None:
    """Text at a point, shifted by dx and dy points. It stays within the axes' width unless `free`."""
    lettering = Lettering(text, colour, size, bold, ha, va, backed)
    axes.add_artist(Label((float(x), float(y)), (dx, dy), lettering, confined=not free))


def beside(
    axes: Axes, x: Number, y: Number, text: str, colour: str = PURPLE, side: int = 1
) -> None:
    """A bold label to the right (1) or left (-1) of a point, or on the other side if need be."""
    left, right = axes.get_xlim()
    if not left < x + side * 1.2 * text_width(axes, text, bold=True) < right:
        side = -side
    ha = "left" if side > 0 else "right"
    write(axes, x, y, text, colour, ha=ha, dx=9 * side, bold=True, backed=True)


def text_width(axes: Axes, text: str, size: float = SMALL, bold: bool = False) -> float:
    """In the units of the x axis."""
    inches = measure(Lettering(text, INK, size, bold, "center", "center", False), 1)[0]
    low, high = axes.get_xlim()
    return inches * (high - low) / (axes.bbox.width / axes.figure.dpi)


def line(axes: Axes, x: Any, y: Any, colour: str = INK, width: float = 2.2, **style: Any) -> None:
    """`style`, here and below, is any of `dashes`, `alpha`, `clip` and `zorder`."""
    lines(axes, [np.column_stack([_floats(x), _floats(y)])], colour, width, **style)


def curve(axes: Axes, x: Any, y: Any, look: Look, width: float = 2.4) -> None:
    """A line in a class's colour and dashes."""
    line(axes, x, y, look.colour, width, dashes=look.dashes)


def lines(axes: Axes, paths: Any, colour: Any, width: float = 1, **style: Any) -> None:
    """Many lines, each a sequence of points, in one colour or a list of them."""
    parts = [
        (_floats(path), "none", edge) for path, edge in zip(paths, _each(colour), strict=False)
    ]
    axes.add_artist(Shapes(parts, closed=False, width=width, **style))


def dots(
    axes: Axes,
    x: Any,
    y: Any,
    colour: str = PURPLE,
    size: float = 10,
    marker: Any = "o",
    **style: Any,
) -> None:
    """Markers with a white rim. `style` goes to matplotlib's Line2D."""
    style = {"mec": "white", "mew": size / 9, "zorder": 4, "clip_on": False, "ls": "", **style}
    axes.add_artist(Line2D(_floats(x), _floats(y), color=colour, marker=marker, ms=size, **style))


def rule(axes: Axes, x: Number, colour: str = PURPLE, top: Number | None = None) -> None:
    """An upright line with a grip on top: the mark of something that can be dragged sideways."""
    low, high = axes.get_ylim()
    end = high if top is None else top
    line(axes, [x, x], [low, end], colour, 2, clip=False, zorder=3.5)
    dots(axes, x, end, colour, 19, GRIP, mew=0)


def polygons(axes: Axes, shapes: Any, colour: Any, edge: Any = "none", **style: Any) -> None:
    """Many polygons, each a sequence of corners, in one colour or a list of them."""
    parts = [
        (_floats(shape), fill, edge) for shape, fill in zip(shapes, _each(colour), strict=False)
    ]
    axes.add_artist(Shapes(parts, closed=True, **style))


def boxes(
    axes: Axes, corners: Iterable[Sequence[Number]], colour: Any, edge: Any = "none", **style: Any
) -> None:
    """Rectangles, each given as (left, bottom, right, top)."""
    sides = _floats(list(corners)).reshape(-1, 4)
    polygons(axes, sides[:, [[0, 1], [2, 1], [2, 3], [0, 3]]], colour, edge, **style)


def bars(axes: Axes, x: Any, heights: Any, colour: Any, width: float = 0.7, **style: Any) -> None:
    middle, top = _floats(x), _floats(heights)
    sides = np.column_stack([middle - width / 2, 0 * top, middle + width / 2, top])
    boxes(axes, sides, colour, **style)


def labelled_bars(
    axes: Axes, heights: Sequence[Number], labels: Sequence[str], colours: Any, **text: Any
) -> None:
    """Bars at 0, 1, 2, ..., each with its label on top. One that is too tall is cut short."""
    tops = np.minimum(_floats(heights), 0.9 * axes.get_ylim()[1])
    bars(axes, range(len(tops)), tops, colours)
    for i, (height, top, label) in enumerate(zip(heights, tops, labels, strict=True)):
        write(axes, i, top, label + " ↑" * bool(float(height) > top), va="bottom", dy=2, **text)


def shade(axes: Axes, x: Any, y: Any, colour: str, **style: Any) -> None:
    """The area under a curve."""
    xs, ys = _floats(x), _floats(y)
    outline = np.column_stack([np.r_[xs[0], xs, xs[-1]], np.r_[0, ys, 0]])
    polygons(axes, [outline], colour, **style)


def spread(places: Sequence[Number], gap: float, low: float, high: float) -> list[float]:
    """Move places as little as needed to lie `gap` apart within low and high, keeping their order."""
    order = sorted(range(len(places)), key=lambda i: places[i])
    groups: list[
        list[float]
    ] = []  # of places less their share of the gaps, pooled while they clash
    for rank, i in enumerate(order):
        groups.append([float(places[i]) - rank * gap])
        while len(groups) > 1 and _mean(groups[-2]) > _mean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    starts = [_mean(group) for group in groups for _ in group]
    last_start = high - gap * (len(places) - 1)
    moved = [max(low, min(start, last_start)) + rank * gap for rank, start in enumerate(starts)]
    return [moved[order.index(i)] for i in range(len(places))]


def _each(colour: Any) -> Iterable[Any]:
    return colour if isinstance(colour, list) else repeat(colour)


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)


def _floats(values: Any) -> Any:
    return np.atleast_1d(np.asarray(values, dtype=float))
