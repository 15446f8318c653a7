"""A drawn decision tree: from left to right when wide, and as an indented list when narrow."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from lib.explorers.information._tree import Node
from lib.numerals import decimal, plain
from lib.pictures.drawing import Options, boxes, lines, polygons, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import GREY, INK, PAPER, SECOND, THIRD

Point = tuple[float, float]
HALF_WIDTH, HALF_HEIGHT, INDENT, ROW = 20, 9, 28, 22  # points
OVAL = np.array([(np.cos(t), np.sin(t)) for t in np.linspace(0, 2 * np.pi, 24, endpoint=False)])


class TreePicture:
    """Room for a tree with this many leaves, each `depth` branches from the root. Units are points."""

    def __init__(self, picture: Picture, leaves: int, depth: int) -> None:
        self.narrow, width, height = picture.narrow, picture.width - 6, max(ROW * leaves, 170)
        self.row = ROW if self.narrow else height / leaves
        height = ROW * (2 * leaves - 1) if self.narrow else height
        panel = Panel(x=(0, width), y=(height, 0), bare=True, stacked=height)
        (self.axes,) = picture.row(panel, height=height + 6)
        self.right = width - HALF_WIDTH - 2
        self.column = (self.right - HALF_WIDTH - 1) / depth

    def outline(self, root: Node) -> None:
        """The branches, the empty nodes, and the losses at the leaves."""
        self.paths: list[list[Point]] = []
        self.inner: list[tuple[Node, Point, list[list[Point]]]] = []  # each with its branches
        self.centres: dict[str, list[Point]] = {"leaf": [], "chance": [], "decision": []}
        self._place(root, 0, ((i + 0.5) * self.row for i in count()))
        lines(self.axes, self.paths, GREY, 1.2)
        half, on_top = np.array([HALF_WIDTH, HALF_HEIGHT]), Options(zorder=3, clip=False)
        for kind, fill, edge, size in (
            ("leaf", PAPER, "none", half + (4, 0)),
            ("decision", THIRD.tint, INK, half),
        ):
            corners = [(*(at - size), *(at + size)) for at in self.centres[kind]]
            boxes(self.axes, corners, fill, edge, **on_top)
        ovals = [at + OVAL * (half + 1) for at in self.centres["chance"]]
        polygons(self.axes, ovals, SECOND.tint, INK, **on_top)

    def fold(self, step: int) -> None:
        """The nodes up to `step` show their risks, and the branches chosen there are thick."""
        chosen = []
        for node, centre, paths in self.inner:
            folded = node.step <= step
            write(self.axes, *centre, decimal(node.risk) if folded else "?", bold=node.step == step)
            if folded and node.kind == "decision":
                best = node.best
                chosen += [path for x, path in zip(node.children, paths, strict=True) if x in best]
        lines(self.axes, chosen, INK, 3.6)

    def _place(self, node: Node, depth: int, rows: Iterator[float]) -> Point:
        own_row = next(rows) if self.narrow or not node.children else None
        ends = [self._place(child, depth + 1, rows) for child in node.children]
        y = (ends[0][1] + ends[-1][1]) / 2 if own_row is None else own_row
        x = HALF_WIDTH + 1 + depth * INDENT if self.narrow else self.right - node.step * self.column
        self.centres[node.kind].append((x, y))
        if node.children:
            named = zip(node.children, ends, strict=True)
            paths = [self._branch((x, y), end, child.name + child.note) for child, end in named]
            self.paths += paths
            self.inner.append((node, (x, y), paths))
        else:
            write(self.axes, x, y, f"loss {plain(node.risk)}")
        return x, y

    def _branch(self, start: Point, end: Point, name: str) -> list[Point]:
        """Write its name, and return its path."""
        (x, y), (end_x, end_y) = start, end
        fork = x - 8 if self.narrow else x + HALF_WIDTH + 4
        if self.narrow:
            write(self.axes, end_x + HALF_WIDTH + 9, end_y, name, ha="left")
        else:
            write(self.axes, fork + 4, end_y, name, ha="left", va="bottom", dy=2.5)
        return [start, (fork, y), (fork, end_y), end]
