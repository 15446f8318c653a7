"""A picture: rows of panels, side by side on a wide screen and one under another on a narrow one."""

from collections.abc import Sequence

from lib.pictures.axes import Axes
from lib.pictures.marks import Box, Placed
from lib.pictures.panel import Panel

WIDE, NARROW, HEIGHT = 648, 280, 252  # points; a wide picture fits 1280 by 720 with its controls
HALL = 592  # the width at which 11-point text is 2.4% of the height of a 4:3 screen
EDGE, BETWEEN, UNDER, WITHIN = 3, 16, 16, 5  # gaps: around, across, down, and down a column


class Column:
    """Panels one above another, equally wide. Those without a `height` take what room is left."""

    def __init__(self, *panels: Panel) -> None:
        self.panels, self.share = panels, panels[0].share
        self.axes = [Axes(panel) for panel in panels]
        self.left, self.right = map(max, zip(*(axes.sides() for axes in self.axes), strict=True))

    def ends(self) -> tuple[float, float]:
        return self.axes[0].ends()[0], self.axes[-1].ends()[1]

    def taken(self) -> float:
        """The height of what stands between the panels, and of those whose height is fixed."""
        gaps = sum(sum(axes.ends()) + WITHIN for axes in self.axes) - WITHIN
        return gaps - sum(self.ends()) + sum(panel.height or 0 for panel in self.panels)

    def stacked(self) -> float:
        return self.taken() + sum(panel.stacked for panel in self.panels if not panel.height)

    def settle(self, box: Box, start: float, marks: list[Placed]) -> None:
        """Fill the box with the panels. The first title starts at `start`."""
        each = (box.height - self.taken()) / max(1, sum(not x.height for x in self.panels))
        top = box.top
        for i, (panel, axes) in enumerate(zip(self.panels, self.axes, strict=True)):
            top += axes.ends()[0] if i else 0
            own = box._replace(top=top, bottom=top + (panel.height or each))
            panel.settle(_to_scale(own, panel) if panel.equal else own, marks)
            marks += [Placed(mark) for mark in axes.marks(box.right + self.right, start)]
            start = top = own.bottom + axes.ends()[1] + WITHIN


class Row:
    """Panels that stay side by side, even on a narrow screen."""

    def __init__(self, *cells: Panel | Column) -> None:
        self.columns = [cell if isinstance(cell, Column) else Column(cell) for cell in cells]


class Picture:
    def __init__(self, narrow: bool = False, wide: float = WIDE) -> None:
        self.narrow = narrow
        self.width: float = NARROW if narrow else wide
        self.height: float = 0
        self.marks: list[Placed] = []
        self.panels: list[Panel] = []

    def row(self, *cells: Panel | Column | Row, height: float = HEIGHT) -> list[Panel]:
        """Place panels under any earlier row, and return them. `height` is for a wide screen."""
        rows = [(cell if isinstance(cell, Row) else Row(cell)).columns for cell in cells]
        columns = [column for row in rows for column in row]
        if self.narrow:
            _line_up([row[0] for row in rows if len(row) == 1])
        for row in rows if self.narrow else [columns]:
            self._arrange(row, None if self.narrow else height)
        panels = [panel for column in columns for panel in column.panels]
        self.panels += panels
        return panels

    def _arrange(self, columns: Sequence[Column], height: float | None) -> None:
        taken = sum(column.left + column.right + BETWEEN for column in columns) - BETWEEN
        unit = (self.width - 2 * EDGE - taken) / sum(column.share for column in columns)
        if unit <= 0:
            raise ValueError("These panels' labels leave no room for them. Use another row.")
        for column in columns:
            for axes in column.axes:
                axes.wrap(unit * column.share, unit * column.share + column.left + column.right)

        # Panels with axes line up at the top and bottom. A bare one takes all the room it can.
        lined_up = [column for column in columns if not column.panels[0].bare]
        common = tuple(map(max, zip(*(column.ends() for column in lined_up), strict=True)))
        ends = [common if column in lined_up else column.ends() for column in columns]
        start = self.height + (UNDER - EDGE if self.narrow and self.height else EDGE)
        needed = max(sum(x) + column.stacked() for x, column in zip(ends, columns, strict=True))
        self.height = start + needed + EDGE if height is None else self.height + height
        x: float = EDGE
        for column, (above, below) in zip(columns, ends, strict=True):
            left, right = x + column.left, x + column.left + unit * column.share
            box = Box(left, start + above, right, self.height - EDGE - below)
            column.settle(box, start, self.marks)
            x = right + column.right + BETWEEN


def _line_up(columns: Sequence[Column]) -> None:
    """Stacked panels that have the same x axis get the same sides."""
    for column in columns:
        last = column.panels[-1]
        alike = [
            x for x in columns if (x.panels[-1].x, x.panels[-1].xlabel) == (last.x, last.xlabel)
        ]
        if last.xlabel:
            column.left, column.right = max(x.left for x in alike), max(x.right for x in alike)


def _to_scale(box: Box, panel: Panel) -> Box:
    """The middle of a box, in which a unit is as long across as it is up."""
    across, up = abs(panel.x[1] - panel.x[0]), abs(panel.y[1] - panel.y[0])
    unit = min(box.width / across, box.height / up)
    dx, dy = (box.width - unit * across) / 2, (box.height - unit * up) / 2
    return Box(box.left + dx, box.top + dy, box.right - dx, box.bottom - dy)
