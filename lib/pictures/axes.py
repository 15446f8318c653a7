"""What stands around a panel: its title, axis lines, ticks and labels, and the room that they need."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from lib.numerals import decimal
from lib.pictures import lettering
from lib.pictures.marks import Mark, Path, Text
from lib.pictures.panel import Panel, Span, Ticks
from lib.pictures.style import GREY, INK, NORMAL, SMALL

TICK, GAP = 3.5, 3  # points


def round_numbers(span: Span, most: int, log: bool = False) -> list[float]:
    """At most that many ticks, at round steps."""
    low, high = sorted(span)
    if log:
        first, last = math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9)
        if first < last:
            return [10.0**k for k in range(first, last + 1, math.ceil((last - first + 1) / most))]
    unit = 10.0 ** math.floor(math.log10((high - low) / most))
    for step in (unit, 2 * unit, 5 * unit, 10 * unit, 20 * unit):
        multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        if len(multiples) <= most:
            break
    return [k * step for k in multiples]


def room_for(need: Any, usual: float) -> float:
    """The end of an axis. It holds still at `usual`, unless that is too short or far too long."""
    if not need or usual / 50 <= need <= usual:
        return usual
    unit = 10.0 ** math.floor(math.log10(need))
    return next(n * unit for n in (1, 2, 5, 10, 20) if n * unit >= need)


def labelled(ticks: Ticks | None, span: Span, log: bool, most: int) -> dict[float, str]:
    ticks = round_numbers(span, most, log) if ticks is None else ticks
    if not isinstance(ticks, Mapping):
        ticks = {at: _tick_label(float(at)) for at in ticks}
        if all(1000 <= at <= 2100 for at in ticks):  # years
            ticks = {at: text.replace(",", "") for at, text in ticks.items()}
    low, high = sorted(span)
    slack = 1e-9 * (high - low) * (not log)
    return {float(at): text for at, text in ticks.items() if low - slack <= at <= high + slack}


class Axes:
    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self.xticks = {} if panel.bare else labelled(panel.xticks, panel.x, panel.log_x, 9)
        self.yticks = {} if panel.bare else labelled(panel.yticks, panel.y, panel.log_y, 6)
        self.title, self.xlabel = panel.title, panel.xlabel
        widths = [TICK + GAP + lettering.width(text, SMALL) for text in self.yticks.values()]
        heights = [TICK + GAP + lettering.height(text, SMALL) for text in self.xticks.values()]
        self._beside, self._under = max(widths, default=0), max(heights, default=0)

    def sides(self) -> tuple[float, float]:
        """The room needed to the left and to the right."""
        left = self._beside + _line_for(self.panel.ylabel)
        overhang = [self._overhang(end) for end in self.panel.x]
        return max(left + self.panel.left, overhang[0]), max(self.panel.right, overhang[1])

    def wrap(self, width: float, whole: float) -> None:
        """Fit the title and label to the panel's width, and to that with its sides."""
        self.title = lettering.wrapped(self.panel.title, whole, NORMAL, bold=True)
        self.xlabel = lettering.wrapped(self.panel.xlabel, min(whole, width + 16), NORMAL)

    def ends(self) -> tuple[float, float]:
        """The room needed above and below."""
        half = SMALL / 2 if self.yticks else 0
        above = _line_for(self.title) + GAP if self.title else half
        below = self._under + _line_for(self.xlabel)
        return above + self.panel.above, max(below + self.panel.below, half * bool(self.xticks))

    def marks(self, right: float, top: float) -> Iterator[Mark]:
        """In the picture's units. The title starts at `top`, and ends before `right`."""
        panel, box = self.panel, self.panel.box
        start = min(box.left, right - lettering.width(self.title, NORMAL, bold=True))
        if self.title:
            yield Text(start, top, self.title, INK, NORMAL, True, "left", "top")
        if self.xlabel:
            below = box.bottom + self._under + GAP
            yield Text((box.left + box.right) / 2, below, self.xlabel, INK, NORMAL, va="top")
        if panel.ylabel:
            x, y = box.left - self._beside - GAP, (box.top + box.bottom) / 2
            yield Text(x, y, panel.ylabel, INK, NORMAL, va="bottom", turned=True)
        if panel.bare:
            return
        strokes = [(box.left, box.bottom, box.right, box.bottom)]
        if self.yticks or panel.ylabel:
            strokes.append((box.left, box.top, box.left, box.bottom))
        labels = []
        for at, text in self.xticks.items():
            x = panel.place(at, panel.y[0])[0]
            strokes.append((x, box.bottom, x, box.bottom + TICK))
            labels.append(Text(x, box.bottom + TICK + GAP, text, INK, SMALL, va="top"))
        yield from labels if panel.every_label else _thinned(labels)
        for at, text in self.yticks.items():
            y = panel.place(panel.x[0], at)[1]
            strokes.append((box.left - TICK, y, box.left, y))
            yield Text(box.left - TICK - GAP, y, text, INK, SMALL, ha="right")
        points = np.reshape(strokes, (-1, 2))
        yield Path(points, (2,) * len(strokes), False, "none", GREY, 0.8, (), 1, False, 2.5)

    def _overhang(self, end: float) -> float:
        """Half of the label of a tick at or near this end of the x axis."""
        scale = math.log if self.panel.log_x else float
        near = 0.06 * abs(scale(self.panel.x[1]) - scale(self.panel.x[0]))
        texts = [text for at, text in self.xticks.items() if abs(scale(at) - scale(end)) < near]
        return max((lettering.width(text, SMALL) / 2 for text in texts), default=0)


def _tick_label(at: float) -> str:
    for size, word in ((1e9, "bn"), (1e6, "m")):
        if abs(at) >= size:
            return f"{_tick_label(at / size)}{word}"
    return decimal(at, 10)


def _line_for(label: str) -> float:
    return GAP + lettering.height(label, NORMAL) if label else 0


def _thinned(labels: list[Text]) -> list[Text]:
    """Every label, or every second or third one, so that none touch."""
    labels = sorted((label for label in labels if label.text), key=lambda label: label.x)
    for step in range(1, len(labels)):
        boxes = [label.box() for label in labels[::step]]
        if all(a.right + GAP <= b.left for a, b in zip(boxes, boxes[1:], strict=False)):
            return labels[::step]
    return labels[:1]
