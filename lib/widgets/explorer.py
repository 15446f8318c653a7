"""The base class of every explorer: its state, and the three forms that its picture takes."""

import base64
import gc
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lib.numerals import listed
from lib.widgets import style
from lib.widgets.canvas import FORMATS, Canvas, course_style
from lib.widgets.controls import Control
from lib.widgets.explorer_view import ExplorerView
from lib.widgets.view import MAKE_LIVE

COVERED = "The result is hidden. Make your prediction, then press Reveal."
NOT_LIVE = f"A still. To move it in Jupyter, {MAKE_LIVE}."
STILL_DPI, SAVED_DPI = 130, 200


class NoAnswer(Exception):
    """Raised by `draw` in a state that has no result. Its message becomes the summary."""


class Handle(NamedTuple):
    """A place to drag: a point, or a line across the axes where x or y is None."""

    name: str
    axes: Axes
    x: float | None
    y: float | None
    move: Callable[[float, float], Mapping[str, Any]]


class Target(NamedTuple):
    """A box to click, and the values of controls that a click sets."""

    axes: Axes
    box: tuple[float, float, float, float]
    changes: Mapping[str, Any]


class Explorer:
    """A picture with controls. Subclasses name controls and presets, and write two methods.

    `backdrop` draws what never moves. `draw` adds what does, and returns the summary.
    """

    size = style.SIZE
    presets: Mapping[str, Mapping[str, Any]] = {}
    controls: Mapping[str, Control[Any]] = {}

    def __init_subclass__(cls) -> None:
        own = {name: x for name, x in vars(cls).items() if isinstance(x, Control)}
        cls.controls = {**cls.controls, **own}
        defaults = {name: control.default for name, control in cls.controls.items()}
        cls.presets = {name: {**defaults, **values} for name, values in cls.presets.items()}

    def __init__(self, *, predict: bool = False, **values: Any) -> None:
        self._values = {name: control.default for name, control in self.controls.items()}
        self._exact = self._read(self._values)
        self._view: ExplorerView | None = None
        self._canvas: Canvas | None = None
        self._scene: Hashable = None
        self._from_backdrop: frozenset[str] = frozenset()  # attributes that hold the axes
        self._drawn: str | None = None  # the summary, while the canvas shows the current state
        self.handles: list[Handle] = []
        self.targets: dict[str, Target] = {}
        self.covered = predict
        self.set(**values)
        self._opening = (self.values, predict)

    # What a subclass writes

    def backdrop(self, figure: Figure) -> None:
        """Make the axes, and draw everything that no control changes."""
        raise NotImplementedError(f"{type(self).__name__} needs a backdrop method.")

    def draw(self) -> str:
        """Draw the current state on the axes, and return a sentence that gives the result."""
        raise NotImplementedError(f"{type(self).__name__} needs a draw method.")

    def scene(self) -> Hashable:
        """The backdrop is drawn again whenever this value changes."""
        return None

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        """Further changes that keep the controls consistent, or a ValueError."""
        return {}

    def handle(
        self,
        axes: Axes,
        *,
        x: str | None = None,
        y: str | None = None,
    ) -> None:
        """Let the picture be dragged where the named sliders' values lie."""
        names = [name for name in (x, y) if name]
        self.free_handle(
            "+".join(names),
            axes,
            x and getattr(self, x),
            y and getattr(self, y),
            lambda at_x, at_y: {name: at_x if name == x else at_y for name in names},
        )

    def free_handle(
        self,
        name: str,
        axes: Axes,
        x: Any,
        y: Any,
        move: Callable[[float, float], Mapping[str, Any]],
    ) -> None:
        """A handle at any place. `move` turns the pointer's x and y into values of controls."""
        x, y = (None if at is None else float(at) for at in (x, y))
        self.handles.append(Handle(name, axes, x, y, move))

    def clickable(
        self,
        name: str,
        axes: Axes,
        box: tuple[float, float, float, float],
        changes: Mapping[str, Any],
    ) -> None:
        """Let a box, given by two opposite corners, be clicked. Where boxes overlap, the first wins."""
        self.targets[name] = Target(axes, box, changes)

    def progress(self, share: float) -> None:
        """Call from slow work in `draw`, with the share that is done, to show a progress bar."""
        if self._view is not None and not self._view.closed:
            self._view.show_progress(share)

    # What a user calls

    @property
    def values(self) -> dict[str, Any]:
        return dict(self._values)

    def set(self, **changes: Any) -> None:
        """Change any number of controls, and draw once. A bad value changes nothing."""
        read = self._read(changes)
        settled = self._read(self.settle({**self._exact, **read}, set(changes)))
        self._exact |= read | settled
        self._values |= {name: read[name] if _is_typed(x) else x for name, x in changes.items()}
        self._values |= settled
        self._changed()

    def reset(self) -> None:
        """Go back to the state in which the explorer opened."""
        values, self.covered = self._opening
        self.set(**values)

    def reveal(self, shown: bool = True) -> None:
        self.covered = not shown
        self._changed()

    @property
    def summary(self) -> str:
        """A sentence with the current result, whether or not the picture is covered."""
        with course_style():
            if self._drawn is None or self.covered:
                self._drawn = None
                return self._paint(covered=False)
            return self._drawn

    @property
    def view(self) -> ExplorerView:
        if self._view is None or self._view.closed:
            self._view = ExplorerView(self)
        return self._view

    @property
    def widget(self) -> Any:
        return self.view.widget

    def save(self, path: str | Path) -> None:
        """Write the picture and its summary to a file ending in .svg, .pdf or .png."""
        kind = Path(path).suffix.lower().lstrip(".")
        if kind not in FORMATS:
            endings = listed([f".{kind}" for kind in FORMATS], "or")
            raise ValueError(f"The file name must end in {endings}, and {str(path)!r} does not.")
        if not Path(path).parent.is_dir():
            raise ValueError(f"There is no folder {str(Path(path).parent)!r} to save into.")
        Path(path).write_bytes(self.export(kind))

    # What the machinery calls

    def export(self, kind: str, dpi: float = SAVED_DPI, footer: str = "") -> bytes:
        with course_style():
            canvas, caption = self._current()
            return canvas.export(kind, caption, dpi, footer)

    def frame(self, width: int) -> tuple[bytes, str]:
        """The live picture, `width` pixels wide, and the sentence to show under it."""
        with course_style():
            canvas, caption = self._current()
            return canvas.frame(width), caption

    def drag(self, handle: Handle, x: float, y: float) -> None:
        """Move a handle to a point in its axes' units. Floats snap to their sliders' stops."""
        changes = dict(handle.move(x, y))
        for name, value in changes.items():
            if isinstance(value, float):
                changes[name] = self.controls[name].nearest(value)  # type: ignore[attr-defined]
        self.set(**changes)

    def _release(self) -> None:
        """Let go of the widget and the figure, which are made again if they are needed.

        IPython keeps every cell's result in `Out`, so each re-run would otherwise keep a figure.
        """
        with course_style():
            for name in self._from_backdrop:
                vars(self).pop(name, None)
            self._view = self._canvas = self._drawn = None
            self.handles, self.targets = [], {}
        gc.collect()  # a figure is full of cycles, and Python would let ten of them pile up

    def __repr__(self) -> str:
        return COVERED if self.covered else self.summary

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = base64.b64encode(self.export("png", STILL_DPI, NOT_LIVE)).decode()
        data = {**self.view.mimebundle(), "image/png": still, "text/plain": repr(self)}
        return data, {"image/png": {"width": round(100 * self.size[0]), "alt": repr(self)}}

    def _read(self, values: Mapping[str, Any]) -> dict[str, Any]:
        for name in values.keys() - self.controls.keys():
            raise ValueError(
                f"{type(self).__name__} has no control {name!r}. It has {listed(self.controls)}."
            )
        return {name: self.controls[name].read(value) for name, value in values.items()}

    def _changed(self) -> None:
        self._drawn = None
        if self._view is not None and not self._view.closed:
            self._view.refresh()

    def _current(self) -> tuple[Canvas, str]:
        caption = self._drawn or self._paint(self.covered)
        assert self._canvas is not None
        return self._canvas, caption

    def _paint(self, covered: bool) -> str:
        scene = self.scene()
        if self._canvas is None or scene != self._scene:
            before = set(vars(self))
            self._canvas, self._scene = Canvas(self.size, self.backdrop), scene
            self._from_backdrop |= vars(self).keys() - before
        self._canvas.wipe()
        self.handles, self.targets = [], {}
        if covered:
            box = {"facecolor": "white", "edgecolor": style.GREY, "boxstyle": "round,pad=0.8"}
            self._canvas.figure.text(
                0.5, 0.55, "What do you predict?", ha="center", size=22, bbox=box
            )
            caption = COVERED
        else:
            try:
                caption = self.draw()
            except NoAnswer as reason:
                caption = str(reason)
        self._drawn = caption if covered == self.covered else None
        return caption


def _is_typed(value: Any) -> bool:
    """Text and tables are kept in their exact form. A number stays as it was given."""
    return isinstance(value, str) or hasattr(value, "__len__")
