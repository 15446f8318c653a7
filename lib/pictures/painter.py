"""Marks painted by matplotlib: for stills, PNG and PDF, and on an explorer's own figure."""

import io
import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence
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
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox, offset_copy

from lib.pictures import fonts, lettering
from lib.pictures.lettering import MissingFont
from lib.pictures.marks import BACKING, Box, Mark, Path, Placed, Symbols, Text
from lib.pictures.style import GREY, INK, NORMAL, PAPER, SMALL

NO_DATES: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None},
    "png": {"Software": None},
}
REPEATABLE: dict[Any, Any] = {
    "svg.hashsalt": "bayes-course"
}  # the same picture gives the same bytes
CAPTION_LINE = 0.22  # inches
# Our own text: "$5" stays as typed, in the font whose widths `lettering` knows.
AS_TYPED: dict[str, Any] = {"family": "DejaVu Sans", "parse_math": False, "usetex": False}
RC: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": NORMAL,
    "text.color": INK,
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
    "pdf.fonttype": 42,
}

# JupyterLab may deliver a slider's message on one thread while a cell runs on another.
LOCK = threading.RLock()


@contextmanager
def settings(rc: Mapping[Any, Any]) -> Iterator[None]:
    """Render with these settings. Missing letters are for `fonts` to report, in one sentence."""
    with LOCK, matplotlib.rc_context({**rc, **REPEATABLE}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


@contextmanager
def course_style() -> Iterator[None]:
    """Draw with the course's settings and none of the user's, which come back afterwards."""
    with settings({}):
        matplotlib.rcdefaults()
        matplotlib.rcParams.update({**RC, **REPEATABLE})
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


def export(figure: Figure, kind: str, caption: str, dpi: float, frame: Bbox | None = None) -> bytes:
    """A figure, or the inches in `frame`, as SVG, PDF or PNG, with a caption."""
    left, foot, right, top = (frame or figure.bbox_inches).extents
    words = lettering.wrapped(caption, 0.96 * 72 * (right - left), SMALL)
    bottom = foot - 0.16 - CAPTION_LINE * (words.count("\n") + 1)
    (width, height), ink = figure.get_size_inches(), INK if _is_light(paper_of(figure)) else PAPER
    x, under = left / width + 0.015, (foot - 0.07) / height
    text = figure.text(
        x, under, words, va="top", size=SMALL, linespacing=1.3, color=ink, **AS_TYPED
    )
    box = Bbox.from_extents(left, bottom, right, top)
    metadata = {**NO_DATES[kind], **({"Description": caption} if kind == "svg" else {})}
    file = io.BytesIO()
    try:
        if notice := fonts.supply(figure):
            warnings.warn(notice, MissingFont, stacklevel=5)  # the line that called `save`
        figure.savefig(file, format=kind, dpi=dpi, bbox_inches=box, metadata=metadata)
    finally:
        text.remove()
    return file.getvalue()


def paper_of(figure: Figure) -> Any:
    """The colour behind a figure. For a see-through one, that on which its text can be read."""
    colour = matplotlib.rcParams["savefig.facecolor"]
    colour = figure.get_facecolor() if colour == "auto" else colour
    if to_rgba(colour)[3] == 1:
        return colour
    return INK if _is_light(matplotlib.rcParams["text.color"]) else PAPER


def _is_light(colour: Any) -> bool:
    return sum(to_rgba(colour)[:3]) > 1.5


class OnAxes:
    """A real matplotlib Axes, with as much of a `Panel` as marks and handles need.

    Its places are in points from the top left of the figure, or of `frame`, which is in inches.
    """

    def __init__(self, axes: Axes, frame: Bbox | None = None) -> None:
        self.axes, self.x, self.y = axes, axes.get_xlim(), axes.get_ylim()
        figure = axes.get_figure(root=True)
        assert figure is not None
        frame = frame or figure.bbox_inches
        to_points = Affine2D().scale(1 / figure.dpi).translate(-frame.x0, -frame.y1).scale(72, -72)
        self._to_points = axes.transData + to_points
        left, bottom, right, top = axes.bbox.extents
        self.box = Box(*to_points.transform([(left, top), (right, bottom)]).ravel().tolist())

    def place(self, x: float, y: float) -> tuple[float, float]:
        across, down = self._to_points.transform((x, y)).tolist()
        return across, down

    def value_at(self, across: float, down: float) -> tuple[float, float]:
        x, y = self._to_points.inverted().transform((across, down)).tolist()
        return x, y

    def add(self, mark: Mark) -> None:
        """Only a label on the axes is given room, or they would shift as a line is dragged."""
        is_label = isinstance(mark, Text) and all(
            min(ends) <= at <= max(ends) for at, ends in ((mark.x, self.x), (mark.y, self.y))
        )
        for artist in paint(self.axes, mark):
            artist.set_in_layout(is_label)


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
    return Line2D(
        mark.points[:, 0], mark.points[:, 1], linestyle="", marker=mark.marker, color=mark.fill,
        markersize=mark.size, markeredgecolor=mark.edge, markeredgewidth=mark.width,
        alpha=mark.alpha, clip_on=mark.clip, zorder=mark.zorder,
    )  # fmt: skip


def _texts(axes: Axes, mark: Text) -> Iterator[matplotlib.text.Text]:
    backing = {"facecolor": PAPER, "alpha": BACKING, "linewidth": 0, "pad": 1}
    for line, down in mark.lines():
        dx, dy = (mark.dx + down, mark.dy) if mark.turned else (mark.dx, mark.dy - down)
        yield matplotlib.text.Text(
            mark.x, mark.y, line, color=mark.colour, size=mark.size, ha=mark.ha, va="baseline",
            weight="bold" if mark.bold else "normal", rotation=90 * mark.turned,
            rotation_mode="anchor", bbox=backing if mark.backed else None, zorder=mark.zorder,
            transform=offset_copy(axes.transData, axes.get_figure(root=True), dx, dy, "points"),
            clip_on=False, **AS_TYPED,
        )  # fmt: skip
