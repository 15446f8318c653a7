"""A Jupyter server extension: what the plugin in `static/` asks of the server."""

import asyncio
import json
import os
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler, FileFindHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.utils import url_path_join
from tornado import web

from lib.course import merging, waking
from lib.course.launch import PRESENT_VARIABLE, WAKE_VARIABLE
from lib.support.chapters import PACKAGE


class PromptConnection(ZMQChannelsWebsocketConnection):
    """A kernel's websocket that keeps up with a drag."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)  # Nagle's delay would hold each reply for 40 ms
        return super().connect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        """A widget's work is not announced as Busy, or the status bar would repaint at each move."""
        _, (_, header, parent, _, content, *_) = self.session.feed_identities(outgoing_msg)
        unpack = self.session.unpack
        kinds = [unpack(part).get("msg_type") for part in (header, parent)]
        if kinds != ["status", "comm_msg"] or unpack(content)["execution_state"] != "busy":
            super().handle_outgoing_message(stream, outgoing_msg)


class PlanHandler(APIHandler):
    auth_resource = "contents"

    @web.authenticated
    @authorized
    def post(self) -> None:
        asked: Any = self.get_json_body()
        cells = [waking.Cell(**cell) for cell in asked["cells"]]
        presented = asked["path"] == os.environ.get(PRESENT_VARIABLE, "").partition("/")[2]
        plan = waking.whole(cells) if presented else waking.plan(asked["path"], cells)
        self.finish(json.dumps(plan and plan._asdict()))


class SaveHandler(APIHandler):
    """Merges a page's notebook with the file, writes that if asked to, and sends back its cells."""

    auth_resource = "contents"
    turn = asyncio.Lock()  # so that no other page's save comes between a reading and its writing

    @web.authenticated
    @authorized
    async def post(self) -> None:
        asked: Any = self.get_json_body()
        path, files = asked["path"], self.contents_manager
        async with self.turn:
            theirs = asked["mine"]  # a file that has gone is written afresh
            if await ensure_async(files.file_exists(path)):
                theirs = (await ensure_async(files.get(path, type="notebook")))["content"]
            merged = merging.merge(asked["base"], asked["mine"], theirs, asked.get("sent", ()))
            reply = json.dumps({"cells": merged["cells"]})
            if asked["write"]:
                await ensure_async(files.save({"type": "notebook", "content": merged}, path))
        self.finish(reply)


class DraftHandler(APIHandler):
    """Merges what a page had not saved when it closed into the file."""

    auth_resource = "contents"

    @web.authenticated
    @authorized
    async def post(self) -> None:
        asked: Any = self.get_json_body()
        path, files = asked["path"], self.contents_manager
        async with SaveHandler.turn:
            theirs = (await ensure_async(files.get(path, type="notebook")))["content"]
            merged = merging.merge_draft(asked["base"], asked["mine"], theirs, asked["sent"])
            await ensure_async(files.save({"type": "notebook", "content": merged}, path))
        self.finish("{}")


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    page = server.web_app.settings.setdefault("page_config_data", {})
    page["bayesCourseWakes"] = os.environ.get(WAKE_VARIABLE) != "0"
    page["bayesCoursePresents"] = os.environ.get(PRESENT_VARIABLE, "")
    page["buildCheck"] = False  # it would start Node.js, if there is one, whenever a page opens
    base = url_path_join(server.base_url, "bayes-course")
    # A browser must not keep a script across an update of the course.
    scripts = {"path": [str(PACKAGE)], "no_cache_paths": ["/"]}
    handlers = [
        (f"{base}/plan", PlanHandler),
        (f"{base}/save", SaveHandler),
        (f"{base}/draft", DraftHandler),
        (rf"{base}/lib/(\w+/static/\w+\.(?:js|css))", FileFindHandler, scripts),
    ]
    server.web_app.add_handlers(".*$", handlers)
