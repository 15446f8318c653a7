"""Walk a lecture by Page Down, and report each slide that a hall could not read.

python -m tools.slides LECTURE [--pictures DIR]
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import ElementHandle, Locator, Page, TimeoutError, expect

from tools import lab

SCREENS = [(1024, 768), (1280, 720), (1920, 1080)]
PROSE, LABELS = 3.3, 2.4  # the least size of type, as a percentage of the screen's height
SCRIPT = Path(__file__).with_suffix(".js")


def open_deck(page: Page, address: str) -> None:
    page.goto(address)
    wait_for_deck(page)


def wait_for_deck(page: Page) -> None:
    page.locator(".bc-deck:not(.bc-deck-loading)").wait_for()
    page.locator('[data-wake="live"]').wait_for(state="attached")
    expect(page.get_by_text("Loading widget")).to_have_count(0, timeout=lab.PATIENCE)
    page.evaluate(SCRIPT.read_text(encoding="utf-8"))


def press(page: Page, key: str, patience: float = lab.PATIENCE / 3) -> dict[str, Any]:
    """Press a key, wait until something changes, and measure the slide."""
    page.evaluate("window.before = slideState()")
    page.keyboard.press(key)
    page.wait_for_function("() => slideState() !== before", timeout=patience)
    return measure(page)


def click_centre(page: Page, target: Locator | ElementHandle) -> None:
    """With the real pointer, so that the click lands on whatever lies on top."""
    box = target.bounding_box()
    assert box is not None
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def measure(page: Page) -> dict[str, Any]:
    return dict(page.evaluate("() => settleSlide().then(measureSlide)"))


def walk(page: Page) -> Iterator[dict[str, Any]]:
    """The screen as it stands, and after each press of Page Down to the end."""
    last = page.locator(".bc-slide").count()
    screen = measure(page)
    while True:
        yield screen
        try:
            screen = press(page, "PageDown", 1500 if screen["number"] == last else lab.PATIENCE / 3)
        except TimeoutError:
            if screen["number"] == last:
                return
            raise RuntimeError(f"A press changes nothing on “{screen['title']}”.") from None


def faults(screen: dict[str, Any]) -> list[str]:
    found = {
        f"prose is {screen['prose']:.2f}% of the height": screen["prose"] < PROSE,
        f"labels are {screen['labels']:.2f}% of the height": screen["labels"] < LABELS,
        "it overflows": screen["overflows"],
        "it needs a second screen": screen["split"],
        "it shows code": screen["code"],
        "it shows an error": screen["broken"],
    }
    return [f"{screen['number']}. {screen['title']}: {x}" for x, holds in found.items() if holds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lecture", help="as for `bayes-course present`")
    parser.add_argument("--pictures", type=Path, help="save every screen in this folder")
    parser.add_argument("--height", type=int, choices=[height for _, height in SCREENS])
    options = parser.parse_args()
    name = options.lecture
    command = [*lab.COMMAND, "present", str(Path(name).resolve()) if Path(name).exists() else name]
    with (
        tempfile.TemporaryDirectory() as home,
        lab.serve(Path(home), command) as server,
        lab.browse() as page,
    ):
        open_deck(page, server.address)
        for width, height in (x for x in SCREENS if options.height in (None, x[1])):
            page.set_viewport_size({"width": width, "height": height})
            page.keyboard.press("Home")
            found: dict[str, None] = {}
            for presses, screen in enumerate(walk(page)):
                found |= dict.fromkeys(faults(screen))
                if options.pictures:
                    file = f"{height}_{screen['number']:02}_{presses:03}.png"
                    page.screenshot(path=options.pictures / file)
            print(
                f"{width}×{height}: {screen['number']} slides, {presses} presses",
                *found,
                sep="\n  ",
            )


if __name__ == "__main__":
    main()
