"""Text that is cheap to draw again. Laying out glyphs is most of what a frame would cost."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox, IdentityTransform

PAD = 2  # pixels around a stamp
BACKING = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1}


class Lettering(NamedTuple):
    text: str
    colour: str
    size: float
    bold: bool
    ha: Any
    va: Any
    backed: bool

    def at(self, x: float, y: float, dpi: float) -> Text:
        """Ordinary matplotlib text, at a position in pixels."""
        text = Text(x, y, self.text, color=self.colour, size=self.size, ha=self.ha, va=self.va)
        text.set(weight="bold" if self.bold else "normal", transform=IdentityTransform())
        text.set_bbox(BACKING if self.backed else None)
        text.set_figure(_scratch(dpi)[0])
        return text


class Label(Artist):
    """Text at a point, shifted by `offset` points, and slid sideways to stay within its axes."""

    zorder = 5

    def __init__(
        self, point: tuple[float, float], offset: tuple[float, float], lettering: Lettering
    ) -> None:
        super().__init__()
        self.point, self.offset, self.lettering = point, offset, lettering

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        x, y, dpi = self._anchor()
        return _extent(self.lettering, dpi).translated(x, y)

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        x, y, dpi = self._anchor()
        if not isinstance(renderer, RendererAgg):
            self.lettering.at(x, y, dpi).draw(renderer)
            return
        pixels, left, bottom = _stamp(self.lettering, dpi)
        context = renderer.new_gc()
        renderer.draw_image(context, round(x) + left, round(y) + bottom, pixels)
        context.restore()

    def _anchor(self) -> tuple[float, float, float]:
        assert self.axes is not None
        dpi = self.axes.figure.dpi
        x, y = self.get_transform().transform(self.point)
        left, right = self.axes.bbox.intervalx
        inside = left - 1 <= x <= right + 1
        x, y = x + self.offset[0] * dpi / 72, y + self.offset[1] * dpi / 72
        if inside and self.get_clip_on():
            extent = _extent(self.lettering, dpi)
            x = max(min(x, right - extent.x1), left - extent.x0)
        return x, y, dpi


def width_of(lettering: Lettering, dpi: float) -> float:
    """In pixels."""
    return _extent(lettering, dpi).width


@lru_cache(maxsize=4)
def _scratch(dpi: float) -> tuple[Figure, RendererAgg]:
    return Figure(dpi=dpi), RendererAgg(1, 1, dpi)


@lru_cache(maxsize=512)
def _extent(lettering: Lettering, dpi: float) -> Bbox:
    return lettering.at(0, 0, dpi).get_window_extent(_scratch(dpi)[1])


@lru_cache(maxsize=512)
def _stamp(lettering: Lettering, dpi: float) -> tuple[Any, int, int]:
    """The text's pixels, bottom row first, and their corner's distance from the anchor."""
    box = _extent(lettering, dpi).padded(PAD * dpi / 100)
    left, bottom = math.floor(box.x0), math.floor(box.y0)
    renderer = RendererAgg(math.ceil(box.x1) - left, math.ceil(box.y1) - bottom, dpi)
    lettering.at(-left, -bottom, dpi).draw(renderer)
    return np.asarray(renderer.buffer_rgba())[::-1].copy(), left, bottom
