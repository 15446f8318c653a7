"""A drawn network: boxes joined by arrows, with the probabilities of each node's states inside."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lib.networks.graph import Graph
from lib.numerals import brief_chance, shortened
from lib.pictures.drawing import Options, arrow, boxes, dots, text_width, write
from lib.pictures.graph_layout import lay_out, wall
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, GREY, INK, PAPER, PURPLE, SECOND, YOURS
from lib.support.checks import Number

Box = tuple[float, float, float, float]
SMALLEST = (
    7.2  # points, for a long name in a crowded network. A narrow picture grows taller instead
)
ROW = 28  # points of a narrow picture's height, for each line in a box


def edge_of(box: Box, towards: Box) -> Any:
    """Where the line between two boxes' centres leaves the first."""
    (low, high), other = np.reshape(box, (2, 2)), np.reshape(towards, (2, 2)).mean(axis=0)
    gap = other - (low + high) / 2
    return (low + high) / 2 + gap / (abs(gap) / abs(high - low) * 2).max()


class NetworkPicture:
    """A row of a picture, whose units run from 0 to 1, rightwards and downwards."""

    def __init__(self, picture: Picture, graph: Graph, states: Mapping[Any, Any]) -> None:
        most = max(map(len, states.values()))
        lines = 1 + (most if most <= 4 and len(graph) <= 12 else 1)
        tall = ROW * lines * wall(len(graph), narrow=True)[0]
        is_small = len(graph) <= 6 and most <= 2  # then it has the shape of a wide screen
        panel = Panel(y=(1, 0), bare=True, stacked=tall)
        (axes,) = picture.row(panel, height=270 if is_small else 331)
        self.axes, self.graph, self.states = axes, graph, states
        centres, width, height = lay_out(graph, picture.narrow)
        self.boxes: dict[Any, Box] = {
            name: (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
            for name, (x, y) in centres.items()
        }
        points = height * axes.box.height
        # A row for every state if they can be read; otherwise one, for the likeliest.
        self.rows = most if points / (most + 1) >= 13 else 1
        self.rows = lines - 1 if picture.narrow else self.rows
        self._row = height / (self.rows + 1)
        longest = max(text_width(axes, str(name)[:60], 10, bold=True) for name in graph)
        fitting = max(SMALLEST, 9.6 * width / max(longest, 1e-6))
        self._size = round(
            min(13 if picture.narrow else 15, 0.64 * points / (self.rows + 1), 1.15 * fitting), 1
        )
        self._size = max(self._size, 11) if picture.narrow else self._size
        self._smallest = 11 if picture.narrow else min(SMALLEST, self._size)
        self._width = width
        self._frame()

    def _frame(self) -> None:
        for child, parents in self.graph.items():
            for parent in parents:
                a, b = self.boxes[parent], self.boxes[child]
                start, end = edge_of(a, b), edge_of(b, a)
                # One that must pass another box goes over it, dashed, so as not to seem to stop there.
                over: Options = (
                    {"dashes": (2, 2), "zorder": 2} if self._is_blocked(start, end) else {}
                )
                arrow(self.axes, start, end, size=0.72 * self._size, **over)
        boxes(self.axes, self.boxes.values(), PAPER, GREY)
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
                colours.append((YOURS if name in evidence else FIRST).tint)
                figure = "" if name in evidence else brief_chance(p, 3 if self.rows > 1 else 2)
                label = f"✓ {state}" if name in evidence and p else state
                write(self.axes, right - pad, middle, figure, ha="right", size=self._size)
                most_width = self._width - 3 * pad - text_width(self.axes, figure, self._size)
                self._write(left + pad, middle, label, most_width, ha="left")
        boxes(self.axes, bars, colours)
        boxes(self.axes, [self.boxes[name] for name in evidence], "none", PURPLE, width=3, zorder=3)

    def mark_asked(self, name: Any) -> None:
        """A blue border, with a question mark on its corner."""
        _, top, right, _ = self.boxes[name]
        boxes(self.axes, [self.boxes[name]], "none", SECOND.colour, width=3, zorder=2.5)
        dots(self.axes, right, top, SECOND.colour, 1.35 * self._size)
        write(self.axes, right, top, "?", PAPER, size=self._size, bold=True, free=True)

    def _write(
        self,
        x: float,
        y: float,
        name: Any,
        most_width: float,
        bold: bool = False,
        ha: str = "center",
    ) -> None:
        """A name as it was typed: a little smaller if it is long, and then cut short."""
        text, size = shortened(name), self._size
        if (needed := text_width(self.axes, text, size, bold)) > most_width:
            size = max(self._smallest, round(most_width / needed * size - 0.05, 1))
        while len(text) > 2 and text_width(self.axes, text, size, bold) > most_width:
            text = shortened(name, len(text) - 1)
        write(self.axes, x, y, text, INK, ha=ha, size=size, bold=bold)
