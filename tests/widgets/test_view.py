import subprocess
import sys
from types import SimpleNamespace

import ipywidgets
import pytest

from lib.exercises import exercise
from lib.explorers.start import Umbrella
from lib.widgets.explorer import open_view
from lib.widgets.view import View


class Counter(View):
    script = "cards/static/card.js"

    def __init__(self):
        super().__init__({"count": 0}, backdrop="first")

    def respond(self, request):
        for count in range(1, request["to"] + 1):
            self.tell({"progress": count})
            self.show({"count": count}, request.get("backdrop"))


def test_a_request_gets_one_reply_even_if_it_fails():
    view, sent = Counter(), []
    view.carrier = SimpleNamespace(
        deliver=lambda *reply: sent.append(reply), tell=lambda message, _: sent.append(message)
    )
    view.answer({"to": 2, "id": "a"})
    with pytest.raises(KeyError):
        view.answer({"id": "b"})
    view.show({"count": 7}, "second")
    assert sent == [
        {"progress": 1},
        {"progress": 2},
        ({"count": 2}, "first", "a"),
        ({"count": 2}, "first", "b"),
        ({"count": 7}, "second", "b"),
    ]


def test_the_backdrop_travels_with_its_state_and_only_when_it_changes(monkeypatch):
    widget, sent = Counter().widget, []
    monkeypatch.setattr(widget, "_send", lambda message, buffers: sent.append(message))
    for to, backdrop in enumerate(["first", "second"], start=1):
        widget._handle_custom_msg({"to": to, "backdrop": backdrop, "id": str(to)}, [])
    assert [message["state"] for message in sent if message["method"] == "update"] == [
        {"state": {"count": 1}, "answered": "1"},
        {"state": {"count": 2}, "answered": "2", "backdrop": "second"},
    ]


def test_widgets_go_in_a_box_and_close_with_their_views(progress_file):
    explorer, card = Umbrella(), exercise("cancer.threshold")
    views = open_view(explorer), card.view
    box = ipywidgets.VBox([explorer.widget, card.widget])
    box.children[0].close()
    card.view.close()
    assert [view.closed for view in views] == [True, True]
    assert [widget.comm for widget in box.children] == [None, None]
    assert explorer.widget.comm is not None and card.widget.comm is not None


WITHOUT_JUPYTER = """
import sys
sys.modules.update(dict.fromkeys(["anywidget", "ipywidgets", "traitlets", "IPython"]))
from lib.exercises import exercise, progress
card, table = exercise("cancer.threshold").view, progress()
card.answer({"check": ["1/9"], "id": "a"})
table.answer({"id": "b"})
print(card.state["status"], card.answered, sum(row["alone"] for row in table.state["rows"]))
"""


def test_cards_and_the_progress_table_need_none_of_jupyter(progress_file):
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_JUPYTER], text=True)
    assert printed.split() == ["right", "a", "1"]
