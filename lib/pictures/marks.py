"""The three marks that every picture is made of. Sizes are in points, and dashes in line widths."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lib.pictures import lettering
from lib.support.arrays import Floats

ACROSS = {"left": 0.0, "center": 0.5, "right": 1.0}
DOWN = {"top": 0.0, "center": 0.5, "bottom": 1.0}
BACKING = 0.85  # opacity of the paper behind backed text


class Box(NamedTuple):
    """In points, from the picture's top left."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Path(NamedTuple):
    """Lines or outlines. `lengths` says how many of the points belong to each."""

    points: Floats
    lengths: tuple[int, ...]
    closed: bool
    fill: str
    edge: str
    width: float
    dashes: tuple[float, ...]
    alpha: float
    clip: bool
    zorder: float


class Symbols(NamedTuple):
    """One marker at each point."""

    points: Floats
    marker: Any
    size: float
    fill: str
    edge: str
    width: float
    alpha: float
    clip: bool
    zorder: float


class Text(NamedTuple):
    """Text at a point, shifted right and up by dx and dy. Turned, it reads upwards."""

    x: float
    y: float
    text: str
    colour: str
    size: float
    bold: bool = False
    ha: str = "center"
    va: str = "center"
    dx: float = 0
    dy: float = 0
    backed: bool = False
    turned: bool = False
    zorder: float = 5

    def lines(self) -> Iterator[tuple[str, float]]:
        """Each line, and how far its baseline is below the point, before any shift or turn."""
        top = -DOWN[self.va] * lettering.height(self.text, self.size)
        for i, line in enumerate(self.text.split("\n")):
            yield line, top + self.size * (lettering.ASCENT + lettering.LINE * i)

    def box(self) -> Box:
        """The room that it takes, once its point is in the picture's units."""
        width = lettering.width(self.text, self.size, self.bold)
        height = lettering.height(self.text, self.size)
        x, y = self.x + self.dx, self.y - self.dy
        left, top = -ACROSS[self.ha] * width, -DOWN[self.va] * height
        if self.turned:
            return Box(x + top, y - left - width, x + top + height, y - left)
        return Box(x + left, y + top, x + left + width, y + top + height)


Mark = Path | Symbols | Text


class Placed(NamedTuple):
    """A mark in the picture's units, and the box outside which it is hidden, if any."""

    mark: Mark
    window: Box | None = None
