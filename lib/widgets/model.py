"""An explorer without its widget: the values of its controls, and the picture that they give."""

import gc
import inspect
import numbers
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from lib.numerals import listed
from lib.pictures.drawing import rule
from lib.pictures.picture import WIDE, Picture
from lib.support.calls import Call
from lib.support.checks import Number
from lib.widgets import reopening
from lib.widgets.canvas import Canvas
from lib.widgets.control_names import ChecksNames, own
from lib.widgets.controls import Control
from lib.widgets.exact_for_numpy import for_numpy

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


class Model(metaclass=ChecksNames):
    _given: tuple[tuple[Any, ...], dict[str, Any]]  # the arguments that it was made with
    size = SIZE
    presets: Mapping[str, Mapping[str, Any]] = {}
    controls: Mapping[str, Control[Any]] = {}
    _wide: float = WIDE
    _on_figure = False  # whether it draws with matplotlib
    _demonstrated: frozenset[str] | None = None  # in a demonstration, the controls that it shows

    def __init_subclass__(cls) -> None:
        added = {name: x for name, x in vars(cls).items() if isinstance(x, Control)}
        cls.controls = {**cls.controls, **added}
        cls._on_figure |= inspect.isfunction(cls.backdrop) and cls.backdrop is not Model.backdrop
        defaults = {name: control.default for name, control in cls.controls.items()}
        cls.presets = {name: {**defaults, **values} for name, values in cls.presets.items()}

    def __new__(cls, *given: Any, **named: Any) -> Self:
        self = super().__new__(cls)
        self._given = (given, named)
        vars(self)["made_by"] = Call(cls, given, named)
        return self

    def __init__(self, *, predict: bool = False, **values: Any) -> None:
        self._values = {name: control.default for name, control in self.controls.items()}
        self._exact = self._read(self._values)
        self._canvas: Canvas | FigureCanvas | None = None
        self._scene: tuple[Hashable, bool] = (None, False)  # and whether it is narrow
        self._drawn: dict[
            bool, str
        ] = {}  # covered or not -> the caption, while the canvas holds it
        self._laid_out: frozenset[str] = frozenset()  # attributes that hold the panels
        self.handles: list[Handle] = []
        self.targets: dict[str, Target] = {}
        self.covered = predict
        self.set(**values)
        self._opening = (dict(self._values), predict, self.controls)

    # What a subclass writes

    def layout(self, picture: Picture) -> None:
        """Place the panels, and draw everything that no control changes."""
        raise NotImplementedError(f"{type(self).__name__} needs a layout or a backdrop method.")

    def backdrop(self, figure: Any) -> None:
        """In place of `layout`, for drawing with matplotlib: make the axes on a real Figure."""
        raise NotImplementedError(f"{type(self).__name__} has no backdrop method.")

    def draw(self) -> str:
        """Draw the current state on the panels, and return a sentence that gives the result."""
        raise NotImplementedError(f"{type(self).__name__} needs a draw method.")

    def givens(self) -> None:
        """Draw what the question gives. Unlike the rest, it shows while the result is covered."""

    def scene(self) -> Hashable:
        """The layout is made again whenever this value changes."""
        return None

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        """Further changes that keep the controls consistent, or a ValueError."""
        return {}

    def labels(self) -> Mapping[str, str | None]:
        """Sliders' and switches' labels that depend on the state. None hides the control."""
        return {}

    def handle(self, axes: Any, *, x: str | None = None, y: str | None = None) -> None:
        """Let the picture be dragged where the named sliders' values lie."""
        names = [name for name in (x, y) if name]
        own(self, "free_handle")(
            "+".join(names),
            axes,
            x and getattr(self, x),
            y and getattr(self, y),
            lambda at_x, at_y: {name: at_x if name == x else at_y for name in names},
        )

    def rule_handle(self, axes: Any, name: str, top: Number | None = None) -> None:
        """Draw an upright line at the named slider's value, and let it be dragged."""
        rule(axes, getattr(self, name), top=top)
        own(self, "handle")(axes, x=name)

    def free_handle(
        self,
        name: str,
        axes: Any,
        x: Any,
        y: Any,
        move: Callable[[float, float], Mapping[str, Any]],
    ) -> None:
        """A handle at any place. `move` turns the pointer's x and y into values of controls."""
        x, y = (None if at is None else float(at) for at in (x, y))
        while any(name == other.name for other in self.handles):  # one slider, on two panels
            name += "′"
        self.handles.append(Handle(name, axes, x, y, move))

    def clickable(
        self,
        name: str,
        axes: Any,
        box: tuple[float, float, float, float],
        changes: Mapping[str, Any],
    ) -> None:
        """Let a box, given by two opposite corners, be clicked. Where boxes overlap, the first wins."""
        self.targets[name] = Target(axes, box, changes)

    # What a user calls

    @property
    def values(self) -> dict[str, Any]:
        return dict(self._values)

    def set(self, **changes: Any) -> None:
        """Change any number of controls, and draw once. A bad value changes nothing."""
        read = self._read(changes)
        settled = self._read(own(self, "settle")({**self._exact, **read}, set(changes)))
        self._exact |= read | settled
        self.controls = {name: x.holding(self._exact[name]) for name, x in self.controls.items()}
        self._values |= {name: read[name] if _is_typed(x) else x for name, x in changes.items()}
        self._values |= settled
        self._changed()

    def reset(self) -> None:
        """Go back to the state in which the explorer opened."""
        values, self.covered, self.controls = self._opening
        self.set(**values)

    def reveal(self, shown: bool = True) -> None:
        self.covered = not shown
        self._changed()

    @property
    def summary(self) -> str:
        """A sentence with the current result, whether or not the picture is covered."""
        return self._paint(self._scene[1], covered=False)

    def as_code(self) -> str:
        """The code that reopens this explorer as it stands."""
        hidden = {name for name, label in self._labels().items() if label is None}
        values = {name: x for name, x in self._exact.items() if name not in hidden}
        return reopening.code(
            type(self), self._start, values | ({"predict": True} if self.covered else {})
        )

    # What the machinery calls

    def demonstrate(
        self, steps: Mapping[str, Mapping[str, Any]], controls: Sequence[str], wide: float
    ) -> None:
        """Open at the first of these presets, with only these controls, and drawn this wide."""
        self.presets, self._demonstrated = steps, frozenset(controls)
        self._wide, self._canvas = wide, None
        self.set(**next(iter(steps.values()), {}))
        self._opening = (dict(self._values), self.covered, self.controls)

    def _labels(self) -> Mapping[str, str | None]:
        labels = own(self, "labels")()
        return labels if isinstance(labels, Mapping) else {}  # or it has its own use for the name

    @property
    def _inches(self) -> tuple[float, float]:
        """`size`, unless a control or a count has that name."""
        is_pair = "size" not in self.controls and np.shape(self.size) == (2,)
        return self.size if is_pair else SIZE

    @cached_property
    def _start(self) -> tuple[str, list[str]]:
        given, named = self._given
        places = list(inspect.signature(type(self).__init__).parameters)[1:]
        data = [x for name, x in zip(places, given, strict=False) if name not in self.controls]
        options = {name: x for name, x in named.items() if name not in (*self.controls, "predict")}
        return reopening.opening(type(self), data, options)

    def painted(self, narrow: bool = False) -> "tuple[Canvas | FigureCanvas, str]":
        """The canvas with the current state on it, and the sentence to show under it."""
        caption = self._paint(narrow, self.covered)
        assert self._canvas is not None
        return self._canvas, caption

    def export(self, kind: str, dpi: float = SAVED_DPI, footer: str = "") -> bytes:
        canvas, caption = self.painted()
        return canvas.export(kind, caption, dpi, footer)

    def drag(self, handle: Handle, x: float, y: float) -> None:
        """Move a handle to a point in its panel's units. Floats snap to their sliders' stops."""
        changes = dict(handle.move(x, y))
        for name, value in changes.items():
            if isinstance(value, float):
                changes[name] = self.controls[name].nearest(value)  # type: ignore[attr-defined]
        self.set(**changes)

    def _release(self) -> None:
        """Let go of the picture, which is made again if it is needed.

        IPython keeps every cell's result in `Out`, so each re-run would otherwise keep one.
        """
        for name in self._laid_out:
            vars(self).pop(name, None)
        self._canvas, self._drawn, self.handles, self.targets = None, {}, [], {}
        gc.collect()  # the figure that painted the still is full of cycles, and hundreds would pile up

    def _read(self, values: Mapping[str, Any]) -> dict[str, Any]:
        for name in values.keys() - self.controls.keys():
            raise ValueError(
                f"{type(self).__name__} has no control {name!r}. It has {listed(self.controls)}."
            )
        read = {name: self.controls[name].read(value) for name, value in values.items()}
        return {name: for_numpy(x) for name, x in read.items()} if self._on_figure else read

    def _changed(self) -> None:
        self._drawn = {}

    def _paint(self, narrow: bool, covered: bool) -> str:
        if covered in self._drawn and narrow == self._scene[1]:
            return self._drawn[covered]
        self._drawn = {}
        try:
            caption = self._paint_anew(narrow, covered)
        except (TypeError, AttributeError) as error:
            if names := self._needing_floats(narrow, covered):
                cure = listed([f"float(self.{name})" for name in names])
                advice = f"A slider gives an exact Fraction, and this needs a float: use {cure}."
                raise TypeError(advice).with_traceback(error.__traceback__) from None
            raise
        if not isinstance(caption, str):
            raise TypeError(f"draw must return a sentence that gives the result, not {caption!r}.")
        self._drawn = {covered: caption}
        return caption

    def _paint_anew(self, narrow: bool, covered: bool) -> str:
        scene, before = (own(self, "scene")(), narrow), set(vars(self))
        if self._canvas is None or scene != self._scene:
            self._canvas = None
            self._canvas, self._scene = self._new_canvas(narrow), scene
        canvas = self._canvas

        def what_moves() -> str:
            self._laid_out |= vars(self).keys() - before
            self.handles, self.targets = [], {}
            own(self, "givens")()
            if covered:
                canvas.cover("What do you predict?")
            try:
                return COVERED if covered else self.draw()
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
        exact = self._exact

        def draws(names: Sequence[str]) -> bool:
            self._exact = {**exact, **{name: float(exact[name]) for name in names}}
            try:
                self._paint_anew(narrow, covered)
            except Exception:
                return False
            finally:
                self._exact, self._canvas = exact, None
            return True

        names = [name for name, x in exact.items() if isinstance(x, Fraction)]
        if not (names and draws(names)):
            return []
        for name in names.copy():
            if draws(fewer := [other for other in names if other != name]):
                names = fewer
        return names

    def _new_canvas(self, narrow: bool) -> "Canvas | FigureCanvas":
        if not self._on_figure:
            return Canvas(own(self, "layout"), narrow, self._wide)
        from lib.widgets.figure_canvas import FigureCanvas

        return FigureCanvas(own(self, "backdrop"), self._inches, narrow)


def _is_typed(value: Any) -> bool:
    """Text and tables are kept in their exact form. A number stays as it was given."""
    return not isinstance(value, numbers.Number) or isinstance(value, bool)
