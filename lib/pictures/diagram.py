"""A small network whose nodes are placed by hand, and hold only their names."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from lib.networks.graph import Graph
from lib.pictures.drawing import arrow, boxes, lines, write
from lib.pictures.network import Box, edge_of
from lib.pictures.panel import Panel
from lib.pictures.style import INK, PAPER, PURPLE, YOURS

Centres = Mapping[str, tuple[float, float]]
NODE = (78, 26)  # points across and down

# The commute network on the corners of a pentagon, so that no arrow can pass behind a node.
PENTAGON: Centres = {
    "Storm": (0.26, 0.88),
    "Roadworks": (0.74, 0.88),
    "Late": (0.85, 0.43),
    "Missed": (0.5, 0.08),
    "Umbrellas": (0.15, 0.43),
}


class Diagram:
    """On a panel that has its place, and whose units run from 0 to 1."""

    def __init__(self, axes: Panel, centres: Centres) -> None:
        self.axes, self.centres = axes, centres
        dx, dy = NODE[0] / axes.box.width / 2, NODE[1] / axes.box.height / 2
        self.boxes: dict[str, Box] = {
            name: (x - dx, y - dy, x + dx, y + dy) for name, (x, y) in centres.items()
        }
        boxes(axes, self.boxes.values(), PAPER, INK, clip=False)
        for name, (x, y) in centres.items():
            write(axes, x, y, name)

    def ends(self, parent: str, child: str) -> tuple[Any, Any]:
        a, b = self.boxes[parent], self.boxes[child]
        return edge_of(a, b), edge_of(b, a)

    def arrows(self, graph: Graph) -> None:
        """Those of the graph whose two ends are here."""
        for child in self.centres:
            for parent in graph[child]:
                if parent in self.centres:
                    arrow(self.axes, *self.ends(parent, child), INK, 9)

    def band(self, path: Sequence[str], colour: str) -> None:
        """A wide stripe behind the arrows, through these nodes."""
        lines(self.axes, [[self.centres[name] for name in path]], colour, 16, zorder=0.1)

    def observe(self, names: Collection[str]) -> None:
        shaded = [self.boxes[name] for name in names]
        boxes(self.axes, shaded, YOURS.tint, PURPLE, width=3, clip=False, zorder=3)
