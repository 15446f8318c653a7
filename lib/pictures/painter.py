"""Marks painted by matplotlib: for stills, PNG and PDF, and on an explorer's own figure."""

import io
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import matplotlib.path
import matplotlib.text
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.transforms import Bbox, TransformedBbox, offset_copy

from lib.pictures import lettering
from lib.pictures.marks import BACKING, Box, Mark, Path, Placed, Symbols, Text
from lib.pictures.style import GREY, INK, NORMAL, PAPER, SMALL

NO_DATES: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None},
    "png": {"Software": None},
}
CAPTION_LINE, FOOTER = 0.22, 0.2  # inches
RC: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": NORMAL,
    "text.color": INK,
    "text.parse_math": False,  # "$5" stays as typed
    "axes.titlesize": NORMAL,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.labelsize": NORMAL,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.labelsize": SMALL,
    "ytick.labelsize": SMALL,
    "lines.linewidth": 2.2,
    "svg.hashsalt": "bayes-course",  # the same picture gives the same bytes
    "pdf.fonttype": 42,
}

# JupyterLab may deliver a slider's message on one thread while a cell runs on another.
_LOCK = threading.RLock()


@contextmanager
def course_style() -> Iterator[None]:
    """Draw with the course's settings and none of the user's, which come back afterwards."""
    with _LOCK, matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(RC)
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def figure_of(width: float, height: float, marks: Sequence[Placed]) -> Figure:
    figure = Figure(figsize=(width / 72, height / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    for mark, window in marks:
        for artist in paint(axes, mark):
            if window is not None:
                artist.set_clip_box(TransformedBbox(Bbox.from_extents(*window), axes.transData))
    return figure


def paint(axes: Axes, mark: Mark) -> list[Any]:
    """Add a mark in the axes' own units, without changing their limits."""
    if isinstance(mark, Text):
        return [axes.add_artist(text) for text in _texts(axes, mark)]
    return [axes.add_artist(_patch(mark) if isinstance(mark, Path) else _line(mark))]


def export(figure: Figure, kind: str, caption: str, dpi: float, footer: str = "") -> bytes:
    """A figure as SVG, PDF or PNG, with a caption under it, and a line under that."""
    width, height = figure.get_size_inches()
    words = lettering.wrapped(caption, 0.96 * 72 * width, SMALL)
    bottom = -0.16 - CAPTION_LINE * (words.count("\n") + 1) - FOOTER * bool(footer)
    added = [
        figure.text(0.015, -0.07 / height, words, va="top", size=SMALL, linespacing=1.3),
        figure.text(0.015, (bottom + 0.07) / height, footer, size=9.5, color=GREY),
    ]
    box = Bbox.from_extents(0, bottom, width, height)
    metadata = {**NO_DATES[kind], **({"Description": caption} if kind == "svg" else {})}
    file = io.BytesIO()
    try:
        figure.savefig(file, format=kind, dpi=dpi, bbox_inches=box, metadata=metadata)
    finally:
        for text in added:
            text.remove()
    return file.getvalue()


class OnAxes:
    """A real matplotlib Axes, with as much of a `Panel` as marks and handles need."""

    def __init__(self, axes: Axes) -> None:
        self.axes, self.x, self.y = axes, axes.get_xlim(), axes.get_ylim()
        assert axes.figure is not None
        self._points, self._top = 72 / axes.figure.dpi, axes.figure.bbox.height
        left, bottom, right, top = map(float, axes.bbox.extents)
        self.box = Box(*self._from_pixels(left, top), *self._from_pixels(right, bottom))

    def place(self, x: float, y: float) -> tuple[float, float]:
        return self._from_pixels(*self.axes.transData.transform((x, y)).tolist())

    def value_at(self, across: float, down: float) -> tuple[float, float]:
        pixels = (across / self._points, self._top - down / self._points)
        x, y = self.axes.transData.inverted().transform(pixels).tolist()
        return x, y

    def add(self, mark: Mark) -> None:
        paint(self.axes, mark)

    def _from_pixels(self, x: float, y: float) -> tuple[float, float]:
        return x * self._points, (self._top - y) * self._points


def _patch(mark: Path) -> PathPatch:
    pieces = np.split(mark.points, np.cumsum(mark.lengths)[:-1])
    paths = [
        matplotlib.path.Path(np.vstack([x, x[:1]]) if mark.closed else x, closed=mark.closed)
        for x in pieces
        if len(x)
    ]
    alpha = None if mark.alpha == 1 else mark.alpha
    return PathPatch(
        matplotlib.path.Path.make_compound_path(*paths),
        facecolor=to_rgba(mark.fill, alpha),
        edgecolor=to_rgba(mark.edge, alpha),
        linewidth=mark.width,
        linestyle=(0, mark.dashes) if mark.dashes else "-",
        joinstyle="round",
        clip_on=mark.clip,
        zorder=mark.zorder,
    )


def _line(mark: Symbols) -> Line2D:
    line = Line2D(
        mark.points[:, 0], mark.points[:, 1], linestyle="", marker=mark.marker, color=mark.fill,
        markersize=mark.size, markeredgecolor=mark.edge, markeredgewidth=mark.width,
        alpha=mark.alpha, clip_on=mark.clip, zorder=mark.zorder,
    )  # fmt: skip
    line.set(**mark.line2d)
    return line


def _texts(axes: Axes, mark: Text) -> Iterator[matplotlib.text.Text]:
    backing = {"facecolor": PAPER, "alpha": BACKING, "linewidth": 0, "pad": 1}
    for line, down in mark.lines():
        dx, dy = (mark.dx + down, mark.dy) if mark.turned else (mark.dx, mark.dy - down)
        yield matplotlib.text.Text(
            mark.x, mark.y, line, color=mark.colour, size=mark.size, ha=mark.ha, va="baseline",
            weight="bold" if mark.bold else "normal", rotation=90 * mark.turned,
            rotation_mode="anchor", bbox=backing if mark.backed else None, zorder=mark.zorder,
            transform=offset_copy(axes.transData, axes.get_figure(root=True), dx, dy, "points"),
            clip_on=False,
        )  # fmt: skip
