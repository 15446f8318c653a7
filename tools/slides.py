"""Cut notebooks into slides by their cells' heights in jupyterlab-deck, and check that each fits.

python -m tools.slides [NOTEBOOK ...]            check
python -m tools.slides --cut [NOTEBOOK ...]      set the slide breaks in the originals
"""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Page, expect

from lib.course import originals
from tools import lab

SCREEN, ROOM = 720, 670
GROWTH = 130  # kept free under a card, for its feedback and hints
ON_SCREEN = ".jp-Cell.jp-deck-mod-onscreen"
SLIDE = f"""() => {{
  const boxes = [...document.querySelectorAll("{ON_SCREEN}")].map(c => c.getBoundingClientRect());
  const active = [...document.querySelectorAll(".jp-Cell")].findIndex(c => c.matches(".jp-mod-active"));
  return [active, boxes[0].top, boxes.at(-1).bottom];
}}"""
SHOW_ALL = """.jp-Deck .jp-Cell { max-height: none !important; height: auto !important; flex: none !important;
  padding: 5px !important; content-visibility: visible !important; visibility: visible !important }"""


def present(page: Page, url: str) -> None:
    """Open a notebook, and start its deck on the first slide."""
    lab.open_live(page, url)
    page.locator(".jp-Cell").first.click(position={"x": 30, "y": 10})
    page.locator('[data-command="deck:toggle"], [data-command="deck:start"]').first.click()
    page.locator(ON_SCREEN).first.wait_for()
    page.wait_for_timeout(500)


def walk(page: Page, presses: int) -> dict[int, list[float]]:
    """Step through with the keyboard: each cell that is shown -> the top and bottom of its slide."""
    seen = {}
    for _ in range(presses):
        page.wait_for_timeout(40)
        active, *box = page.evaluate(SLIDE)
        seen[active] = box
        page.keyboard.press("ArrowRight")
    return seen


def heights(page: Page, cells: int) -> list[float]:
    """Of every cell, as the deck would show it."""
    expect(page.locator(".jp-Cell")).to_have_count(cells, timeout=lab.PATIENCE)
    page.add_style_tag(content=SHOW_ALL)
    page.wait_for_timeout(1200)
    return list(page.locator(".jp-Cell").evaluate_all("cells => cells.map(c => c.offsetHeight)"))


def mark(cells: list[Any], sizes: list[float]) -> None:
    """A slide starts at each heading, after each explorer or card, and wherever room runs out.

    The other cells are fragments, which appear one to a key press. The imports are skipped.
    """
    used, after_widget = float(ROOM), False
    for i, (cell, height) in enumerate(zip(cells, sizes, strict=True)):
        if i == 1 and "import " in cell.source:
            cell.metadata["slideshow"] = {"slide_type": "skip"}
            continue
        is_card = cell.cell_type == "code" and "exercise(" in cell.source
        is_heading = cell.cell_type == "markdown" and cell.source.startswith("#")
        starts = is_heading or after_widget or used + height + GROWTH * is_card > ROOM
        cell.metadata["slideshow"] = {"slide_type": "slide" if starts else "fragment"}
        used = height if starts else used + height
        after_widget = is_card or any(
            "image/png" in x.get("data", ()) for x in cell.get("outputs", ())
        )


def faults(page: Page, cells: list[Any]) -> list[str]:
    shown = [i for i, cell in enumerate(cells) if cell.metadata.slideshow.slide_type != "skip"]
    seen = walk(page, len(shown))
    lost = [f"cell {i} is never shown" for i in shown if i not in seen]
    return lost + [
        f"cell {i}'s slide overflows" for i, (a, b) in seen.items() if a < 0 or b > SCREEN
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*")
    parser.add_argument("--cut", action="store_true")
    options, failed = parser.parse_args(), False
    for path in [originals.find(name) for name in options.notebooks] or originals.notebooks():
        notebook = nbformat.read(path, as_version=4)
        # A server each, since JupyterLab remembers that it was presenting.
        with (
            tempfile.TemporaryDirectory() as home,
            lab.serve(Path(home)) as server,
            lab.browse() as page,
        ):
            present(page, server.url(path.name))
            if options.cut:
                mark(notebook.cells, sizes := heights(page, len(notebook.cells)))
                nbformat.write(notebook, path)
                found = [f"cell {i} is {x} px tall" for i, x in enumerate(sizes) if x > SCREEN]
            else:
                found = faults(page, notebook.cells)
        print(f"{path.name}: {'; '.join(found) or 'fits'}", flush=True)
        failed |= bool(found)
    sys.exit(failed)


if __name__ == "__main__":
    main()
