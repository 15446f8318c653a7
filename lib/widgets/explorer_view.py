"""An explorer's live widget: carries requests from the browser in, and frames out."""

from __future__ import annotations

import base64
import re
from typing import TYPE_CHECKING, Any

import numpy as np

from lib.widgets.canvas import FORMATS
from lib.widgets.view import View

if TYPE_CHECKING:
    from lib.widgets.explorer import Explorer, Handle, Target


def file_stem(explorer: type) -> str:
    """RiskLines -> risk_lines."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", explorer.__name__).lower()


class ExplorerView(View):
    script = "explorer.js"

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self._size = [round(100 * inches) for inches in explorer.size]
        self._narrow = False
        self._progress = -1
        self._held: Handle | None = None
        controls = [
            {"name": name, "label": control.label, **control.spec()}
            for name, control in explorer.controls.items()
        ]
        fixed = {
            "name": type(explorer).__name__,
            "controls": controls,
            "presets": list(explorer.presets),
            "formats": FORMATS,
        }
        self._presets = {name: explorer._read(x) for name, x in explorer.presets.items()}
        backdrop = '<svg viewBox="0 0 {} {}"><g data-layer="all"></g></svg>'.format(*self._size)
        super().__init__(self._latest(), fixed, backdrop)

    def refresh(self) -> None:
        self.show(self._latest())

    def close(self) -> None:
        if not self.closed:
            self.explorer._release()
        super().close()

    def show_progress(self, share: float) -> None:
        if (step := int(25 * share)) != self._progress:  # a few messages are enough
            self._progress = step
            self.tell({"progress": share})

    def respond(self, request: dict[str, Any]) -> None:
        try:
            self._act(request)
        except ValueError as error:
            self.show({**self.state, "error": str(error)})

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
            case {"narrow": narrow}:
                self._narrow = bool(narrow)
                self.refresh()
            case {"save": kind} if kind in FORMATS:
                name = f"{file_stem(type(explorer))}.{kind}"
                self.tell({"download": name, "id": request["id"]}, explorer.export(kind))

    def _latest(self) -> dict[str, Any]:
        explorer = self.explorer
        frame, summary = explorer.frame(self._size[0])
        address = f"data:image/jpeg;base64,{base64.b64encode(frame).decode()}"
        now = {name: getattr(explorer, name) for name in explorer.controls}
        return {
            "values": {name: explorer.controls[name].shown(x) for name, x in now.items()},
            "preset": next((name for name, x in self._presets.items() if x == now), None),
            "summary": summary,
            "covered": explorer.covered,
            "handles": [_on_screen(handle) for handle in explorer.handles],
            "targets": [[name, _area(target)] for name, target in explorer.targets.items()],
            "error": "",
            "narrow": self._narrow,
            "size": self._size,
            "layers": {"all": f'<image width="100%" height="100%" href="{address}"/>'},
        }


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
