"""A decision problem that is typed into the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_phone import PHONE
from tools import lab

SOURCES = ["from lib.explorers.losses import Decide, RiskLines\nDecide()", "RiskLines()"]
WHOLE = "box => box.scrollWidth <= box.clientWidth"


def type_over(page, box, text):
    box.click()
    page.keyboard.type(text + "\n")


def test_names_actions_copied_code_and_a_stretched_slider(server, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    lab.open_notebook(page, server.add_notebook("mine.ipynb", SOURCES))
    lab.run_all(page)

    decide = lab.explorer(page, "Decide")
    summary = decide.locator(".bc-summary")
    type_over(page, decide.get_by_label("Name of class 1"), "<i>rain")
    expect(decide.get_by_role("slider", name="This case's P(<i>rain | x)")).to_be_visible()
    decide.get_by_role("button", name="Remove review").click()
    expect(summary).to_contain_text("= 2/27 ≈ 0.0741, and block above")  # 40 / (40 + 500)
    decide.get_by_role("button", name="Add an action").click()
    expect(decide.get_by_label("Name of action 3")).to_be_focused()
    for key in [*"wait", "Tab", "Tab", *"30", "Tab", *"30", "Enter"]:
        page.keyboard.press(key)
    expect(summary).to_contain_text("= 3/50, wait from there to 1/4")

    decide.get_by_role("button", name="Copy code").click()
    expect(decide).to_contain_text("Copied.")
    page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:insert-cell-below"]').click()
    expect(page.locator(".jp-mod-active .cm-content")).to_be_focused()
    page.keyboard.press("Control+v")
    page.keyboard.press("Control+Enter")
    expect(page.locator('[data-explorer="Decide"] .bc-summary')).to_have_text(
        [summary.inner_text()] * 2
    )

    lines = lab.explorer(page, "RiskLines")
    box = lines.get_by_label("Wrongly say class 2, as a number")
    type_over(page, box, "1,000")
    expect(box).to_have_value("1000")
    lines.get_by_role("slider", name="Wrongly say class 2").press("ArrowRight")
    expect(box).to_have_value("1200")
    type_over(page, box, "2.5bn")
    expect(box).to_have_value("2,500,000,000")
    assert box.evaluate(WHOLE)

    decide = lab.explorer(page, "Decide")
    first, second = (decide.get_by_label(f"Loss of {a}, if honest") for a in ("approve", "wait"))
    type_over(page, second, "250.000")
    type_over(page, first, "1000M")
    expect(first).to_have_value("1,000,000,000")
    assert first.evaluate(WHOLE)
    decide.get_by_role("button", name="Add an action").dblclick()
    decide.get_by_role("button", name="Remove approve").dblclick(delay=150)
    type_over(page, decide.get_by_label("Name of action 3"), "last")
    expect(decide.get_by_role("button", name="Remove last")).to_be_visible()
    expect(decide.get_by_label("Name of action")).to_have_count(3)
    expect(decide.locator('[aria-invalid="true"]')).to_have_value("250.000")
    expect(second).to_have_value("250.000")
    expect(decide).to_contain_text("250 or 250,000? Type the one that you mean. The picture still")


@pytest.mark.parametrize("page", [PHONE], indirect=True, ids=["phone"])
def test_on_a_phone_a_name_and_a_refusal_can_be_read(server, page):
    page.goto(server.add_notebook("small.ipynb", SOURCES))
    lab.wait_until_idle(page)
    lab.run_all(page)

    name = lab.explorer(page, "Decide").get_by_label("Name of action 1")
    type_over(page, name, "light the heaters")
    expect(name).to_have_value("light the heaters")
    assert name.evaluate(WHOLE)

    lines = lab.explorer(page, "RiskLines")
    box, refusal = (
        lines.get_by_label("Wrongly say class 2, as a number"),
        lines.locator(".bc-refusal"),
    )
    type_over(page, box, "lots")
    expect(refusal).to_contain_text("lots")
    expect(refusal).to_be_in_viewport()
    expect(box).to_have_value("lots")
    page.keyboard.type("5\n")
    expect(refusal).to_be_hidden()
