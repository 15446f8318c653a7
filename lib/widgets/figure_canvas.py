"""Where an explorer with a `backdrop` draws: a new matplotlib figure at each move, shown as a bitmap.

The user's code meets matplotlib as it would in any cell: with their own settings, and through pyplot
if they like. The screen and the files come from that one figure.
"""

import base64
import io
from collections.abc import Callable
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from lib.pictures import fonts, painter, svg
from lib.pictures.style import GREY, INK, PAPER
from lib.widgets import pyplot_backend
from lib.widgets.rerun import Rerun

LIVE_DPI = 160
NARROW, NARROW_COLUMN = (
    4.5,
    2.5,
)  # inches, for a whole figure on a phone and for each column of axes
MARGIN = 0.04  # inches, around whatever sticks out of the figure
NO_LAYOUT: dict[Any, Any] = {"figure.autolayout": False, "figure.constrained_layout.use": False}


class _LaidOutByHand(BaseException):
    """Constrained layout would ignore the call or fail, so the figure is begun again without it."""


class _Constrained(Figure):
    def tight_layout(self, **_: Any) -> None:
        raise _LaidOutByHand

    def subplots_adjust(self, *_: Any, **__: Any) -> None:
        raise _LaidOutByHand


class FigureCanvas:
    figure: Figure
    size: tuple[float, float]  # in points
    backdrop: str
    notice: str  # for the reader of the screen

    def __init__(
        self, backdrop: Callable[[Figure], None], inches: tuple[float, float], narrow: bool
    ) -> None:
        self._backdrop, self._inches, self._to_narrow = Rerun(backdrop), inches, narrow
        self._by_hand = False

    def paint(self, draw: Callable[[], str]) -> str:
        """Run `backdrop` and `draw` on a new figure, and return what `draw` does."""
        try:
            caption = self._run(draw)
        except _LaidOutByHand:
            self._by_hand = True
            caption = self._run(draw)
        if self._to_narrow:
            self._to_narrow, self._inches = False, _narrowed(self.figure)
            return self.paint(draw)
        with painter.settings(self._settings):
            self._lay_out()
        return caption

    def cover(self, words: str) -> None:
        box = {"facecolor": PAPER, "edgecolor": GREY, "boxstyle": "round,pad=0.8"}
        size = min(22, 4 * self.figure.get_figwidth())
        self.figure.text(0.5, 0.55, words, ha="center", size=size, color=INK, bbox=box)

    def on_screen(self, axes: Any) -> painter.OnAxes:
        """Axes as they lie in the finished picture, for a handle or a place to click."""
        if not isinstance(axes, Axes) or axes.get_figure(root=True) is not self.figure:
            raise ValueError("A handle or a clickable box needs axes of the figure that is shown.")
        return painter.OnAxes(axes, self._frame)

    def layers(self) -> dict[str, str]:
        file = io.BytesIO()
        with painter.settings(self._settings):
            self.figure.savefig(
                file, format="png", dpi=LIVE_DPI, bbox_inches=self._frame, transparent=False,
                facecolor=painter.paper_of(self.figure), pil_kwargs={"compress_level": 1},
            )  # fmt: skip
        address = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
        return {"0": f'<image width="100%" height="100%" href="{address}"/>'}

    def export(self, kind: str, caption: str, dpi: float) -> bytes:
        with painter.settings(self._settings):
            return painter.export(self.figure, kind, caption, dpi, self._frame)

    def _run(self, draw: Callable[[], str]) -> str:
        with painter.LOCK, pyplot_backend.borrowed() as opened:
            plt.rcParams.update({"figure.figsize": self._inches, "figure.dpi": LIVE_DPI})
            paper = plt.rcParams["figure.facecolor"]
            self.figure = (
                plt.figure(layout="none")
                if self._by_hand
                else plt.figure(FigureClass=_Constrained, layout="constrained")
            )
            self._backdrop(self.figure)
            caption = draw()
            if not self._by_hand and any(map(_has_margins, _grids(self.figure))):
                raise _LaidOutByHand
            if plt.rcParams["figure.facecolor"] != paper:  # by a style that came after the figure
                self.figure.set_facecolor(plt.rcParams["figure.facecolor"])
            self._keep_settings()
        self.figure = _drawn_on(opened)
        return caption

    def _keep_settings(self) -> None:
        """Some are read only when the figure is rendered."""
        self._settings = {**matplotlib.rcParams.copy(), **NO_LAYOUT}
        del self._settings["backend"]

    def _lay_out(self) -> None:
        """Once, so that every file has its axes where the screen and the handles have them."""
        figure = self.figure
        FigureCanvasAgg(figure)
        self.notice = fonts.supply(figure)
        self._keep_settings()
        if not _grids(figure):
            figure.set_layout_engine(None)  # which would warn that it has nothing to do
        figure.draw_without_rendering()
        figure.set_layout_engine(None)
        for legend in figure.legends:  # which would follow a file's edge, down into the caption
            anchor = legend.get_bbox_to_anchor().transformed(figure.transFigure.inverted())
            legend.set_bbox_to_anchor(anchor, figure.transFigure)
        self._frame = _frame(figure)
        width, height = np.multiply(self._frame.size, 72).round(1).tolist()
        self.size, self.backdrop = (width, height), svg.backdrop(width, height, [])[0]


def _drawn_on(figures: list[Figure]) -> Figure:
    """`plt.subplots()` opens another figure, and so does a DataFrame's `plot()`."""
    used = [x for x in figures if any(axes.has_data() or axes.texts for axes in x.axes)]
    if len(used) > 1:
        raise ValueError(
            f"An explorer shows one figure, and this drew on {len(used)}: in place of opening "
            "another, use the axes that backdrop made, as in table.plot(ax=self.axes)."
        )
    return used[0] if used else [x for x in figures if x.axes or x is figures[0]][-1]


def _grids(figure: Figure) -> list[Any]:
    places = [place for axes in figure.axes if (place := axes.get_subplotspec())]
    return [place.get_topmost_subplotspec().get_gridspec() for place in places]


def _has_margins(grid: Any) -> bool:
    return any(getattr(grid, side, None) is not None for side in ("left", "right", "top", "bottom"))


def _frame(figure: Figure) -> Bbox:
    """The figure and, as in a notebook, what sticks out of it, up to half its size. In inches."""
    whole, drawn = figure.bbox_inches.frozen(), figure.get_tightbbox()
    outwards = np.array([-1, -1, 1, 1])
    beyond = np.nan_to_num(outwards * np.subtract(drawn.extents, whole.extents))
    more = np.where(beyond > 0.01, np.minimum(beyond + MARGIN, np.tile(whole.size, 2) / 2), 0)
    return Bbox.from_extents(*whole.extents + outwards * np.ceil(more * LIVE_DPI) / LIVE_DPI)


def _narrowed(figure: Figure) -> tuple[float, float]:
    """A size at which text can be read on a phone. Axes that were placed by hand need theirs."""
    width, height = figure.get_size_inches().tolist()
    columns = [grid.ncols for grid in _grids(figure)]
    across = min(width, max(NARROW, NARROW_COLUMN * max(columns))) if columns else width
    return across, min(height, across * max(1, height / width))
