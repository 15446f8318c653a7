"""A decision problem that is typed into the page."""

from playwright.sync_api import expect

from tools import lab

SOURCES = ["from lib.explorers.losses import Decide, RiskLines\nDecide()", "RiskLines()", ""]


def type_over(page, box, text):
    box.click()
    page.keyboard.press("Control+a")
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
    expect(summary).to_contain_text("= 2/27, and block above")  # 40 / (40 + 500)
    decide.get_by_role("button", name="Add an action").click()
    expect(decide.get_by_label("Name of action 3")).to_be_focused()
    for key in [*"wait", "Tab", "Tab", *"30", "Tab", *"30", "Enter"]:
        page.keyboard.press(key)
    expect(summary).to_contain_text("= 3/50, wait from there to 1/4")

    decide.get_by_role("button", name="Copy code").click()
    expect(decide).to_contain_text("Copied.")
    lab.bring_up(page, ".jp-Cell:last-child .cm-content").click()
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
