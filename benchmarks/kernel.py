"""Whether a kernel's memory stays flat.

python -m benchmarks.kernel
"""

import os
import tempfile
from typing import Any

import psutil  # type: ignore[import-untyped]
from jupyter_client.manager import start_new_kernel

from lib.course.launch import jupyter_environment
from lib.progress.record import FOLDER_VARIABLE

CELL = "from lib.explorers.losses import RiskLines\nRiskLines()"
WIDGET = "application/vnd.jupyter.widget-view+json"
QUIET = ["--log-level=ERROR"]


def send(client: Any, kind: str, content: dict[str, Any]) -> list[dict[str, Any]]:
    """Send a message as JupyterLab would, from one and the same cell, and collect what follows."""
    message = client.session.msg(kind, content, metadata={"cellId": "the cell"})
    client.shell_channel.send(message)
    replies: list[dict[str, Any]] = []
    while True:
        reply = client.get_iopub_msg(timeout=60)
        if reply["parent_header"].get("msg_id") == message["header"]["msg_id"]:
            if reply["content"].get("execution_state") == "idle":
                return replies
            replies.append(reply)


def run_cell(client: Any) -> str:
    """Returns the id of the widget that the cell shows."""
    replies = send(
        client, "execute_request", {"code": CELL, "silent": False, "store_history": True}
    )
    (result,) = (reply for reply in replies if reply["msg_type"] == "execute_result")
    return str(result["content"]["data"][WIDGET]["model_id"])


def move(client: Any, widget: str, number: int) -> None:
    request = {"set": "false_alarm", "value": f"{100 + number % 1999}/100", "id": str(number)}
    data = {"method": "custom", "content": request}
    replies = send(client, "comm_msg", {"comm_id": widget, "data": data})
    if not any("state" in reply["content"].get("data", {}).get("state", {}) for reply in replies):
        raise RuntimeError("A move brought no picture.")


def memory() -> None:
    manager, client = start_new_kernel(kernel_name="python3", extra_arguments=QUIET)
    process = psutil.Process(manager.provisioner.pid)  # type: ignore[union-attr]

    def report(stage: str) -> None:
        print(f"  {stage:22} {process.memory_info().rss / 1e6:4.0f} MB")

    try:
        widget = run_cell(client)
        for number in range(2001):
            move(client, widget, number)
            if number % 500 == 0:
                report(f"after {number} moves")
        for number in range(1, 201):
            run_cell(client)
            if number in (10, 25) or number % 50 == 0:
                report(f"after {number} re-runs")
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update({**jupyter_environment(), FOLDER_VARIABLE: folder})
        print("Kernel memory")
        memory()


if __name__ == "__main__":
    main()
