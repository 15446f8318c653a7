"""How long a notebook takes to wake in JupyterLab, counted from its kernel being ready.

python -m benchmarks.waking [NOTEBOOK ...]
"""

import sys
import tempfile
import time
from pathlib import Path

from benchmarks.devtools import blank_page
from lib.course import originals
from tools import lab

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def main() -> None:
    paths = [originals.find(name) for name in sys.argv[1:]] or originals.notebooks()
    print(f"{'':34} first card answers   whole")
    with (
        tempfile.TemporaryDirectory() as home,
        lab.serve(Path(home)) as server,
        blank_page(1) as page,
    ):
        page.call("Page.enable")
        page.call("Page.addScriptToEvaluateOnNewDocument", source=SCRIPT)
        for path in [originals.notebooks()[0], *paths]:  # the first fills the browser's cache
            page.call("Page.navigate", url=server.url(path.name))
            time.sleep(1)
            card, whole = page.evaluate("woken")
            print(f"{path.stem:34} {card:16.1f} s {whole:5.1f} s", flush=True)
            page.evaluate("shutDown()")


if __name__ == "__main__":
    main()
