"""A live explorer that saves a typed table of losses, and has a button that steps back through them."""

import json
import operator
from typing import Any

from lib.progress import record
from lib.progress.entries import HOME, Snapshot
from lib.widgets.easel import Easel
from lib.widgets.explorer_view import ExplorerView

BRING_BACK = "Your last table"
NO_TABLE = "You have not typed in a table yet."


class KeptTableView(ExplorerView):
    def __init__(self, easel: Easel, control: str) -> None:
        self._control, self._id = control, easel.model.name
        self._passed: list[
            list[str]
        ] = []  # the tables that the button has stepped through, in turn
        super().__init__(easel)
        self.fixed["presets"].append(BRING_BACK)

    def respond(self, request: dict[str, Any]) -> None:
        if "unsaved" in request:
            record.recover(request["unsaved"])
            self.show(self.state)
        elif request.get("preset") == BRING_BACK:
            self._bring_back()
        elif request.get("set") != self._control or "cell" not in request:
            super().respond(request)
        elif not self._is_stale(request):
            super().respond(request)
            if not self.state["error"]:
                self._save()

    def show(self, state: dict[str, Any], backdrop: str | None = None) -> None:
        """The browser keeps this table with whatever is typed over it, until that is saved."""
        kept = {"slot": record.slot(self._snapshot()), "text": self._text()}
        table = {**state["values"][self._control], **kept, "saved": not record.trouble()}
        super().show({**state, "values": {**state["values"], self._control: table}}, backdrop)

    def _is_stale(self, request: dict[str, Any]) -> bool:
        """Whether rows or columns have come or gone since the edit, so that it would miss its cell."""
        shown = self.state["values"][self._control]
        now = [len(shown["actions"]), len(shown["classes"])]
        seen = request.get("shape", now)
        return bool(any(map(operator.gt, seen, now)) if request.get("typed") else seen != now)

    def _bring_back(self) -> None:
        """It starts again from the newest, unless the table on the screen is the one that it brought."""
        if self._passed[-1:] != [[self._text()]]:
            self._passed = [[self._text()]]
        saved = [x.answer for x in record.newest_first(self._id) if x.answer]
        for answer in saved:
            if answer not in self._passed and (table := _parsed(answer[0])):
                super().respond({"set": self._control, "value": table})
                for edit in filter(None, map(_parsed, answer[1:])):
                    typed = {"cell": edit.get("cell"), "value": edit.get("value"), "typed": True}
                    super().respond({"set": self._control, **typed})
                self._passed += [answer, [self._text()]]
                self._add("Press again for the table before this one.")
                return
        self._passed = []
        none = "You typed no table before this one. Press again for your latest."
        self.show({**self.state, "error": none if saved else NO_TABLE})

    def _text(self) -> str:
        table = getattr(self.explorer, self._control)
        return json.dumps(
            {str(a): {str(c): str(x) for c, x in row.items()} for a, row in table.items()}
        )

    def _snapshot(self) -> Snapshot:
        return Snapshot(self._id, HOME, {}, [self._text()])

    def _save(self) -> None:
        self._passed = []
        record.save(self._snapshot())
        if trouble := record.trouble():
            self._add(trouble)

    def _add(self, remark: str) -> None:
        self.show({**self.state, "summary": f"{self.state['summary']} ({remark})"})


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        found = json.loads(text)
    except ValueError:
        return None
    return found if isinstance(found, dict) else None
