"""The base class of every explorer: a model that can show itself, live or as a still."""

import base64
import warnings
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

from lib.numerals import listed
from lib.pictures.lettering import MissingFont
from lib.widgets.canvas import FORMATS
from lib.widgets.control_names import own
from lib.widgets.explorer_view import ExplorerView
from lib.widgets.model import COVERED, Model, NoAnswer
from lib.widgets.view import MAKE_LIVE

__all__ = ["Explorer", "NoAnswer"]

NOT_LIVE = f"A still. To move it in Jupyter, {MAKE_LIVE}."
STILL_DPI = 130
GAP = "STORED-STILL"  # which the page fills: see stills.js in lib/course/jupyter


class Explorer(Model):
    """A picture with controls. Subclasses name controls and presets, and write two methods.

    `layout` places the panels and draws what never moves. `draw` adds what does, and returns the
    summary.
    """

    _view: ExplorerView | None = None
    _watchers: tuple[Callable[[], None], ...] = ()

    def watch(self, callback: Callable[[], None]) -> None:
        """Call back after each change, so that something else can follow this explorer."""
        self._watchers += (callback,)

    def progress(self, share: float) -> None:
        """Call from slow work in `draw`, with the share that is done, to show a progress bar."""
        if self._view is not None:
            self._view.show_progress(share)

    def open_view(self) -> ExplorerView:
        if self._view is None:
            self._view = self._new_view()
        return self._view

    @property
    def widget(self) -> Any:
        return self.open_view().widget

    def save(self, path: str | Path) -> None:
        """Write the picture and its summary to a file ending in .svg, .pdf or .png."""
        kind = Path(path).suffix.lower().lstrip(".")
        if kind not in FORMATS:
            endings = listed([f".{kind}" for kind in FORMATS], "or")
            raise ValueError(f"The file name must end in {endings}, and {str(path)!r} does not.")
        if not Path(path).parent.is_dir():
            raise ValueError(f"There is no folder {str(Path(path).parent)!r} to save into.")
        Path(path).write_bytes(own(self, "export")(kind))

    def __repr__(self) -> str:
        return COVERED if self.covered else own(self, "summary")

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        view, width = self.open_view(), round(100 * self._inches[0])
        try:
            own(self, "summary")
        except Exception as error:  # which the view shows, with its line, in place of the summary
            return {**view.mimebundle(), "text/plain": view.state["error"] or repr(error)}, {}
        if self.covered:
            stored, metadata = {"text/html": self._folded(width)}, {}
        else:
            stored = {"image/png": self._still(False, NOT_LIVE)}
            metadata = {"image/png": {"width": width, "alt": repr(self)}}
        return {**view.mimebundle(), **stored, "text/plain": repr(self)}, metadata

    def _still(self, covered: bool, footer: str = "") -> str:
        from lib.widgets.carrier import current_request

        stored = current_request().get("metadata", {}).get("storedStills")
        if stored == [2 if self.covered else 1, repr(self)]:
            return GAP
        caption = self._paint(False, covered)
        assert self._canvas is not None
        with warnings.catch_warnings(
            action="ignore", category=MissingFont
        ):  # nobody asked for a file
            still = self._canvas.export("png", caption, STILL_DPI, footer)
        return base64.b64encode(still).decode()

    def _folded(self, width: int) -> str:
        """A covered still, and under a fold the uncovered one, for a reader who has no kernel."""
        summary = own(self, "summary")
        shown, covered = (
            f'<img src="data:image/png;base64,{self._still(hidden)}" width="{width}" '
            f'alt="{escape(COVERED if hidden else summary)}">'
            for hidden in (False, True)
        )
        return (
            f"{covered}<details><summary>Reveal</summary>{shown}</details>"
            f"<p><em>{NOT_LIVE}</em></p>"
        )

    def _new_view(self) -> ExplorerView:
        return ExplorerView(self)

    def _changed(self) -> None:
        super()._changed()
        if self._view is not None:
            self._view.refresh()
        for callback in self._watchers:
            callback()

    def _release(self) -> None:
        super()._release()
        self._view = None
