"""How long a notebook takes to wake in JupyterLab, counted from its kernel being ready.

python -m benchmarks.waking [NOTEBOOK ...]
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.devtools import Tab, blank_page
from lib.support import originals
from tools import lab

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def wake(page: Tab, url: str) -> tuple[float, float]:
    """Seconds until the first card answers, and until every widget is drawn."""
    page.call("Page.navigate", url=url)
    card, whole = page.evaluate("woken")
    page.evaluate("shutDown()")
    return card, whole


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
        wake(page, server.url(originals.notebooks()[0].name))  # to fill the browser's cache
        for path in paths:
            card, whole = wake(page, server.url(path.name))
            print(f"{path.stem:34} {card:16.1f} s {whole:5.1f} s", flush=True)


if __name__ == "__main__":
    main()
