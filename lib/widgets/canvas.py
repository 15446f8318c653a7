"""A kept figure in two layers: a backdrop that is rendered once, and the artists that move."""

import io
import textwrap
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from lib.widgets import style

FORMATS = ("svg", "pdf", "png")
NO_DATES: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None},
    "png": {"Software": None},
}
CAPTION_CHARACTERS_PER_INCH = 11.6
CAPTION_LINE, FOOTER = 0.22, 0.2  # inches

# JupyterLab may deliver a slider's message on one thread while a cell runs on another.
_LOCK = threading.RLock()
_RC: dict[Any, Any] = {
    name: settings[name]
    for settings in (matplotlib.rcParamsDefault, matplotlib.RcParams(style.RC))
    for name in settings
    if name not in ("backend", "backend_fallback", "interactive")
}


@contextmanager
def course_style() -> Iterator[None]:
    """Draw with the course's settings and none of the user's, which come back afterwards."""
    with _LOCK:
        settings = matplotlib.rcParams
        # _get and _set are matplotlib's stable way past validation, which would cost 2 ms a frame.
        theirs = {name: x for name in _RC if (x := settings._get(name)) != _RC[name]}
        for name in theirs:
            settings._set(name, _RC[name])
        try:
            yield
        finally:
            for name, value in theirs.items():
                settings._set(name, value)


class Canvas:
    """Call every method inside `course_style()`."""

    def __init__(self, size: tuple[float, float], backdrop: Callable[[Figure], None]) -> None:
        self.figure = Figure(figsize=size, dpi=100)
        self._agg = FigureCanvasAgg(self.figure)
        backdrop(self.figure)
        for axes in self.figure.axes:
            axes.set_autoscale_on(False)
        self._fixed = set(self._artists())
        self._background: Any = None

    def wipe(self) -> None:
        """Remove everything that was drawn after the backdrop."""
        for artist in self._moving():
            artist.remove()

    def frame(self, width: int) -> bytes:
        """The picture as a JPEG, which encodes several times as fast as a PNG."""
        moving = self._moving()
        dpi = width / self.figure.get_figwidth()
        if self._background is None or dpi != self.figure.dpi:
            self.figure.set_dpi(dpi)
            shown = [artist for artist in moving if artist.get_visible()]
            for artist in shown:
                artist.set_visible(False)
            self._agg.draw()
            self._background = self._agg.copy_from_bbox(self.figure.bbox)
            for artist in shown:
                artist.set_visible(True)
        self._agg.restore_region(self._background)
        renderer = self._agg.get_renderer()
        for artist in sorted(moving, key=Artist.get_zorder):
            artist.draw(renderer)
        pixels = self._agg.buffer_rgba()
        size = (int(renderer.width), int(renderer.height))
        file = io.BytesIO()
        image = Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1)
        image.save(file, "JPEG", quality=90, subsampling=0)
        return file.getvalue()

    def export(self, kind: str, caption: str, dpi: float, footer: str = "") -> bytes:
        """The picture as SVG, PDF or PNG, with a caption under it, and a line under that."""
        width, height = self.figure.get_size_inches()
        lines = textwrap.wrap(caption, int(width * CAPTION_CHARACTERS_PER_INCH))
        text = self.figure.text(0.015, -0.02, "\n".join(lines), va="top", size=style.SMALL)
        text.set_linespacing(1.3)
        bottom = -0.16 - CAPTION_LINE * len(lines) - FOOTER * bool(footer)
        foot = self.figure.text(0.015, (bottom + 0.07) / height, footer, size=9.5, color=style.GREY)
        box = Bbox.from_extents(0, bottom, width, height)
        metadata = {**NO_DATES[kind], **({"Description": caption} if kind == "svg" else {})}
        file = io.BytesIO()
        try:
            self.figure.savefig(file, format=kind, dpi=dpi, bbox_inches=box, metadata=metadata)
        finally:
            text.remove()
            foot.remove()
        return file.getvalue()

    def _artists(self) -> list[Artist]:
        in_axes = [artist for axes in self.figure.axes for artist in axes.get_children()]
        return in_axes + list(self.figure.texts)

    def _moving(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self._fixed]
