"""Where an explorer with a `backdrop` draws: a real matplotlib figure, shown as a bitmap.

Each move draws on a fresh copy of the figure as `backdrop` left it, so that no call can leave a
trace on the next move.
"""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from lib.pictures import painter, svg
from lib.pictures.style import GREY, PAPER

LIVE_DPI = 160


class FigureCanvas:
    def __init__(self, explorer: Any) -> None:
        self._attributes = vars(explorer)
        with painter.course_style():
            self.figure = Figure(figsize=explorer.size, dpi=100)
            FigureCanvasAgg(self.figure)
            explorer.backdrop(self.figure)
        held = {name: x for name, x in self._attributes.items() if _holds_artists(x)}
        self._blank = (self.figure, held)
        width, height = (72 * self.figure.get_size_inches()).round(1).tolist()
        self.size = (width, height)
        self.backdrop = svg.backdrop(width, height, [])[0]

    @contextmanager
    def afresh(self) -> Iterator[None]:
        with painter.course_style():
            self.figure, held = deepcopy(self._blank)
            FigureCanvasAgg(self.figure)
            self._attributes.update(held)
            yield

    def cover(self, words: str) -> None:
        box = {"facecolor": PAPER, "edgecolor": GREY, "boxstyle": "round,pad=0.8"}
        self.figure.text(0.5, 0.55, words, ha="center", size=22, bbox=box)

    def layers(self) -> dict[str, str]:
        file = io.BytesIO()
        with painter.course_style():
            self.figure.savefig(file, format="png", dpi=LIVE_DPI, pil_kwargs={"compress_level": 1})
        address = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
        return {"0": f'<image width="100%" height="100%" href="{address}"/>'}

    def export(self, kind: str, caption: str, dpi: float, footer: str) -> bytes:
        with painter.course_style():
            return painter.export(self.figure, kind, caption, dpi, footer)


def _holds_artists(value: Any, depth: int = 3) -> bool:
    """Whether this is part of a figure, or a list, dict or object that has such a part."""
    if isinstance(value, Artist) or isinstance(getattr(value, "__self__", None), Artist):
        return True
    if isinstance(value, np.ndarray):
        parts: Any = value.flat if value.dtype == object else ()
    elif isinstance(value, list | tuple | set):
        parts = value
    elif type(value).__module__.startswith("lib.widgets"):
        parts = ()
    else:
        parts = (value if isinstance(value, dict) else getattr(value, "__dict__", {})).values()
    return depth > 0 and any(_holds_artists(part, depth - 1) for part in parts)
