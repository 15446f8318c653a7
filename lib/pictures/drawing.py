"""What explorers draw with. Each function takes a `Panel`, or the axes of a matplotlib figure.

Places are in the panel's units, and sizes in points. `style` is any of `dashes`, `alpha`, `clip`
and `zorder`.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, repeat
from typing import Any

import numpy as np

from lib.pictures import lettering
from lib.pictures.marks import ACROSS, DOWN, Path, Symbols, Text
from lib.pictures.panel import Panel
from lib.pictures.style import GREY, INK, PAPER, PURPLE, SMALL, Look
from lib.support.checks import Number

Options = dict[str, Any]  # keyword arguments that several calls share
CHANCE_TICKS = {0: "0", 0.5: "0.5", 1: "1"}
GRIP = ((-0.6, 0), (0.6, 0), (0, -1), (-0.6, 0))  # hangs below its point, clear of the title


def surface(axes: Any) -> Panel:
    """A panel as it is, and matplotlib's axes in a form that takes the same marks."""
    if hasattr(axes, "value_at"):
        return axes  # type: ignore[no-any-return]
    if not hasattr(axes, "transData"):
        raise ValueError(f"A mark goes on a Panel, or on matplotlib's axes, not on {axes!r}.")
    from lib.pictures.painter import OnAxes

    return OnAxes(axes)  # type: ignore[return-value]


