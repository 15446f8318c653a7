"""A panel: a box with two scales, which turns marks in its own units into marks on the picture."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from lib.pictures.marks import Box, Mark, Path, Placed, Symbols, Text
from lib.support.arrays import Floats

Ticks = Sequence[float] | Mapping[Any, str]
Span = tuple[float, float]
FAR = 1e5  # points from the picture, beyond which a browser draws slowly or wrongly


@dataclass(eq=False, kw_only=True)
class Panel:
    """A span that runs from high to low reverses its axis. docs/explorers.md explains each field."""

    x: Span = (0, 1)
    y: Span = (0, 1)
    log_x: bool = False
    log_y: bool = False
    title: str = ""
    xlabel: str = ""
    ylabel: str = ""
    xticks: Ticks | None = None
    yticks: Ticks | None = None
    every_label: bool = False
    bare: bool = False

    share: float = 1
    height: float | None = None
    stacked: float = 130
    equal: bool = False
    left: float = 0
    right: float = 0
    above: float = 0
    below: float = 0

    box: Box = field(init=False)
    _marks: list[Placed] | None = field(init=False, default=None, repr=False)

    def __post_init__(self) -> None:
        self.x, self.y = _span("x", self.x, self.log_x), _span("y", self.y, self.log_y)

    def settle(self, box: Box, marks: list[Placed]) -> None:
        """Take a place in the picture whose marks these are."""
        self.box, self._marks = box, marks
        self._across = _Scale(self.x, (box.left, box.right), self.log_x)
        self._up = _Scale(self.y, (box.bottom, box.top), self.log_y)

    def place(self, x: float, y: float) -> tuple[float, float]:
        """From the panel's units to the picture's."""
        self._placed()
        return self._across.one(x), self._up.one(y)

    def value_at(self, across: float, down: float) -> tuple[float, float]:
        """From the picture's units to the panel's."""
        return self._across.back(across), self._up.back(down)

    def add(self, mark: Mark) -> None:
        marks = self._placed()
        if isinstance(mark, Text):
            x, y = self.place(mark.x, mark.y)
            if abs(x) < FAR and abs(y) < FAR:
                marks.append(Placed(mark._replace(x=x, y=y)))
            return
        # On a log scale 0 has no place. A line breaks there, and a bar runs off the panel.
        zero = 1e-300 if isinstance(mark, Path) and mark.closed else math.nan
        points = np.empty_like(mark.points)
        points[:, 0] = self._across.many(mark.points[:, 0], zero)
        points[:, 1] = self._up.many(mark.points[:, 1], zero)
        mark = mark._replace(points=points)
        if len(points) and not abs(points).max() < FAR:
            mark = _drawable(mark)
        if len(mark.points):
            marks.append(Placed(mark, self.box if mark.clip else None))

    def _placed(self) -> list[Placed]:
        if self._marks is None:
            raise ValueError(
                "This panel has no place yet. Pass it to picture.row, then draw on it."
            )
        return self._marks


class _Scale:
    def __init__(self, span: Span, ends: Span, log: bool) -> None:
        low, high = map(math.log, span) if log else span
        self.log, self.slope = log, (ends[1] - ends[0]) / (high - low)
        self.start = ends[0] - self.slope * low

    def one(self, value: float) -> float:
        if self.log:
            value = math.log(value) if value > 0 else -math.inf
        return self.start + self.slope * value

    def many(self, values: Floats, zero: float) -> Floats:
        if self.log:
            values = np.log(np.where(values <= 0, zero, values))
        return self.start + self.slope * values

    def back(self, place: float) -> float:
        value = (place - self.start) / self.slope
        return math.exp(value) if self.log else value


def _span(name: str, span: Any, log: bool) -> Span:
    low, high = map(float, span)
    if low == high or not math.isfinite(high - low) or (log and min(low, high) <= 0):
        kind = "positive" if log else "finite"
        raise ValueError(f"A panel's {name} needs two different {kind} ends, not {low} and {high}.")
    return low, high


def _drawable(mark: Path | Symbols) -> Path | Symbols:
    """Without the points that are not finite. A line breaks at each."""
    finite = np.isfinite(mark.points).all(axis=1)
    points = mark.points[finite]
    if isinstance(mark, Symbols):
        return mark._replace(points=points.clip(-FAR, FAR))
    piece = np.repeat(np.arange(len(mark.lengths)), mark.lengths)
    piece = piece if mark.closed else piece + np.cumsum(~finite)
    pieces = np.split(points, np.flatnonzero(np.diff(piece[finite])) + 1)
    pieces = [_cut_off(x, mark.closed) if (abs(x) > FAR).any() else x for x in pieces]
    lengths = tuple(len(x) for x in pieces if len(x))
    return mark._replace(points=np.concatenate(pieces), lengths=lengths)


def _cut_off(points: Floats, closed: bool) -> Floats:
    """The part within FAR. Moving the far points in would change the slopes that lead to them."""
    for axis, limit in product((0, 1), (-FAR, FAR)):
        beyond = points[:, axis] / limit - 1
        (ends,) = np.nonzero((beyond > 0) != np.roll(beyond > 0, 1))
        ends = ends if closed else ends[ends > 0]
        a, b = beyond[ends - 1, None], beyond[ends, None]
        crossings = points[ends - 1] * (b / (b - a)) + points[ends] * (a / (a - b))
        crossings[:, axis] = limit
        points = np.insert(points, ends, crossings, axis=0)[np.insert(beyond <= 0, ends, True)]
    return points
