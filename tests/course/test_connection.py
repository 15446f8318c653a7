import pytest
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from lib.course.server import PromptConnection


@pytest.mark.parametrize(
    ("cause", "kind", "content", "passes"),
    [
        ("comm_msg", "status", {"execution_state": "busy"}, False),
        ("comm_msg", "status", {"execution_state": "idle"}, True),  # ipywidgets waits for it
        ("comm_msg", "comm_msg", {"data": "busy"}, True),
        ("execute_request", "status", {"execution_state": "busy"}, True),
        (None, "status", {"execution_state": "starting"}, True),
    ],
)
def test_only_a_widgets_busy_is_held_back(monkeypatch, cause, kind, content, passes):
    sent, session = [], Session()
    monkeypatch.setattr(
        ZMQChannelsWebsocketConnection, "handle_outgoing_message", lambda *x: sent.append(x[2])
    )
    frames = session.serialize(session.msg(kind, content, cause and session.msg(cause)), b"topic")
    PromptConnection(session=session).handle_outgoing_message("iopub", frames)
    assert sent == [frames] * passes
