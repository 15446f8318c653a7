"""A live explorer that saves a typed table of losses, and has a button to bring it back."""

import json
from typing import Any

from lib.marking import places, progress
from lib.widgets.explorer_view import ExplorerView
from lib.widgets.model import Model

BRING_BACK = "Your last table"


class KeptTableView(ExplorerView):
    def __init__(self, explorer: Model, control: str) -> None:
        self._control, self._id = control, type(explorer).__name__
        super().__init__(explorer)
        self.fixed["presets"].append(BRING_BACK)

    def respond(self, request: dict[str, Any]) -> None:
        if request.get("preset") == BRING_BACK:
            request = {"set": self._control, "value": self._last()}
            if request["value"] is None:
                self.show({**self.state, "error": "You have not typed in a table yet."})
                return
        super().respond(request)
        if request.get("set") == self._control and "cell" in request and not self.state["error"]:
            self._save()

    def _save(self) -> None:
        table = getattr(self.explorer, self._control)
        text = json.dumps(
            {str(a): {str(c): str(x) for c, x in row.items()} for a, row in table.items()}
        )
        try:
            progress.record(progress.Left(self._id, places.HOME, {}, [text]))
        except OSError as error:
            trouble = f"This table could not be saved in {progress.FILE_NAME}: {error.strerror}."
            self.show({**self.state, "summary": f"{self.state['summary']} ({trouble})"})

    def _last(self) -> Any:
        texts = [x.answer for x in progress.entries() if x.exercise == self._id]
        try:
            return json.loads(texts[-1][0])
        except (IndexError, ValueError):
            return None