def write(
    axes: Any,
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
    """Text at a point, shifted by dx and dy. It stays within the panel's width unless `free`."""
    if ha not in ACROSS or va not in DOWN:
        raise ValueError(f"ha is one of {list(ACROSS)} and va of {list(DOWN)}, not {ha!r}, {va!r}.")
    panel, x, y, text = surface(axes), float(x), float(y), str(text)
    at, box = panel.place(x, y)[0], panel.box
    if not free and box.left - 1 <= at <= box.right + 1:
        width = lettering.width(text, size, bold)
        left = at + dx - ACROSS[ha] * width
        if width <= box.width:
            dx += max(min(left, box.right - width), box.left) - left
    if text:
        panel.add(Text(x, y, text, colour, size, bold, ha, va, dx, dy, backed))


def write_row(
    axes: Any, xs: Iterable[Number], y: Number, texts: Iterable[str], colour: str = INK, **text: Any
) -> None:
    """A line of a table. The columns that are left over stay empty."""
    for x, words in zip(xs, texts, strict=False):
        write(axes, x, y, words, colour, **text)


def beside(axes: Any, x: Number, y: Number, text: str, colour: str = PURPLE, side: int = 1) -> None:
    """A bold label to the right (1) or left (-1) of a point, or on the other side if need be."""
    panel = surface(axes)
    reach = panel.place(float(x), float(y))[0] + side * (9 + lettering.width(text, SMALL, True))
    side = side if panel.box.left <= reach <= panel.box.right else -side
    ha = "left" if side > 0 else "right"
    write(axes, x, y, text, colour, ha=ha, dx=9 * side, bold=True, backed=True)


def name_lines(
    axes: Any, ends: Mapping[str, tuple[Number, str]], x: Number | None = None, dx: float = 7
) -> None:
    """Name lines beside their right ends, kept apart. `ends` gives each name's height and colour."""
    panel = surface(axes)
    low, high = panel.y
    gap = 1.3 * SMALL * (high - low) / panel.box.height
    heights = spread([min(max(y, low), high) for y, _ in ends.values()], gap, low, high)
    for y, (name, (_, colour)) in zip(heights, ends.items(), strict=True):
        at = panel.x[1] if x is None else x
        write(axes, at, y, name, colour, ha="left", dx=dx, bold=True, free=True)


def text_width(axes: Any, text: str, size: float = SMALL, bold: bool = False) -> float:
    """In the units of the x axis."""
    panel = surface(axes)
    return lettering.width(text, size, bold) * (panel.x[1] - panel.x[0]) / panel.box.width


def fitted(axes: Any, name: Any, most_width: float, size: float = SMALL, bold: bool = True) -> str:
    """A name cut to a width, in the units of the x axis."""
    panel = surface(axes)
    return lettering.cut_to(
        name, most_width * panel.box.width / (panel.x[1] - panel.x[0]), size, bold
    )


def line(axes: Any, x: Any, y: Any, colour: str = INK, width: float = 2.2, **style: Any) -> None:
    _paths(axes, [_points(x, y)], False, "none", colour, width, **style)


def curve(axes: Any, x: Any, y: Any, look: Look, width: float = 2.4) -> None:
    """A line in a class's colour and dashes."""
    line(axes, x, y, look.colour, width, dashes=look.dashes)


def level(axes: Any, y: Number, colour: str = GREY, width: float = 1, **style: Any) -> None:
    """A line right across the panel."""
    line(axes, surface(axes).x, [y, y], colour, width, **style)


def upright(axes: Any, x: Number, colour: str = GREY, width: float = 1, **style: Any) -> None:
    """A line from the bottom of the panel to its top."""
    line(axes, [x, x], surface(axes).y, colour, width, **style)


def lines(axes: Any, paths: Any, colour: Any, width: float = 1, **style: Any) -> None:
    """Many lines, each a sequence of points, in one colour or a list of them."""
    for edge, pieces in _by_colour(paths, colour, style):
        _paths(axes, pieces, False, "none", edge, width, **style)


def dots(
    axes: Any,
    x: Any,
    y: Any,
    colour: str = PURPLE,
    size: float = 10,
    marker: Any = "o",
    *,
    rim: str = PAPER,
    rim_width: float | None = None,
    alpha: float = 1,
    clip: bool = False,
    zorder: float = 4,
) -> None:
    """Markers with a rim, or with "none"."""
    width = size / 9 if rim_width is None else rim_width
    shape = tuple(map(tuple, marker)) if isinstance(marker, list) else marker
    surface(axes).add(Symbols(_points(x, y), shape, size, colour, rim, width, alpha, clip, zorder))


def cloud(axes: Any, x: Any, y: Any, look: Look, size: float = 3.5, alpha: float = 1) -> None:
    """Many small cases of one class."""
    dots(axes, x, y, look.colour, size, look.marker, rim="none", alpha=alpha, clip=True, zorder=2)


def rule(axes: Any, x: Number, colour: str = PURPLE, top: Number | None = None) -> None:
    """An upright line with a grip on top: the mark of something that can be dragged sideways."""
    low, high = surface(axes).y
    end = high if top is None else top
    line(axes, [x, x], [low, end], colour, 2, clip=False, zorder=3.5)
    dots(axes, x, end, colour, 19, GRIP, rim="none")


def arrow(
    axes: Any, start: Any, end: Any, colour: str = GREY, size: float = 8, **style: Any
) -> None:
    """An arrow between two points, whose head is `size` long."""
    panel = surface(axes)
    tail, tip = np.array([panel.place(*start), panel.place(*end)])
    back = size * (tail - tip) / np.hypot(*(tail - tip))
    side = 0.42 * np.array([-back[1], back[0]])
    *head, neck = (panel.value_at(*(tip + x)) for x in (0, back + side, back - side, back))
    lines(axes, [[start, neck]], colour, 0.2 * size, **{"zorder": 0.5, **style})
    polygons(axes, [head], colour, zorder=0.5)


def polygons(axes: Any, shapes: Any, colour: Any, edge: Any = "none", **style: Any) -> None:
    """Many polygons, each a sequence of corners, in one colour or a list of them."""
    for fill, pieces in _by_colour(shapes, colour, style):
        _paths(axes, pieces, True, fill, edge, **style)


def boxes(
    axes: Any, corners: Iterable[Sequence[Number]], colour: Any, edge: Any = "none", **style: Any
) -> None:
    """Rectangles, each given as (left, bottom, right, top)."""
    sides = np.sort(_floats(list(corners)).reshape(-1, 2, 2), axis=1).reshape(-1, 4)
    polygons(axes, sides[:, [[0, 1], [2, 1], [2, 3], [0, 3]]], colour, edge, **style)


def bars(axes: Any, x: Any, heights: Any, colour: Any, width: float = 0.7, **style: Any) -> None:
    middle, top = _floats(x), _floats(heights)
    sides = np.column_stack([middle - width / 2, 0 * top, middle + width / 2, top])
    boxes(axes, sides, colour, **style)


def labelled_bars(
    axes: Any, heights: Sequence[Number], labels: Sequence[str], colours: Any, **text: Any
) -> None:
    """Bars at 0, 1, 2, ..., each with its label on top. One that is too tall is cut short."""
    tops = np.minimum(_floats(heights), 0.9 * surface(axes).y[1]).tolist()
    bars(axes, range(len(tops)), tops, colours)
    for i, (height, top, label) in enumerate(zip(heights, tops, labels, strict=True)):
        words = f"{label} ↑" if float(height) > top else label
        write(axes, i, max(top, 0), words, va="bottom", dy=2, **text)


def shade(axes: Any, x: Any, y: Any, colour: str, **style: Any) -> None:
    """The area under a curve."""
    outline = _points(x, y)
    ends = [(outline[-1, 0], 0), (outline[0, 0], 0)]
    _paths(axes, [np.concatenate([outline, ends])], True, colour, "none", **style)


def spread(places: Sequence[Number], gap: float, low: float, high: float) -> list[float]:
    """Move places as little as needed to lie `gap` apart within low and high, keeping their order."""
    order = sorted(range(len(places)), key=lambda i: places[i])
    groups: list[list[float]] = []  # places less their gaps, pooled while they clash
    for rank, i in enumerate(order):
        groups.append([float(places[i]) - rank * gap])
        while len(groups) > 1 and _mean(groups[-2]) > _mean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    starts = [_mean(group) for group in groups for _ in group]
    last_start = high - gap * (len(places) - 1)
    moved = [max(low, min(start, last_start)) + rank * gap for rank, start in enumerate(starts)]
    return [moved[order.index(i)] for i in range(len(places))]


def _paths(
    axes: Any,
    pieces: Sequence[Any],
    closed: bool,
    fill: Any,
    edge: Any,
    width: float = 1,
    *,
    dashes: Sequence[float] = (),
    alpha: float | None = None,
    clip: bool = True,
    zorder: float | None = None,
) -> None:
    points, lengths = np.concatenate(pieces).reshape(-1, 2), tuple(map(len, pieces))
    zorder = zorder if zorder is not None else 1 if closed else 2
    look = (fill, edge, width, tuple(dashes), 1 if alpha is None else alpha, clip, zorder)
    if len(points):
        surface(axes).add(Path(points, lengths, closed, *look))


def _by_colour(pieces: Any, colour: Any, style: Options) -> list[tuple[Any, list[Any]]]:
    """Neighbours of one colour make one path, unless each is to show through the others."""
    colours = colour if isinstance(colour, list) else repeat(colour)
    pairs = [(_floats(piece).reshape(-1, 2), x) for piece, x in zip(pieces, colours, strict=False)]
    if style.get("alpha") not in (None, 1):
        return [(x, [piece]) for piece, x in pairs]
    runs = (list(run) for _, run in groupby(pairs, lambda pair: str(pair[1])))
    return [(run[0][1], [piece for piece, _ in run]) for run in runs]


def _points(x: Any, y: Any) -> Any:
    xs, ys = _floats(x).ravel(), _floats(y).ravel()
    if len(xs) != len(ys) and 1 not in (len(xs), len(ys)):
        raise ValueError(f"x has {len(xs)} values and y has {len(ys)}. They must match.")
    points = np.empty((len(ys) if len(xs) == 1 else len(xs), 2))
    points[:, 0], points[:, 1] = xs, ys
    return points


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)


def _floats(values: Any) -> Any:
    return np.atleast_1d(np.asarray(values, dtype=float))
