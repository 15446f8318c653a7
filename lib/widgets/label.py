"""Text that is cheap to draw. Matplotlib takes 4 ms to lay out a new label, and Pillow a tenth of that.

Pillow draws the labels in bitmaps. SVG and PDF get matplotlib's text, in the same font and place.
"""

import math
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.transforms import Bbox, IdentityTransform
from PIL import Image, ImageColor, ImageDraw, ImageFont

FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
ASCENT, DESCENT, LINE = 0.85, 0.2, 1.2  # in ems; the middle of the box is that of a capital letter
ACROSS = {"left": 0.0, "center": 0.5, "right": 1.0}
UP = {"bottom": 0.0, "center": 0.5, "top": 1.0}
BACKING = 0.85  # opacity of the white behind a backed label


class Lettering(NamedTuple):
    text: str
    colour: str
    size: float
    bold: bool
    ha: str
    va: str
    backed: bool


class Label(Artist):
    """Text at a point, shifted by `offset` points. If `confined`, it slides to stay in its axes."""

    zorder = 5

    def __init__(
        self,
        point: tuple[float, float],
        offset: tuple[float, float],
        lettering: Lettering,
        confined: bool,
    ) -> None:
        super().__init__()
        self.point, self.offset, self.lettering, self.confined = point, offset, lettering, confined

    def set_clip_path(self, path: Any, transform: Any = None) -> None:
        """A label is never clipped, and working out the axes' outline is slow."""

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        return Bbox.from_bounds(*self._bounds())

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        left, bottom, width, height = self._bounds()
        lettering, dpi = self.lettering, self._dpi()
        if isinstance(renderer, RendererAgg):
            context = renderer.new_gc()
            renderer.draw_image(
                context,
                round(left) - 1,
                round(bottom) - _margin(lettering, dpi),
                _stamp(lettering, dpi),
            )
            context.restore()
            return
        pieces: list[Artist] = []
        if lettering.backed:
            pieces.append(
                Rectangle((left, bottom), width, height, color="white", alpha=BACKING, lw=0)
            )
        for line, x, down in _lines(lettering, dpi):
            look = {"size": lettering.size, "weight": "bold" if lettering.bold else "normal"}
            pieces.append(Text(left + x, bottom + height - down, line, color=lettering.colour))
            pieces[-1].update(look)
        for piece in pieces:
            piece.set(figure=self.figure, transform=IdentityTransform())
            piece.draw(renderer)

    def _dpi(self) -> float:
        assert self.figure is not None
        return self.figure.dpi

    def _bounds(self) -> tuple[float, float, float, float]:
        assert self.axes is not None
        dpi = self._dpi()
        x, y = self.get_transform().transform(self.point).tolist()
        width, height = measure(self.lettering, dpi)
        left = x + self.offset[0] * dpi / 72 - width * ACROSS[self.lettering.ha]
        bottom = y + self.offset[1] * dpi / 72 - height * UP[self.lettering.va]
        low, high = self.axes.bbox.intervalx.tolist()
        if self.confined and low - 1 <= x <= high + 1:
            left = max(min(left, high - width), low)
        return left, bottom, width, height


@lru_cache(maxsize=512)
def measure(lettering: Lettering, dpi: float) -> tuple[float, float]:
    """Width and height in pixels."""
    lines, em = lettering.text.split("\n"), lettering.size * dpi / 72
    width = max(_length(line, lettering.bold) for line in lines)
    return em * width, em * (ASCENT + DESCENT + LINE * (len(lines) - 1))


def _lines(lettering: Lettering, dpi: float) -> list[tuple[str, float, float]]:
    """Each line, with the start of its baseline measured from the label's top left."""
    width, em = measure(lettering, dpi)[0], lettering.size * dpi / 72
    return [
        (
            line,
            (width - em * _length(line, lettering.bold)) * ACROSS[lettering.ha],
            em * (ASCENT + LINE * number),
        )
        for number, line in enumerate(lettering.text.split("\n"))
    ]


@lru_cache(maxsize=512)
def _length(line: str, bold: bool) -> float:
    """In ems, so that a layout is the same at every resolution."""
    return _font(bold, 512).getlength(line) / 512


@lru_cache(maxsize=32)
def _font(bold: bool, pixels: float) -> ImageFont.FreeTypeFont:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.truetype(FONTS / name, pixels, layout_engine=ImageFont.Layout.BASIC)


def _margin(lettering: Lettering, dpi: float) -> int:
    """Pixels below a stamp's box, into which an underscore or a bracket reaches."""
    return math.ceil(0.1 * lettering.size * dpi / 72)


@lru_cache(maxsize=256)
def _stamp(lettering: Lettering, dpi: float) -> Any:
    """The label's pixels, bottom row first."""
    width, height = measure(lettering, dpi)
    font = _font(lettering.bold, lettering.size * dpi / 72)
    widest = max(width, *map(font.getlength, lettering.text.split("\n")))  # hinting can widen it
    ink = ImageColor.getrgb(lettering.colour)[:3]
    ground = (255, 255, 255, round(255 * BACKING)) if lettering.backed else (*ink, 0)
    image = Image.new(
        "RGBA", (math.ceil(widest) + 3, math.ceil(height) + 2 + _margin(lettering, dpi)), ground
    )
    pen = ImageDraw.Draw(image)
    for line, x, down in _lines(lettering, dpi):
        pen.text((round(x) + 1, round(down) + 2), line, (*ink, 255), font, anchor="ls")
    return np.asarray(image)[::-1].copy()
