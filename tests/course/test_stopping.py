import subprocess
import sys

# A request that has used a thread, and is still at work when the server is told to stop.
SERVER = """
import asyncio, pathlib, anyio.to_thread
from jupyter_server.serverapp import ServerApp
from lib.course.launch import open_lab

async def request(server):
    await anyio.to_thread.run_sync(print)
    stop = server.io_loop.stop
    def stop_as_a_save_starts():
        server.io_loop.stop = stop
        stop()
        stopped.set()
    stopped, server.io_loop.stop = asyncio.Event(), stop_as_a_save_starts
    server.stop()
    await stopped.wait()
    await asyncio.sleep(0.1)
    print("saved", flush=True)
    await asyncio.Event().wait()

ServerApp._post_start = request
open_lab(pathlib.Path.cwd(), None, browser=False)
"""


def test_a_request_under_way_is_finished_and_cannot_hold_up_the_exit(tmp_path, monkeypatch):
    for name in ("CONFIG", "DATA", "RUNTIME"):
        monkeypatch.setenv(f"JUPYTER_{name}_DIR", str(tmp_path / name))
    done = subprocess.run(
        [sys.executable, "-c", SERVER], cwd=tmp_path, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 0
    assert done.stdout.endswith("saved\n")
