"""Explorers and cards on a small touch screen."""

import re

import pytest
from playwright.sync_api import expect

from lib.explorers import catalogue
from tools import lab

PHONE = {"width": 390, "height": 844, "has_touch": True}
DOT = """
from lib.widgets.controls import Chance, WholeSlider
from lib.widgets.explorer import Explorer

class Dot(Explorer):
    x, y = Chance("Across", 0.5), Chance("Up", 0.5)
    day = WholeSlider("Day", 40, range(41), time=True)

    def backdrop(self, figure):
        self.axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1))
        self.axes.set_axis_off()  # or its labels would widen the picture

    def draw(self):
        self.handle(self.axes, x="x", y="y")
        return f"Day {self.day}, at {self.x} and {self.y}."

Dot()
"""
FAULTS = """root => {
    const edge = root.getBoundingClientRect(), faults = [];
    for (const it of root.querySelectorAll("*")) {
        if (!it.checkVisibility()) continue;
        const name = it.outerHTML.slice(0, 80);
        const scale = it.ownerSVGElement?.getScreenCTM().a ?? 1;
        const written = [...it.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
        const size = scale * parseFloat(getComputedStyle(it).fontSize);
        if (written && size < 10.99) faults.push(`small: ${name}`);
        if (!it.matches("button, input, select, summary, label, td, .bc-picture")) continue;
        const across = it.getBoundingClientRect(); // first, since it might scroll sideways into view
        it.scrollIntoView({block: "center"});
        const {left, top, bottom} = it.getBoundingClientRect();
        if (across.right > Math.min(edge.right + 1, innerWidth)) faults.push(`outside: ${name}`);
        const uppermost = document.elementFromPoint(left + 2, (top + bottom) / 2);
        if (!root.contains(uppermost)) faults.push(`covered: ${name}`);
    }
    return faults;
}"""


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(150)  # or the page would be flung
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("page", [PHONE], indirect=True, ids=["phone"])
def test_fingers_play_and_fit(server, page):
    kinds = {x.spec()["kind"]: name for name, it in catalogue.items() for x in it.controls.values()}
    cells = [
        "from lib.explorers import catalogue\nfrom lib.exercises import exercise, progress",
        DOT,
    ]
    cells += [f"catalogue[{name!r}]()" for name in sorted(set(kinds.values()))]
    cells += ['exercise("bayes.three_classes")', "progress()"]
    cells += ["from lib.explorers.capstone import own_table\nown_table()"]
    page.goto(server.add_notebook("phone.ipynb", cells))
    lab.wait_until_idle(page)
    lab.run_all(page)
    page.add_style_tag(content=".jp-Cell { content-visibility: visible !important }")
    expect(page.locator(".bc-picture:not(.bc-narrow)")).to_have_count(0)

    dot = lab.explorer(page, "Dot")
    summary, picture = dot.locator(".bc-summary"), dot.get_by_role("img")
    box = picture.bounding_box()
    assert box["width"] >= 280

    def at(x, y):
        return box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]

    swipe(page, at(0.5, 0.5), at(0.5, 0.9))
    expect(summary).to_contain_text("at 1/2 and 9/10.")
    swipe(page, at(0.5, 0.9), at(0.2, 0.9))
    expect(summary).to_contain_text("at 1/5 and 9/10.")
    assert picture.bounding_box() == box
    swipe(page, at(0.8, 0.1), at(0.8, 0.9))
    assert picture.bounding_box()["y"] < box["y"] - 30
    assert "at 1/5 and 9/10." in summary.text_content()
    box = picture.bounding_box()
    page.touchscreen.tap(*at(0.75, 0.25))
    expect(summary).to_contain_text("at 3/4 and 1/4.")

    play = dot.get_by_role("button", name="Play: Day")
    play.tap()
    expect(summary).to_contain_text(re.compile(r"Day [12]?\d,"))
    dot.get_by_role("button", name="Hide").tap()
    expect(summary).to_contain_text("hidden")
    assert play.is_visible() and int(dot.get_by_label("Day, as a number").input_value()) < 40
    dot.get_by_role("button", name="Reveal").tap()
    play.tap()
    expect(dot.get_by_role("button", name="Pause: Day")).to_be_visible()
    expect(summary).to_contain_text("Day 40,")
    expect(play).to_be_visible()

    page.emulate_media(reduced_motion="reduce")
    summary.evaluate(
        """it => new MutationObserver(() => (window.days ??= []).push(parseInt(it.textContent.slice(4))))
            .observe(it, {childList: true})"""
    )
    play.tap()
    page.wait_for_function("window.days?.length >= 2")
    dot.get_by_role("button", name="Pause: Day").tap()
    assert page.evaluate("days")[:2] == [0, 8]

    for width in (390, 640, 1280):
        page.set_viewport_size({"width": width, "height": 844})
        wrong = ".bc-narrow" if width == 1280 else ".bc-picture:not(.bc-narrow)"
        expect(page.locator(wrong)).to_have_count(0)
        for root in page.locator(".bc").all()[1:]:
            assert root.evaluate(FAULTS) == [], width
