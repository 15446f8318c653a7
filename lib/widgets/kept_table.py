"""A live explorer that saves a typed table of losses, and has a button that steps back through them."""

import json
from typing import Any

from lib.marking import places, progress
from lib.widgets.explorer_view import ExplorerView
from lib.widgets.model import Model

BRING_BACK = "Your last table"
NO_TABLE = "You have not typed in a table yet."


class KeptTableView(ExplorerView):
    def __init__(self, explorer: Model, control: str) -> None:
        self._control, self._id = control, type(explorer).__name__
        self._back = 0  # how many saved tables the button has gone back through
        super().__init__(explorer)
        self.fixed["presets"].append(BRING_BACK)

    def respond(self, request: dict[str, Any]) -> None:
        if request.get("preset") == BRING_BACK:
            self._bring_back()
            return
        super().respond(request)
        if request.get("set") == self._control and "cell" in request and not self.state["error"]:
            self._save()

    def _bring_back(self) -> None:
        newest_first = [x.answer for x in progress.newest_first(self._id)]
        for back, answer in enumerate(newest_first[self._back :], self._back + 1):
            if answer != [self._text()] and (table := _table(answer)):
                self._back = back
                super().respond({"set": self._control, "value": table})
                self._add("Press again for the table before this one.")
                return
        self._back = 0
        none = "You typed no table before this one. Press again for your latest."
        self.show({**self.state, "error": none if newest_first else NO_TABLE})

    def _text(self) -> str:
        table = getattr(self.explorer, self._control)
        return json.dumps(
            {str(a): {str(c): str(x) for c, x in row.items()} for a, row in table.items()}
        )

    def _save(self) -> None:
        self._back = 0
        try:
            progress.record(progress.Left(self._id, places.HOME, {}, [self._text()]))
        except OSError as error:
            self._add(f"This table could not be saved in {progress.FILE_NAME}: {error.strerror}.")

    def _add(self, remark: str) -> None:
        self.show({**self.state, "summary": f"{self.state['summary']} ({remark})"})


def _table(answer: list[str]) -> Any:
    try:
        return json.loads(answer[0])
    except (IndexError, ValueError):
        return None
