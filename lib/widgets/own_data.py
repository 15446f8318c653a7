"""A form for the student's own file: a path or an upload, then what was read, then the results."""

import base64
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lib.files.text import Source, Upload, name_of
from lib.widgets.explorer import Explorer
from lib.widgets.view import MAKE_LIVE, View, reference_to

# A request travels in one websocket message, of which Jupyter takes 10 MB at most.
MOST_UPLOAD_MB = 7
WAITING = f"A form for a file of your own shows here. To make it live, {MAKE_LIVE}."


class Opened(NamedTuple):
    """What to show for a file. A field named in `choices` becomes a menu: (options, the chosen one)."""

    description: str
    explorers: Sequence[Explorer] = ()
    choices: Mapping[str, tuple[Sequence[str], str]] = {}


def with_header_line(fields: Mapping[str, Any]) -> dict[str, Any]:
    """A form's fields as a reader's arguments, among which `header` is a number."""
    if "header" not in fields:
        return dict(fields)
    header = str(fields["header"]).strip()
    if not header.isdecimal():
        raise ValueError(
            f"The header line must be a whole number, or 0 if there is none, not {header!r}."
        )
    return {**fields, "header": int(header)}


class OwnData(View):
    """`open_file(source, **fields)` gets the fields that are filled in, as text.

    A ValueError that it raises is shown as it is. `fields` are always shown as boxes, and `menus`
    once there are choices for them; both map a name to its label.
    """

    script = "own_data.js"

    def __init__(
        self,
        open_file: Callable[..., Opened],
        fields: Mapping[str, str],
        menus: Mapping[str, str],
        path: str | Path | None = None,
        **values: Any,
    ) -> None:
        self._open_file, self._fields, self._menus = open_file, fields, menus
        self._source: Source | None = None if path is None else str(path)
        self._values = {name: str(value) for name, value in values.items() if value is not None}
        self.opened = Opened(WAITING)
        super().__init__({})
        import ipywidgets  # here, so that the explorers beside a form can be used without it

        self._box = ipywidgets.VBox([self.widget])
        self._show()

    def respond(self, request: dict[str, Any]) -> None:
        self._values = {name: value for name, value in request["values"].items() if value}
        source = self._source
        if "upload" in request:
            source = Upload(request["upload"], base64.b64decode(request["data"]))
        elif request["path"].strip():
            source = request["path"].strip().strip("\"'")  # as Windows copies a path
        if source != self._source:
            self._values = {name: x for name, x in self._values.items() if name not in self._menus}
        self._source = source
        self._show()

    def close(self) -> None:
        if not self.closed:
            self._close_explorers()
            self._box.close()
        super().close()

    def _close_explorers(self) -> None:
        for widget in self._box.children[1:]:
            widget.close()

    def _show(self) -> None:
        self._close_explorers()
        failed = False
        try:
            if self._source is not None:
                self.opened = self._open_file(self._source, **self._values)
        except ValueError as error:
            self.opened, failed = Opened(str(error)), True
        self._box.children = [self.widget, *(explorer.widget for explorer in self.opened.explorers)]
        uploaded = isinstance(self._source, Upload)
        state = {
            "path": "" if uploaded or self._source is None else str(self._source),
            "uploaded": name_of(self._source) if self._source and uploaded else "",
            "limit": MOST_UPLOAD_MB,
            "fields": [
                [name, label, self._values.get(name, "")] for name, label in self._fields.items()
            ],
            "menus": [
                [name, self._menus[name], list(x), chosen]
                for name, (x, chosen) in self.opened.choices.items()
            ],
            "message": "" if self._source is None else self.opened.description,
            "failed": failed,
        }
        self.show(state)

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return {**reference_to(self._box), "text/plain": self.opened.description}
