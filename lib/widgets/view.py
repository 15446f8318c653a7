"""What explorers and cards share in the browser: one widget that answers numbered requests.

The browser sends one request at a time and waits for its number to come back, so a fast drag
builds no backlog, and an answer always travels with the click that checks it.
"""

from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

STATIC = Path(__file__).parent / "static"

# Cell id -> page -> the run of that cell that made these views. Ipywidgets keeps every widget alive
# until it is closed, so without this each re-run would leak a figure.
_VIEWS: dict[str, dict[str, tuple[str, list["View"]]]] = {}
MOST_PAGES = 6  # that show one notebook. A reload is a new page, and the old one never says goodbye

# For the stored form of a widget. Run All would do too, but ends among the answers.
MAKE_LIVE = "click here, choose Run ▸ Run All Above Selected Cell, then press Shift+Enter"


@cache
def static(*names: str) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def reference_to(widget: Any) -> dict[str, Any]:
    """The part of a cell's output that shows a live widget."""
    reference = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {"application/vnd.jupyter.widget-view+json": reference}


class View(anywidget.AnyWidget):
    _css = static("course.css")

    request: Any = traitlets.Dict().tag(sync=True, echo_update=False)
    answered = traitlets.Unicode().tag(sync=True)
    state: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._replace_last_run()

    @property
    def closed(self) -> bool:
        return self.comm is None

    def mimebundle(self) -> dict[str, Any]:
        return reference_to(self)

    def respond(self, request: dict[str, Any]) -> None:
        """Act on a request from the browser, and bring `state` up to date."""
        raise NotImplementedError

    def close(self) -> None:
        if not self.closed:
            self.layout.close()
        super().close()

    @traitlets.observe("request")
    def _on_request(self, change: dict[str, Any]) -> None:
        with self.hold_sync():
            try:
                self.respond(change["new"])
            finally:
                self.answered = change["new"].get("id", "")

    def _replace_last_run(self) -> None:
        kernel = getattr(get_ipython(), "kernel", None)
        message = kernel.get_parent() if kernel else {}
        cell = message.get("metadata", {}).get("cellId")
        if cell is None:
            return
        run, page = message["header"]["msg_id"], message["header"]["session"]
        pages = _VIEWS.setdefault(cell, {})
        last_run, views = pages.pop(page, (run, []))
        old = [] if last_run == run else views
        pages[page] = (run, [*views, self] if last_run == run else [self])
        if len(pages) > MOST_PAGES:
            old += pages.pop(next(iter(pages)))[1]
        for view in old:
            view.close()
