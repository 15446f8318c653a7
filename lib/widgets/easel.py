"""An explorer's picture: drawn when it is asked for, and kept until a control changes."""

import gc
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lib.numerals import listed
from lib.pictures.picture import WIDE
from lib.widgets.canvas import Canvas
from lib.widgets.model import Model

if TYPE_CHECKING:
    from lib.widgets.figure_canvas import FigureCanvas

COVERED = "The result is hidden. Make your prediction, then press Reveal."
SIZE = (9.0, 3.5)  # of a matplotlib figure, in inches
SAVED_DPI = 200


class NoAnswer(Exception):
    """Raised by `draw` in a state that has no result. Its message becomes the summary."""


class Handle(NamedTuple):
    """A place to drag: a point, or a line across the panel where x or y is None."""

    name: str
    axes: Any
    x: float | None
    y: float | None
    move: Callable[[float, float], Mapping[str, Any]]


class Target(NamedTuple):
    """A box to click, and the values of controls that a click sets."""

    axes: Any
    box: tuple[float, float, float, float]
    changes: Mapping[str, Any]


class Easel:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.wide: float = WIDE
        self.view: Any = None  # the ExplorerView that shows it, while there is one
        self.handles: list[Handle] = []
        self.targets: dict[str, Target] = {}
        self._canvas: Canvas | FigureCanvas | None = None
        self._scene: Hashable = None  # all that the canvas was laid out for
        self._narrow = False
        self._drawn: dict[bool, str] = {}  # covered or not -> the caption, while it is up to date
        self._laid_out: frozenset[str] = frozenset()  # the explorer's attributes that hold panels
        model.watchers.append(self._changed)

    @property
    def summary(self) -> str:
        return self.painted(self._narrow, covered=False)[1]

    @property
    def inches(self) -> tuple[float, float]:
        """The explorer's `size`, unless a control or a count has that name."""
        size = self.model.explorer.size
        return size if "size" not in self.model.controls and np.shape(size) == (2,) else SIZE

    def painted(
        self, narrow: bool = False, covered: bool | None = None
    ) -> "tuple[Canvas | FigureCanvas, str]":
        """The canvas with the current state on it, and the sentence to show under it."""
        covered = self.model.covered if covered is None else covered
        if covered not in self._drawn or narrow != self._narrow:
            self._drawn = {}
            self._drawn = {covered: self._paint_or_advise(narrow, covered)}
        assert self._canvas is not None
        return self._canvas, self._drawn[covered]

    def export(self, kind: str, dpi: float = SAVED_DPI) -> bytes:
        canvas, caption = self.painted()
        return canvas.export(kind, caption, dpi)

    def add_handle(
        self, name: str, axes: Any, x: Any, y: Any, move: Callable[..., Mapping[str, Any]]
    ) -> None:
        x, y = (None if at is None else float(at) for at in (x, y))
        while any(name == other.name for other in self.handles):  # one slider, on two panels
            name += "′"
        self.handles.append(Handle(name, axes, x, y, move))

    def add_sliders_handle(self, axes: Any, x: str | None, y: str | None) -> None:
        names, explorer = [name for name in (x, y) if name], self.model.explorer
        self.add_handle(
            "+".join(names),
            axes,
            x and getattr(explorer, x),
            y and getattr(explorer, y),
            lambda at_x, at_y: {name: at_x if name == x else at_y for name in names},
        )

    def drag(self, handle: Handle, x: float, y: float) -> None:
        """Move a handle to a point in its panel's units. Floats snap to their sliders' stops."""
        changes = dict(handle.move(x, y))
        for name, value in changes.items():
            if isinstance(value, float):
                changes[name] = self.model.controls[name].nearest(value)  # type: ignore[attr-defined]
        self.model.set(changes)

    def release(self) -> None:
        """Let go of the view and the picture, which are made again if they are needed.

        IPython keeps every cell's result in `Out`, so each re-run would otherwise keep them.
        """
        for name in self._laid_out:
            vars(self.model.explorer).pop(name, None)
        self.view, self._canvas, self._drawn, self.handles, self.targets = None, None, {}, [], {}
        gc.collect()  # the figure that painted the still is full of cycles, and hundreds would pile up

    def _changed(self) -> None:
        self._drawn = {}
        if self.view is not None:
            self.view.refresh()

    def _paint_or_advise(self, narrow: bool, covered: bool) -> str:
        try:
            caption = self._paint(narrow, covered)
        except (TypeError, AttributeError) as error:
            if names := self._needing_floats(narrow, covered):
                cure = listed([f"float(self.{name})" for name in names])
                advice = f"A slider gives an exact Fraction, and this needs a float: use {cure}."
                raise TypeError(advice).with_traceback(error.__traceback__) from None
            raise
        if not isinstance(caption, str):
            raise TypeError(f"draw must return a sentence that gives the result, not {caption!r}.")
        return caption

    def _paint(self, narrow: bool, covered: bool) -> str:
        model, explorer = self.model, self.model.explorer
        scene, before = (model.method("scene")(), narrow, self.wide), set(vars(explorer))
        if self._canvas is None or scene != self._scene:
            self._canvas = None
            self._canvas, self._scene, self._narrow = self._new_canvas(narrow), scene, narrow
        canvas = self._canvas

        def what_moves() -> str:
            self._laid_out |= vars(explorer).keys() - before
            self.handles, self.targets = [], {}
            model.method("givens")()
            if covered:
                canvas.cover("What do you predict?")
            try:
                return COVERED if covered else explorer.draw()
            except NoAnswer as reason:
                return str(reason)

        caption = canvas.paint(what_moves)
        if not isinstance(canvas, Canvas):
            self.handles = [x._replace(axes=canvas.on_screen(x.axes)) for x in self.handles]
            self.targets = {
                name: x._replace(axes=canvas.on_screen(x.axes)) for name, x in self.targets.items()
            }
        return caption

    def _needing_floats(self, narrow: bool, covered: bool) -> list[str]:
        """After a failure: the sliders that, as floats, would have let it draw. Found by trying."""
        exact = self.model.exact

        def draws(names: Sequence[str]) -> bool:
            self.model.exact = {**exact, **{name: float(exact[name]) for name in names}}
            try:
                self._paint(narrow, covered)
            except Exception:
                return False
            finally:
                self.model.exact, self._canvas = exact, None
            return True

        names = [name for name, x in exact.items() if isinstance(x, Fraction)]
        if not (names and draws(names)):
            return []
        for name in names.copy():
            if draws(fewer := [other for other in names if other != name]):
                names = fewer
        return names

    def _new_canvas(self, narrow: bool) -> "Canvas | FigureCanvas":
        if not self.model.on_figure:
            return Canvas(self.model.method("layout"), narrow, self.wide)
        from lib.widgets.figure_canvas import FigureCanvas

        return FigureCanvas(self.model.method("backdrop"), self.inches, narrow)
