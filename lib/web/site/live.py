"""What makes a page live: its widgets' recipes, and the scripts that wake them."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

from lib.progress.record import FORGET_VARIABLE
from lib.support.chapters import PACKAGE
from lib.support.errors import CourseError
from lib.web.host import view_of
from lib.web.site.recipes import recipes
from lib.web.site.runtime import runtime_files
from lib.widgets import scripts
from lib.widgets.explorer_view import ExplorerView

FOLDERS = ("progress", "widgets", "cards", "own_data", "lectures", "web")
STYLES = (*scripts.STYLES, "widgets/static/notice.css", "web/static/web.css")
DECK_STYLES = ("lectures/static/deck.css", "lectures/static/widgets.css")
# As in slot.js.
KEEP_THEIR_ROOM = ("widgets/static/explorer.js", "cards/static/card.js", "web/static/editor.js")


class Live:
    def __init__(self) -> None:
        self.files, self._runtime = runtime_files()
        for path in (x for folder in FOLDERS for x in sorted((PACKAGE / folder).glob("static/*"))):
            if path.suffix in (".js", ".css"):
                self.files[f"_live/{path.relative_to(PACKAGE).as_posix()}"] = path.read_bytes()
        self._widgets: dict[str, list[dict[str, Any]]] = {}

    def slots(self, page: str, sources: Sequence[str]) -> list[dict[str, Any] | None]:
        """The widget of each of a page's code cells. Its id, such as RiskLines-2, goes into links."""
        seen: Counter[str] = Counter()
        slots: list[dict[str, Any] | None] = []
        for recipe in recipes(sources):
            slots.append(None if recipe is None else _widget(page, recipe, seen))
        self._widgets[page] = [slot for slot in slots if slot]
        return slots

    def head(self, page: str) -> str:
        """The script holds back the first paint, so that each widget has its room from the start."""
        lecture = "/" in page
        base = "../" * lecture + "_live/"
        data = {
            "runtime": self._runtime,
            "widgets": self._widgets.get(page, []),
            "lecture": lecture,
        }
        safe = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
        styles = [*STYLES, *DECK_STYLES * lecture]
        entries = ["web/static/page.js", *["lectures/static/on_the_web.js"] * lecture]
        modules = _with_imports(entries)
        return "\n".join(
            [
                '<link rel="icon" href="data:,">',  # or the host's root is asked for one
                *(f'<link rel="stylesheet" href="{base}{name}">' for name in styles),
                *(f'<link rel="modulepreload" href="{base}{name}">' for name in modules),
                f'<script type="application/json" id="bc-page">{safe}</script>',
                *(
                    f'<script type="module" blocking="render" src="{base}{x}"></script>'
                    for x in entries
                ),
            ]
        )


def _widget(page: str, recipe: str, seen: Counter[str]) -> dict[str, Any]:
    with patch.dict(os.environ, {FORGET_VARIABLE: "1"}):
        try:
            view = view_of(recipe)
        except Exception as error:
            call = recipe.splitlines()[-1][:200]
            raise CourseError(f"In {page}, {call} cannot be made live: {error}") from error
    name = view.fixed.get("name") or view.state.get("id", Path(view.script).name).replace(".", "-")
    seen[name] += 1
    widget: dict[str, Any] = {"id": f"{name}-{seen[name]}", "recipe": recipe}
    if view.script in KEEP_THEIR_ROOM:
        widget |= {"script": view.script, "fixed": view.fixed, "state": view.state}
    if isinstance(view, ExplorerView):
        widget["state"] = {**view.state, "layers": {}, "handles": [], "targets": [], "code": ""}
        view.answer({"narrow": True})
        widget["narrowSize"] = view.state["size"]
    return widget


def _with_imports(entries: Sequence[str]) -> list[str]:
    names = list(entries)
    for name in names:  # which grows
        names += [x for x in scripts.imports(name) if x not in names]
    return names
