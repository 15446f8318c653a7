"""The live edition, beside a page that only starts Pyodide and imports NumPy.

python -m benchmarks.web [06 ...]
"""

import gzip
import json
import statistics
import sys
import time
from pathlib import Path
from typing import Any

from benchmarks.devtools import Tab, blank_page
from lib.support import originals
from lib.web.site import runtime, site_files
from tools import web

ROUNDS, MOVES, FRAME = 3, 8, 1000 / 60
NUMPY = next(name for name in runtime.SHA256 if name.startswith("numpy"))
BARE_PAGE = """<link rel="icon" href="data:,"><script>
new Worker("bare.js", { type: "module" }).onmessage = () => (firstLive.whole = performance.now());
</script>"""
BARE_WORKER = f"""
import {{ loadPyodide }} from "./_python/pyodide-{runtime.PYODIDE}/pyodide.js";
import createPyodideModule from "./_python/pyodide-{runtime.PYODIDE}/pyodide.asm.js";
const python = await loadPyodide({{ createPyodideModule, packages: [new URL("{NUMPY}", location).href] }});
python.runPython("import numpy");
postMessage("ready");
"""


def visit(tab: Tab, address: str) -> Any:
    tab.call("Page.enable")
    for name in ("web.js", "latency.js"):
        source = Path(__file__).with_name(name).read_text(encoding="utf-8")
        tab.call("Page.addScriptToEvaluateOnNewDocument", source=f"{{{source}}}")
    tab.call("Page.navigate", url=address)
    time.sleep(0.5)
    return tab.evaluate("whenLive()")


def repaints(tab: Tab) -> dict[str, float]:
    """Of each explorer on the page whose first slider moves its picture."""
    found = {}
    for id in tab.evaluate(
        "[...document.querySelectorAll('[id]:has(> .bc-explorer)')].map(x => x.id)"
    ):
        output, name = f"document.getElementById({json.dumps(id)})", id.rpartition("-")[0]
        if name in found or not tab.evaluate(f"!!{output}.querySelector('[type=range]')"):
            continue
        tab.evaluate(f"{output}.querySelector('.bc-reveal.bc-main')?.click()")
        if times := tab.evaluate(f"timeMoves({output}, {MOVES})"):
            found[name] = statistics.median(times)
    return found


def main() -> None:
    notebooks = [originals.find(name) for name in sys.argv[1:]] or originals.notebooks()
    files = site_files(live=True)
    bare = {"bare.html": BARE_PAGE.encode(), "bare.js": BARE_WORKER.encode()}
    with web.hosted({**files, **bare, NUMPY: runtime.fetched(NUMPY).read_bytes()}) as space:

        def bare_start() -> float:
            with blank_page(1) as tab:
                return float(visit(tab, f"{space.address}bare.html")["whole"])

        moves: dict[str, float] = {}
        for i, path in enumerate(notebooks):
            if i % 5 == 0:  # the machine's speed drifts
                base = statistics.median(bare_start() for _ in range(ROUNDS))
                print(f"Pyodide and NumPy alone: {base / 1000:.1f} s")
            with blank_page(1) as tab:  # a new profile, with nothing cached
                space.sent.clear()
                times = visit(tab, f"{space.address}{path.stem}.html")
                size = sum(len(gzip.compress(files[name], 6)) for name in space.sent) / 1e6
                ratios = ", ".join(f"{kind} {ms / base:.2f}" for kind, ms in times.items())
                moves |= repaints(tab)
                space.sent.clear()
                visit(tab, f"{space.address}index.html")
                again = [name for name in space.sent if name.startswith("_python")]
            print(f"  {path.stem[:2]}: {ratios}; {size:.1f} MB; fetched again: {again}", flush=True)
    median, slowest = statistics.median(moves.values()), max(moves, key=moves.__getitem__)
    print(f"Move to painted picture, over {len(moves)} explorers")
    print(
        f"  Median {median:.0f} ms, {median / FRAME:.2f} frames; {slowest} {moves[slowest]:.0f} ms"
    )


if __name__ == "__main__":
    main()
