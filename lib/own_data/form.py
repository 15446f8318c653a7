"""A form for the student's own file. It shows what was read, lets that be corrected, then results."""

import base64
from pathlib import Path
from typing import Any

from lib.files.sheet import Sheet
from lib.files.text import FileError, Source, Upload
from lib.own_data.doubtful_cells import joins_capitals
from lib.own_data.preview import ROLE, Preview
from lib.widgets.view import MAKE_LIVE, View, reference_to

# A request travels in one websocket message, of which Jupyter takes 10 MB at most.
MOST_UPLOAD_MB = 7
WAITING = f"A form for a file of your own shows here. To make it live, {MAKE_LIVE}."
SHAPING = ("sheet", "encoding", "sep", "header", "layout")  # a change gives other columns
ABOUT_COLUMNS = ("label", "positive", "basket", "item", "text", "numbers", "part", ROLE)


class Form(View):
    """`choices` are the settings that the student made. They are forgotten with their file.

    So are `earlier`, the explorers last shown, whose settings the next ones take over.
    """

    script = "own_data/static/form.js"

    def __init__(self, path: str | Path | None, max_mb: float, **choices: Any) -> None:
        self.source: Source | None = None if path is None else str(path)
        self.choices = {name: value for name, value in choices.items() if value is not None}
        self.earlier: list[Any] = []
        self.max_mb, self.preview = max_mb, Preview()
        super().__init__({})
        import ipywidgets  # here, so that the explorers beside a form can be used without it

        self._box = ipywidgets.VBox([self.widget])
        self._open()

    def read(self, source: Source, preview: Preview) -> None:
        """Fill in what to show, or raise a ValueError that says why not. Subclasses write this."""
        raise NotImplementedError

    def choose(self, name: str, value: str) -> None:
        """Make one choice, or with no value leave it to be guessed, and forget what hung on it."""
        if name in SHAPING and value != self.preview.in_use(name):
            self.forget(*ABOUT_COLUMNS, *["header"] * (name == "sheet"))
        self.choices.pop(name, None)
        if value:
            self.choices[name] = int(value) if name == "header" and value.isdecimal() else value

    def forget(self, *starts: str) -> None:
        self.choices = {name: x for name, x in self.choices.items() if not name.startswith(starts)}

    @property
    def roles(self) -> dict[str, str]:
        return {
            x.removeprefix(ROLE): role for x, role in self.choices.items() if x.startswith(ROLE)
        }

    def is_chosen(self, name: str) -> bool:
        return name in self.choices

    def new_sheet(self, source: Source) -> Sheet:
        sheet = Sheet(source, self.max_mb, strict=False)
        sheet.joins_capitals = joins_capitals(self.choices)
        return sheet

    def respond(self, request: dict[str, Any]) -> None:
        source = self.source
        if "upload" in request:
            source = Upload(request["upload"], base64.b64decode(request["data"]))
        elif path := request.get("path", "").strip():
            source = path.strip("\"'")  # as Windows copies a path
        self.tell({"progress": 0})  # so that the browser waits
        before, self.source = self.source, source
        if before not in (None, source):
            # An upload with the same name and the same named columns is the same file, corrected.
            columns, named = self.preview.columns, self.preview.has_header
            if named and isinstance(before, Upload) and request.get("upload") == before.name:
                self._open()
                if self.preview.columns == columns:
                    return
            self.choices, self.preview.menus, self.earlier = {}, {}, []
        for name, value in request.get("values", {}).items():
            self.choose(name, value)
        self._open()

    def place(self, explorers: list[Any]) -> None:
        """Show these under the form, and close any others."""
        kept, self.preview.explorers = [x.widget for x in explorers], explorers
        gone = [widget for widget in self._box.children[1:] if widget not in kept]
        self._box.children = [self.widget, *kept]
        for widget in gone:
            widget.close()

    def close(self) -> None:
        if not self.closed:
            for widget in self._box.children[1:]:
                widget.close()
            self._box.close()
        super().close()

    def _open(self) -> None:
        preview = Preview()
        try:
            if self.source is not None:
                self.read(self.source, preview)
            elif self.answered or self._answering:
                raise ValueError("Type the path of a file, or upload one.")
        except ValueError as error:
            preview.fault = error if isinstance(error, FileError) else FileError(str(error))
        self.preview, self.earlier = preview, preview.explorers or self.earlier
        self.place(preview.explorers)
        uploaded = self.source.name if isinstance(self.source, Upload) else ""
        path = "" if uploaded else self.source or ""
        file = {"path": path, "uploaded": uploaded, "limit": MOST_UPLOAD_MB}
        self.show(file | preview.state(self.is_chosen))

    def _repr_mimebundle_(self, **_: Any) -> Any:
        text = f"{self.preview.message} {self.preview.use}".strip() or WAITING
        return {**reference_to(self._box), "text/plain": text}
