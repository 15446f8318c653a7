"""An explorer's live widget: carries requests from the browser in, and frames out."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import numpy as np
import traitlets

from lib.widgets.canvas import FORMATS
from lib.widgets.view import View, static

if TYPE_CHECKING:
    from lib.widgets.explorer import Explorer, Handle, Target

NARROWEST, WIDEST = 450, 2700  # pixels


def file_stem(explorer: type) -> str:
    """RiskLines -> risk_lines."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", explorer.__name__).lower()


class ExplorerView(View):
    _esm = static("shared.js", "controls.js", "picture.js", "explorer.js")

    spec: Any = traitlets.Dict().tag(sync=True)
    frame = traitlets.Bytes().tag(sync=True)

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self._width = round(100 * explorer.size[0])
        self._progress = -1
        self._held: Handle | None = None
        controls = [
            {"name": name, "label": control.label, **control.spec()}
            for name, control in explorer.controls.items()
        ]
        spec = {
            "name": type(explorer).__name__,
            "controls": controls,
            "presets": list(explorer.presets),
            "formats": FORMATS,
            "aspect": explorer.size[0] / explorer.size[1],
        }
        self._presets = {name: explorer._read(x) for name, x in explorer.presets.items()}
        super().__init__(spec=spec, **self._latest())

    def refresh(self) -> None:
        with self.hold_sync():
            for name, value in self._latest().items():
                setattr(self, name, value)

    def close(self) -> None:
        if not self.closed:
            self.explorer._release()
        super().close()

    def show_progress(self, share: float) -> None:
        if (step := int(25 * share)) != self._progress:  # a few messages are enough
            self._progress = step
            self.send({"progress": share})  # at once: traits wait for the answer

    def respond(self, request: dict[str, Any]) -> None:
        try:
            self._act(request)
        except ValueError as error:
            self.state = {**self.state, "error": str(error)}

    def _act(self, request: dict[str, Any]) -> None:
        explorer = self.explorer
        match request:
            case {"set": name, "cell": cell, "value": value}:
                now = getattr(explorer, name)
                explorer.set(**{name: explorer.controls[name].with_cell(now, cell, value)})
            case {"set": name, "value": value}:
                explorer.set(**{name: value})
            case {"press": name}:
                explorer.set(**{name: getattr(explorer, name) + 1})
            case {"drag": name, "x": x, "y": y}:
                # A handle can vanish under the pointer, as when a band closes. Keep hold of it.
                self._held = next((h for h in explorer.handles if h.name == name), self._held)
                if self._held is not None:
                    explorer.drag(self._held, *_to_data(self._held, x, y))
            case {"click": name} if name in explorer.targets:
                explorer.set(**explorer.targets[name].changes)
            case {"preset": name}:
                explorer.set(**explorer.presets[name])
            case {"reset": _}:
                explorer.reset()
            case {"reveal": shown}:
                explorer.reveal(shown)
            case {"width": width}:
                self._width = min(max(int(width), NARROWEST), WIDEST)
                self.refresh()
            case {"save": kind} if kind in FORMATS:
                name = f"{file_stem(type(explorer))}.{kind}"
                self.send({"download": name, "id": request["id"]}, [explorer.export(kind)])

    def _latest(self) -> dict[str, Any]:
        explorer = self.explorer
        frame, summary = explorer.frame(self._width)
        now = {name: getattr(explorer, name) for name in explorer.controls}
        state = {
            "values": {name: explorer.controls[name].shown(x) for name, x in now.items()},
            "preset": next((name for name, x in self._presets.items() if x == now), None),
            "summary": summary,
            "covered": explorer.covered,
            "handles": [_on_screen(handle) for handle in explorer.handles],
            "targets": [[name, _area(target)] for name, target in explorer.targets.items()],
            "error": "",
        }
        return {"frame": frame, "state": state}


def _on_screen(handle: Handle) -> dict[str, Any]:
    """Where a handle is, in shares of the picture's width and height from its top left."""
    axes = handle.axes
    box = axes.get_position(original=True)
    inside = (axes.get_xlim()[0], axes.get_ylim()[0])
    point = [at if at is not None else edge for at, edge in zip(handle[2:4], inside, strict=True)]
    x, y = (axes.transData.transform(point) / axes.figure.bbox.size).tolist()
    return {
        "name": handle.name,
        "x": None if handle.x is None else x,
        "y": None if handle.y is None else 1 - y,
        "box": [box.x0, 1 - box.y1, box.x1, 1 - box.y0],
    }


def _area(target: Target) -> list[float]:
    """Left, top, right and bottom, in the same shares."""
    corners = (
        target.axes.transData.transform(np.reshape(target.box, (2, 2)))
        / target.axes.figure.bbox.size
    )
    (left, right), (bottom, top) = np.sort(corners.T).round(4).tolist()
    return [left, 1 - top, right, 1 - bottom]


def _to_data(handle: Handle, x: float, y: float) -> list[float]:
    axes = handle.axes
    box = axes.get_position()
    inside = (min(max(x, box.x0), box.x1), min(max(1 - y, box.y0), box.y1))
    pixels = np.multiply(inside, axes.figure.bbox.size)
    return list(axes.transData.inverted().transform(pixels).tolist())
