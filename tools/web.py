"""Serve files as the plainest web space would: under a sub-path, with no special headers."""

import functools
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

from lib.support.output import write_new

UNDER = "someone/course"


class Space(NamedTuple):
    address: str
    sent: list[str]  # the path of each file that was sent whole


@contextmanager
def hosted(files: Mapping[str, bytes], unknown: Sequence[str] = ()) -> Iterator[Space]:
    """It does not know the media type of files with the `unknown` endings."""
    sent: list[str] = []

    class Handler(SimpleHTTPRequestHandler):
        extensions_map = dict.fromkeys(unknown, "application/octet-stream")

        def log_request(self, code: Any = "-", size: Any = "-") -> None:
            if code == 200:
                sent.append(self.path.partition("?")[0].removeprefix(f"/{UNDER}/"))

        def log_message(self, *_: Any) -> None:
            pass

    with tempfile.TemporaryDirectory() as folder:
        write_new(Path(folder, UNDER), files)
        handler = functools.partial(Handler, directory=folder)
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield Space(f"http://127.0.0.1:{server.server_port}/{UNDER}/", sent)
            finally:
                server.shutdown()
