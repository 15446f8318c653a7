"""Chromium over bare DevTools. Playwright relays every websocket frame, which inflates timings."""

import json
import os
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import websocket
from playwright.sync_api import sync_playwright

from tools import lab


class Tab:
    def __init__(self, origin: str) -> None:
        self.origin = origin
        with urllib.request.urlopen(f"{origin}/json") as reply:
            tab = next(x for x in json.load(reply) if x["type"] == "page")
        self.socket = websocket.create_connection(
            tab["webSocketDebuggerUrl"], 300, suppress_origin=True
        )

    def call(self, method: str, **options: Any) -> Any:
        self.socket.send(json.dumps({"id": 1, "method": method, "params": options}))
        while "id" not in (reply := json.loads(self.socket.recv())):
            pass  # an event
        return reply["result"]

    def evaluate(self, script: str) -> Any:
        result = self.call(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in result:
            raise RuntimeError(result["exceptionDetails"])
        return result["result"].get("value")


@contextmanager
def running_notebook(url: str, density: int) -> Iterator[Callable[[str], Any]]:
    """Open and run a notebook, then yield a function that evaluates JavaScript there."""
    with blank_page(density) as tab:
        with sync_playwright() as playwright:  # only to set up, and gone before any timing
            page = playwright.chromium.connect_over_cdp(tab.origin).contexts[0].pages[0]
            lab.open_notebook(page, url)
            lab.run_all(page)
        yield tab.evaluate


@contextmanager
def blank_page(density: int) -> Iterator[Tab]:
    """At 1280×720."""
    chromium = lab.find_chromium()
    if chromium is None:
        raise SystemExit("Chromium is not on PATH. Install it, or set CHROMIUM to its path.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [*lab.CHROMIUM_FLAGS, "--headless", "--remote-debugging-port=0"]
        flags += [f"--user-data-dir={profile}", f"--force-device-scale-factor={density}"]
        flags += ["--window-size=1280,860"]  # the window's own frame takes 140 of these
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")
        process = subprocess.Popen([chromium, *flags, "about:blank"], stderr=subprocess.DEVNULL)
        try:
            yield Tab(f"http://127.0.0.1:{_port(Path(profile))}")
        finally:
            process.terminate()
            process.wait()


def _port(profile: Path) -> str:
    file = profile / "DevToolsActivePort"
    for _ in range(300):
        if file.exists() and "\n" in file.read_text():
            return file.read_text().split()[0]
        time.sleep(0.1)
    raise SystemExit("Chromium did not start.")
