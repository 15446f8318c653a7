"""The base class of every explorer: a model that can show itself, live or as a still."""

import base64
from pathlib import Path
from typing import Any

from lib.numerals import listed
from lib.widgets.canvas import FORMATS
from lib.widgets.explorer_view import ExplorerView
from lib.widgets.model import COVERED, Model, NoAnswer
from lib.widgets.view import MAKE_LIVE

__all__ = ["Explorer", "NoAnswer"]

NOT_LIVE = f"A still. To move it in Jupyter, {MAKE_LIVE}."
STILL_DPI = 130


class Explorer(Model):
    """A picture with controls. Subclasses name controls and presets, and write two methods.

    `layout` places the panels and draws what never moves. `draw` adds what does, and returns the
    summary.
    """

    _view: ExplorerView | None = None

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
        Path(path).write_bytes(self.export(kind))

    def __repr__(self) -> str:
        return COVERED if self.covered else self.summary

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = base64.b64encode(self.export("png", STILL_DPI, NOT_LIVE)).decode()
        data = {**self.open_view().mimebundle(), "image/png": still, "text/plain": repr(self)}
        return data, {"image/png": {"width": round(100 * self.size[0]), "alt": repr(self)}}

    def _new_view(self) -> ExplorerView:
        return ExplorerView(self)

    def _changed(self) -> None:
        super()._changed()
        if self._view is not None:
            self._view.refresh()

    def _release(self) -> None:
        super()._release()
        self._view = None
