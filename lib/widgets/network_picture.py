"""A drawn network: boxes joined by arrows, with the probabilities of each node's states inside."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lib.networks.graph import Graph
from lib.numerals import fixed, shortened
from lib.support.checks import Number
from lib.widgets.drawing import Options, boxes, lines, polygons, text_width, write
from lib.widgets.graph_layout import lay_out
from lib.widgets.style import FIRST, GREY, INK, PURPLE, Look

Box = tuple[float, float, float, float]
SMALLEST = 7.2  # points, for a long name in a crowded network
OBSERVED = Look(PURPLE, (), "o")


def arrow(
    axes: Axes, start: Any, end: Any, colour: str = GREY, size: float = 0.11, **style: Any
) -> None:
    """An arrow between two points, whose head is `size` inches long."""
    inches = axes.transData + axes.figure.dpi_scale_trans.inverted()
    tail, tip = inches.transform([start, end])
    back = size * (tail - tip) / np.hypot(*(tail - tip))
    side = 0.42 * np.array([-back[1], back[0]])
    head = inches.inverted().transform([tip, tip + back + side, tip + back - side, tip + back])
    lines(axes, [[start, head[3]]], colour, 14 * size, **{"zorder": 0.5, **style})
    polygons(axes, [head[:3]], colour, zorder=0.5)


def edge_of(box: Box, towards: Box) -> Any:
    """Where the line between two boxes' centres leaves the first."""
    (low, high), other = np.reshape(box, (2, 2)), np.reshape(towards, (2, 2)).mean(axis=0)
    gap = other - (low + high) / 2
    return (low + high) / 2 + gap / (abs(gap) / abs(high - low) * 2).max()


class NetworkPicture:
    """Fills axes that run from 0 to 1, rightwards and downwards. Call `frame` in a backdrop."""

    def __init__(self, axes: Axes, graph: Graph, states: Mapping[Any, Any]) -> None:
        self.axes, self.graph, self.states = axes, graph, states
        centres, width, height = lay_out(graph)
        self.boxes: dict[Any, Box] = {
            name: (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
            for name, (x, y) in centres.items()
        }
        points = 72 * height * axes.bbox.height / axes.figure.dpi
        # A row for every state if they can be read; otherwise one, for the likeliest.
        most = max(map(len, states.values()))
        self.rows = most if points / (most + 1) >= 13 else 1
        self._row = height / (self.rows + 1)
        longest = max(text_width(axes, str(name)[:60], 10, bold=True) for name in graph)
        fitting = max(SMALLEST, 9.6 * width / max(longest, 1e-6))
        self._size = round(min(13, 0.64 * points / (self.rows + 1), 1.15 * fitting), 1)
        self._width = width

    def frame(self) -> None:
        for child, parents in self.graph.items():
            for parent in parents:
                a, b = self.boxes[parent], self.boxes[child]
                start, end = edge_of(a, b), edge_of(b, a)
                # One that must pass another box goes over it, dashed, so as not to seem to stop there.
                over: Options = (
                    {"dashes": (2, 2), "zorder": 2} if self._is_blocked(start, end) else {}
                )
                arrow(self.axes, start, end, size=self._size / 100, **over)
        boxes(self.axes, self.boxes.values(), "white", GREY)
        for name, (left, top, right, _) in self.boxes.items():
            self._write(
                (left + right) / 2, top + self._row / 2, name, 0.96 * self._width, bold=True
            )

    def _is_blocked(self, start: Any, end: Any) -> bool:
        along, sides = np.linspace(start, end, 40)[1:-1, None], np.array(list(self.boxes.values()))
        return bool(((sides[:, :2] < along) & (along < sides[:, 2:])).all(axis=-1).any())

    def row_of(self, name: Any, position: int) -> Box:
        left, top, right, _ = self.boxes[name]
        return left, top + (position + 1) * self._row, right, top + (position + 2) * self._row

    def fill(
        self, beliefs: Mapping[Any, Mapping[Any, Number]], evidence: Mapping[Any, Any]
    ) -> None:
        """A bar behind each state. An observed node gets a heavy border, and a tick by its state."""
        bars, colours, pad = [], [], 0.035 * self._width
        for name, belief in beliefs.items():
            shown = list(belief) if self.rows > 1 else [max(belief, key=belief.__getitem__)]
            for position, state in enumerate(shown):
                left, top, right, bottom = self.row_of(name, position)
                p, middle = float(belief[state]), (top + bottom) / 2
                bars.append(
                    (
                        left,
                        top + 0.06 * self._row,
                        left + p * self._width,
                        bottom - 0.06 * self._row,
                    )
                )
                colours.append((OBSERVED if name in evidence else FIRST).tint)
                figure = "✓" * bool(p) if name in evidence else fixed(p, 3 if self.rows > 1 else 2)
                write(self.axes, right - pad, middle, figure, ha="right", size=self._size)
                room = self._width - 3 * pad - text_width(self.axes, figure, self._size)
                self._write(left + pad, middle, state, room, ha="left")
        boxes(self.axes, bars, colours)
        boxes(self.axes, [self.boxes[name] for name in evidence], "none", PURPLE, width=3, zorder=3)

    def _write(
        self, x: float, y: float, name: Any, room: float, bold: bool = False, ha: str = "center"
    ) -> None:
        """A name as it was typed: a little smaller if it is long, and then cut short."""
        text, size = shortened(name), self._size
        if (needed := text_width(self.axes, text, size, bold)) > room:
            size = max(min(SMALLEST, size), round(room / needed * size - 0.05, 1))
        while len(text) > 2 and text_width(self.axes, text, size, bold) > room:
            text = shortened(name, len(text) - 1)
        write(self.axes, x, y, text, INK, ha=ha, size=size, bold=bold)
